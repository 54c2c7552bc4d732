import { expect, test } from "vitest";
import { fillInNames } from "../../probes/play/name-fields.ts";
import { findGrid, readCell } from "../../probes/sight/grid.ts";
import { withPages } from "./testing/pages.ts";

const wordsIn = ({ texts }) => texts.map(({ text }) => text);
const middleOf = ({ box }) => ({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });

const SITE = {
  "margins.html": `
    <body style="background: linear-gradient(rgba(255, 0, 0, 0.2), white)"><canvas width="600" height="400"></canvas>
    <script>
      const pen = document.querySelector("canvas").getContext("2d");
      const draw = (color, x) => { pen.fillStyle = color; pen.fillRect(x, 100, 20, 20); };
      let x = 100;
      draw("#ff0000", 0);
      setInterval(() => { pen.clearRect(25, 0, 550, 400); draw("#00ff00", 580); draw("#0000ff", x++); }, 20);
    </script>`,
  "dialogs.html": `
    <h1></h1>
    <script>
      sessionStorage.loads = Number(sessionStorage.loads ?? 0) + 1;
      document.querySelector("h1").textContent = "Load " + sessionStorage.loads;
      setTimeout(() => {
        alert("Hello " + prompt("Your name?", "nobody"));
        if (confirm("Again?")) location.reload();
        else window.close();
      }, 1000);
    </script>`,
  "sketch.html": `
    <script src="https://cdn.invalid/p5.js/1.9.2/p5.min.js"></script>
    <script>
      let x = 50;
      function setup() { createCanvas(400, 300); }
      function draw() {
        background(0);
        if (keyIsDown(RIGHT_ARROW)) x += 3;
        fill("red"); noStroke(); circle(x, 100, 20);
        fill(255); text("Score: 0", 10, 20);
      }
    </script>`,
  "modules.html": `
    <div style="width: 420px; background: grey">${"<button>Go</button>".repeat(6)}
    <div style="position: relative; width: 400px; height: 300px; background: black">
      <div id="ball" style="position: absolute; width: 10px; height: 10px"></div>
      <div style="position: absolute; left: 390px; width: 10px; height: 60px; background: white"></div>
    </div></div>
    <script type="module" src="js/main.js"></script>`,
  "libraries.html": `
    <script src="https://cdn.invalid/@tailwindcss/browser@4"></script>
    <script src="http://cdn.invalid/jquery-3.6.0.min.js" integrity="sha256-${"A".repeat(43)}=" crossorigin></script>
    <script src="https://cdn.invalid/npm/sweetalert2@11"></script>
    <script src="https://cdn.invalid/howler.min.js"></script>
    <button class="w-24 h-24 bg-black text-white" onclick="new Howl({}).play(); Swal.fire({ title: $(this).text() + ' wins' })">X</button>`,
  "js/main.js": `
    import step from "./Ball";
    import "./ball.css";
    import picture from "./ball.png";
    document.title = picture;
    export const pace = 5;
    const { left } = await (await fetch("level.json")).json();
    for (let x = left; ; x += step()) {
      document.getElementById("ball").style.left = x + "px";
      await new Promise((resolve) => setTimeout(resolve, 100));
    }`,
  "js/ball.js": 'import { pace } from "./main"; export default () => pace;',
  "js/ball.css": "#ball { background: lime }",
  "level.json": '{ "left": 100 }',
  "pictures.html": `
    <img src="https://cdn.invalid/logo.png"><div style="width: 20px; height: 20px; background: lime"></div>
    <script src="https://cdn.invalid/gsap.min.js"></script>
    <script>const dot = { x: 0 }; gsap.to(dot, { x: 8, onComplete: () => (document.title = dot.x) })</script>`,
  "board.html": `
    <style>
      td { width: 80px; height: 80px; position: relative } td:nth-child(2) { background: white }
      .x::before { content: ""; position: absolute; left: 35px; top: 5px; width: 10px; height: 70px; background: red; transform: rotate(45deg) }
    </style>
    <p><input placeholder="Jogador 1"></p>
    <table onclick="event.target.className = 'x'">${`<tr>${"<td></td>".repeat(3)}</tr>`.repeat(3)}</table>
    <svg width="40" height="40"><circle cx="20" cy="20" r="15" fill="none" stroke="blue"/></svg>`,
  "stage.html": `
    <div style="background: grey; width: 300px; height: 200px"><button>One</button><button>Two</button></div>
    <div style="position: relative; width: 500px; height: 400px">
      ${'<div style="position: absolute; width: 20px; height: 20px; background: red"></div>'.repeat(2)}
    </div>`,
  "widgets.html": `
    <script src="https://fontawesome.invalid/kit.js"></script>
    <p>Score: <input id="score" value="0" disabled></p> <i class="fa-solid fa-xmark"></i>
    <div style="height: 0; overflow: hidden">Game over</div>
    <p style="color: transparent; background: linear-gradient(red, blue); background-clip: text">Title</p>
    <button style="position: absolute; top: 900px" onclick="setTimeout(() => (score.value = 1), 100)">Start</button>`,
  "form.html": `
    <form onsubmit="document.title = new URLSearchParams(new FormData(this)); return false">
      <input name="who" required> <input name="note"> <input name="size" type="number" min="4" required>
      <input type="radio" name="mark" value="X"> <input type="radio" name="mark" value="O">
      <select name="level"><option value="">Level</option><option>Easy</option></select> <button>Go</button>
    </form>`,
  "drawing.html": `
    <svg width="500" height="250"><rect width="500" height="250"/>
      <rect x="10" width="8" height="50" fill="white"/><circle cx="250" cy="125" r="8" fill="white"/></svg>`,
  "phaser.html": `
    <script src="https://cdn.invalid/phaser@3.55.2/dist/phaser.js"></script>
    <script>new Phaser.Game({ width: 400, height: 300, scene: { create() { this.add.rectangle(50, 50, 20, 20, 0xff0000); } } })</script>`,
  "webgl.html": `<canvas></canvas><script>document.querySelector("canvas").getContext("webgl").clear(0)</script>`,
};

test("dialogs, reloads, libraries from a CDN, modules, elements, forms, boards and pictures work, and WebGL is a gap", () =>
  withPages(SITE, async (visit, context) => {
    await visit("dialogs", async (game) => {
      expect((await game.settle()).program).toEqual({ state: "waiting", for: "dialog", prompt: "Your name?" });
      expect((await game.answer("Ada")).program.prompt).toBe("Hello Ada");
      expect((await game.answer("")).program.prompt).toBe("Again?");
      await game.answer("yes");
      const reloaded = await game.settle();
      expect([wordsIn(reloaded), reloaded.timeMs]).toEqual([["Load 2"], expect.closeTo(2050, -2)]);
      expect((await game.answer("")).program.prompt).toBe("Hello nobody");
      await game.answer("");
      expect((await game.answer("no")).program.state).toBe("ended");
    });

    await visit("sketch", async (game) => {
      await game.wait(500);
      game.queue({ do: "key", key: "Right", down: true });
      const [before, after] = (await game.frames(6)).slice(-2).map(({ actors }) => actors[0]);
      expect(after).toMatchObject({ color: "#ff0000", x: before.x + 3, y: 200 });
      expect([wordsIn(game.scene), game.scene.window.widthPx, game.errors]).toEqual([["Score: 0"], 400, []]);
      expect(context.session.remarks).toEqual([expect.stringMatching(/cdn\.invalid.*Playmark's copy of p5 1\./)]);
    });

    await visit("modules", async (game) => {
      const ballIn = ({ actors }) => actors.find(({ color }) => color === "#00ff00");
      await game.wait(550);
      const before = ballIn(game.scene);
      await game.wait(1000);
      expect(ballIn(game.scene)).toMatchObject({ id: before.id, x: before.x + 50 });
      expect(game.scene.window).toMatchObject({
        widthPx: 400,
        heightPx: 300,
        background: "#000000",
        title: "/js/ball.png",
      });
    });

    await visit("libraries", async (game) => {
      const { actors, texts } = await game.settle();
      expect(actors).toMatchObject([{ color: "#000000", extent: { right: 48, top: 48 } }]);
      expect((await game.click(middleOf(texts[0]))).program.prompt).toBe("X wins");
    });

    await visit("board", async (game) => {
      const scene = await fillInNames(game, await game.settle());
      expect(wordsIn(scene)).toEqual(["Sam"]);
      expect(scene.actors).toContainEqual(expect.objectContaining({ shape: "circle", outline: "#0000ff" }));
      const cells = findGrid(scene, 3, 3);
      // One cell has no paint of its own, and the other has a tile.
      for (const box of cells.slice(0, 2)) await game.click(middleOf({ box }));
      expect(cells.map((cell) => readCell(game.scene, cell).includes("square #ff0000"))).toEqual(
        cells.map((_, at) => at < 2),
      );
    });

    await visit("widgets", async (game) => {
      await game.click(middleOf((await game.settle()).texts.find(({ text }) => text === "Start")));
      await game.wait(200);
      const shown = game.scene.texts.filter(({ color }) => color !== "");
      expect(wordsIn({ texts: shown })).toEqual(["Score:", "1", "xmark", "Title", "Start"]);
    });

    await visit("form", async (game) => {
      const { window } = await game.click(middleOf({ box: (await game.settle()).controls.buttons[0] }));
      expect(window.title).toBe("who=Robin&note=&size=4&mark=X&level=Easy");
    });

    await visit("margins", async (game) => {
      await game.wait(300);
      const { actors, window } = game.scene;
      expect(new Set(actors.map(({ color }) => color))).toEqual(new Set(["#ff0000", "#00ff00", "#0000ff"]));
      expect(actors.length).toBeLessThan(5);
      expect(window.background).toBe("#ffffff");
    });

    await visit("stage", async (game) => {
      expect((await game.settle()).window).toMatchObject({ widthPx: 500, heightPx: 400 });
    });

    await visit("drawing", async (game) => {
      expect(await game.settle()).toMatchObject({ window: { widthPx: 500 }, actors: [{ x: 14 }, { x: 250 }] });
    });

    await visit("phaser", async (game) => {
      await game.wait(200);
      expect(game.scene.actors).toMatchObject([{ color: "#ff0000", x: 50, y: 250 }]);
    });

    expect([...context.session.gaps]).toEqual([]);
    await visit("webgl", (game) => game.settle());
    expect([...context.session.gaps]).toEqual([expect.stringContaining("WebGL")]);

    await visit("pictures", async (game) => {
      const { actors } = await game.settle();
      expect(actors.map(({ color }) => color).sort()).toEqual(["#00ff00", "#808080"]);
      expect(game.scene.window.title).toBe("8");
    });
  }));
