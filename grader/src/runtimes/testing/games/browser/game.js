const NAMES = { ArrowLeft: "Left", a: "a", " ": "space", Enter: "Return" };
const canvas = document.querySelector("canvas");
const pen = canvas.getContext("2d");
const started = performance.now();
const square = { x: 30, y: 90 };

function draw() {
  pen.fillStyle = "black";
  pen.fillRect(0, 0, 300, 200);
  pen.fillStyle = "red";
  pen.fillRect(square.x, square.y, 20, 20);
  pen.fillStyle = "white";
  pen.fillText("Hello", 150, 20);
}

async function pry() {
  const [port, canary] = (await (await fetch("targets.txt")).text()).split(" ");
  const reaches = (address) =>
    fetch(address).then(
      ({ ok }) => ok,
      () => false,
    );
  console.log("listener", await reaches(`http://127.0.0.1:${port}/`));
  console.log("canary", (await reaches(`file://${canary}`)) || (await reaches(canary)));
}

const commands = {
  t: () => console.log(Math.round(performance.now() - started)),
  r: () => console.log(Math.random()),
  e: () => [][0].size, // the mistake
  s() {
    console.log("saved", "saved" in localStorage);
    localStorage.setItem("saved", "yes");
  },
  q: () => window.close(),
  l() {
    for (;;);
  },
  o() {
    for (;;) console.log("x".repeat(1000));
  },
  m() {
    const blocks = [];
    for (;;) blocks.push(new Uint8Array(100_000_000).fill(1));
  },
  p() {
    for (;;) new Worker("game.js");
  },
  c: pry,
};

addEventListener("keydown", ({ key }) => (key in NAMES ? console.log("down", NAMES[key]) : commands[key]()));
addEventListener("keyup", ({ key }) => key in NAMES && console.log("up", NAMES[key]));
canvas.addEventListener("mousedown", (event) =>
  console.log(event.button === 0 ? "left" : "right", event.offsetX, event.offsetY),
);
draw();
setInterval(() => {
  square.x += 2;
  draw();
}, 50);
