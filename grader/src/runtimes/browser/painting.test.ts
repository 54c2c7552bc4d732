import { expect, test } from "vitest";
import { findGrid, readCell } from "../../probes/sight/grid.ts";
import { legibleTexts } from "../../probes/sight/texts.ts";
import { middleOf } from "../../scene/index.ts";
import { withPages } from "./testing/pages.ts";

const PEN = 'const pen = document.querySelector("canvas").getContext("2d");';
const PAGES = {
  "layers.html": `
    <div style="position: relative">
      <canvas id="front" width="400" height="300" style="position: absolute; z-index: 2"></canvas>
      <canvas id="back" width="400" height="300" style="position: absolute; z-index: 1"></canvas>
    </div>
    <script>
      back.getContext("2d").fillRect(0, 0, 400, 300);
      Object.assign(front.getContext("2d"), { fillStyle: "red" }).fillRect(50, 50, 20, 20);
    </script>`,
  "overlaid.html": `
    <div style="position: relative">
      <p style="position: absolute; color: white">Score: 0</p><canvas width="400" height="300"></canvas>
    </div>
    <script>${PEN} pen.fillRect(0, 0, 400, 300);</script>`,
  "outlined.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      pen.fillRect(0, 0, 400, 300);
      pen.strokeText("Score: 0", 20, 20);
      pen.fillStyle = "white";
      pen.fillText("Score: 0", 20, 20);
      const label = new OffscreenCanvas(60, 20);
      Object.assign(label.getContext("2d"), { fillStyle: "red" }).fillText("Lives: 3", 0, 15);
      pen.drawImage(label, 300, 5);
    </script>`,
  "gradients.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      function fill(from, to, ...box) {
        pen.fillStyle = pen.createLinearGradient(0, 0, 0, 300);
        pen.fillStyle.addColorStop(0, from);
        pen.fillStyle.addColorStop(1, to);
        pen.fillRect(...box);
      }
      fill("#000020", "#000040", 0, 0, 400, 300);
      fill("red", "#ff8000", 50, 50, 20, 20);
    </script>`,
  "rubbed.html": `
    <canvas width="400" height="300" style="background: black"></canvas>
    <script>${PEN}
      const disc = (color, x) => { pen.fillStyle = color; pen.beginPath(); pen.arc(x, 100, 10, 0, 7); pen.fill(); };
      let x = 20;
      setInterval(() => { disc("black", x); disc("white", ++x); }, 20);
    </script>`,
  "fast.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      let x = 0;
      setInterval(() => { pen.clearRect(0, 0, 400, 300); pen.fillRect(x++, 100, 10, 10); }, 1);
    </script>`,
  "pathless.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      for (const x of [50, 150, 250]) { pen.rect(x, 100, 20, 20); pen.fill(); }
    </script>`,
  "refilled.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      let x = 50;
      setInterval(() => {
        pen.clearRect(0, 0, 400, 300);
        pen.fillRect(10, 10, 10, 60); pen.fill();
        pen.beginPath(); pen.arc(x += 15, 100, 10, 0, 7); pen.fill();
      }, 20);
    </script>`,
  "parts.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      function eye(x) { pen.fillRect(x + 4, 104, 8, 8); pen.fillRect(x + 6, 106, 2, 2); }
      function creature(x) { pen.fillRect(x, 100, 30, 30); pen.fillRect(x + 30, 110, 10, 6); eye(x); }
      function draw() {
        pen.clearRect(0, 0, 400, 300);
        for (const x of [50, 150]) creature(x);
        pen.fillRect(200, 280, 80, 10); pen.fillRect(235, 270, 10, 10);
      }
      setInterval(() => draw(), 20);
    </script>`,
  "stubs.html": `
    <canvas width="400" height="300"></canvas>
    <script>${PEN}
      pen.lineWidth = 16;
      for (const [y, length] of [[50, 20], [150, 80]]) {
        pen.beginPath(); pen.moveTo(100, y); pen.lineTo(100 + length, y); pen.stroke();
      }
    </script>`,
  "glowing.html": `
    <style>@keyframes spin { to { transform: rotate(360deg) } }</style>
    <div style="width: 30px; height: 30px; border-radius: 50%; box-shadow: inset 0 0 18px red; animation: spin 1s linear"></div>
    <div style="width: 0; border: 10px solid transparent; border-left-color: blue"></div><script></script>`,
  "smoothed.html": `
    <div id="dot" style="position: absolute; left: 0; width: 20px; height: 20px; background: red; transition: left 0.2s linear"></div>
    <script>onkeydown = () => { dot.style.left = "100px"; setTimeout(() => (document.title = dot.offsetLeft), 100); };</script>`,
  "adorned.html": `
    <canvas id="sky" width="1440" height="800" style="position: fixed; z-index: -1"></canvas>
    <canvas width="400" height="300"></canvas> <a href="javascript:alert('Hello')">Greet</a>
    <script>sky.getContext("2d").fillRect(50, 50, 20, 20);</script>`,
  "tall.html": '<p style="margin-top: 1200px">You win</p><script></script>',
  "focused.html": '<input autofocus onkeydown="document.title = event.key">',
  "table.html": `
    <table tabindex="0" cellspacing="0" onkeydown="document.title = event.key">
      ${`<tr>${'<td style="width: 20px; height: 20px; padding: 0; background: tan">'.repeat(10)}`.repeat(10)}
    </table><script></script>`,
  "marks.html": `
    <style>
      b { display: inline-block; width: 80px; height: 80px; background: tan; vertical-align: top }
      i { display: block; position: relative }
      i::after { position: absolute; inset: 0; content: "O" }
      .pictured::after { content: url(cross.png) }
    </style>
    <b style="margin-bottom: 100px">0</b>
    <section><b></b></section><main>
    <div><b><i class="written"></i></b><b><i class="pictured"></i></b><b></b></div>${"<div><b></b><b></b><b></b></div>".repeat(2)}</main>
    <script>onclick = () => {};</script>`,
};

const shapesSentTo = ({ paint }) => paint.changes.flatMap(({ set = [] }) => set).filter(({ kind }) => kind === "shape");

test("what a page paints, and the input that it takes, are as a player meets them", () =>
  withPages(PAGES, async (visit) => {
    await visit("layers", async (game) => {
      expect(await game.settle()).toMatchObject({ actors: [{ color: "#ff0000" }], window: { background: "#000000" } });
    });

    await visit("overlaid", async (game) => {
      expect((await game.settle()).texts).toMatchObject([{ text: "Score: 0" }]);
    });

    await visit("outlined", async (game) => {
      expect((await game.settle()).texts).toMatchObject([{ text: "Score: 0", color: "#ffffff" }, { text: "Lives: 3" }]);
    });

    await visit("gradients", async (game) => {
      expect(await game.settle()).toMatchObject({ actors: [{ color: "#ff4000" }], window: { background: "#000030" } });
    });

    await visit("rubbed", async (game) => {
      await game.wait(1000);
      expect(game.scene.actors).toMatchObject([{ color: "#ffffff" }]);
      expect(shapesSentTo(game).length).toBeLessThan(4);
    });

    await visit("fast", async (game) => {
      await game.frames(3);
      const scenes = await game.frames(3);
      expect(scenes.map(({ actors }) => actors[0].x - scenes[0].actors[0].x)).toEqual([0, 2, 4]);
      expect(scenes[1].timeMs - scenes[0].timeMs).toBeCloseTo(8);
    });

    await visit("pathless", async (game) => {
      await game.settle();
      expect(shapesSentTo(game)).toHaveLength(3);
    });

    await visit("refilled", async (game) => {
      await game.wait(200);
      expect(game.scene.actors.map(({ shape }) => shape)).toEqual(["square", "circle"]);
    });

    await visit("parts", async (game) => {
      await game.wait(100);
      // Two creatures with a beak and an eye, and a ball that rests on a bar.
      expect(game.scene.actors.map(({ extent }) => extent.right - extent.left)).toEqual([40, 40, 80, 10]);
    });

    await visit("stubs", async (game) => {
      // The short stroke joins two cells, and the long one is a bar.
      expect((await game.settle()).actors.map(({ x }) => x).sort()).toEqual([100, 120, 140]);
    });

    await visit("glowing", async (game) => {
      await game.wait(125);
      const disc = { color: "#ff0000", extent: { right: expect.closeTo(15, 0) } };
      expect(game.scene.actors).toMatchObject([disc, { outline: "#0000ff" }]);
    });

    await visit("smoothed", async (game) => {
      await game.settle();
      expect((await game.press("a")).actors[0].x).toBe(110);
      await game.wait(150);
      expect(game.scene.window.title).toBe("50");
    });

    await visit("adorned", async (game) => {
      const { window, actors, texts } = await game.settle();
      expect([window.widthPx, actors]).toEqual([400, []]);
      await game.perform([
        { do: "click", ...middleOf(texts[0].box) },
        { do: "run", ms: 0 },
      ]);
      expect(game.scene.program.prompt).toBe("Hello");
    });

    await visit("tall", async (game) => {
      expect(legibleTexts(await game.settle())).toMatchObject([{ text: "You win" }]);
    });

    await visit("focused", async (game) => {
      await game.settle();
      expect((await game.press("Up")).window.title).toBe("ArrowUp");
    });

    await visit("table", async (game) => {
      await game.settle();
      expect((await game.press("Up")).window).toMatchObject({ title: "ArrowUp", widthPx: 200, heightPx: 200 });
    });

    await visit("marks", async (game) => {
      const scene = await game.settle();
      expect(scene.controls.cells).toHaveLength(9);
      const looks = findGrid(scene, 3, 3).map((cell) => readCell(scene, cell));
      expect(looks.slice(0, 2)).toEqual([expect.stringContaining('"O"'), expect.stringContaining("cross.png")]);
    });
  }));
