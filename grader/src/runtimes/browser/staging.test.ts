import { expect, test } from "vitest";
import { withPages } from "./testing/pages.ts";

const onCanvas = (script) => `
  <canvas width="200" height="150" style="width: 400px"></canvas>
  <script>
    const pen = document.querySelector("canvas").getContext("2d");
    const draw = (x, y) => { pen.clearRect(0, 0, 200, 150); pen.fillRect(x, y, 5, 5); };
    ${script}
  </script>`;
const asElement = (script) => `
  <div style="position: relative; width: 400px; height: 300px; background: grey">
    <div id="dot" style="position: absolute; left: 20px; bottom: 90px; width: 10px; height: 10px; background: black"></div>
    <div style="position: absolute; width: 10px; height: 10px; background: white"></div>
  </div>
  <script>${script}</script>`;

/** In each, a black dot goes right by 2 px every 20 ms, 95 px above the bottom. */
const PAGES = {
  "globals.html": onCanvas("let ballX = 10, ballY = 100; setInterval(() => draw(ballX++, ballY), 20);"),
  "closure.html": onCanvas(`{
    const game = { things: [{ x: 150, y: 100 }, { x: 10, y: 100 }] };
    setInterval(() => draw(++game.things[1].x, game.things[1].y), 20);
  }`),
  "style.html": asElement('setInterval(() => (dot.style.left = dot.offsetLeft + 2 + "px"), 20);'),
  "custom.html": asElement(`
    dot.style.cssText += "left: calc(var(--x) * 0.5%); --x: 10";
    setInterval(() => dot.style.setProperty("--x", Number(dot.style.getPropertyValue("--x")) + 1), 20);`),
  "upwards.html": asElement(`
    var place = [20, 90];
    setInterval(() => Object.assign(dot.style, { left: (place[0] += 2) + "px", bottom: place[1] + "px" }), 20);`),
  "hidden.html": onCanvas("{ let x = 10, y = 100; setInterval(() => draw(x++, y), 20); }"),
};

const dotIn = ({ actors }) => actors.find(({ color }) => color === "#000000");

test("a thing is put elsewhere, unless its place is in plain numbers inside a function", () =>
  withPages(PAGES, async (visit) => {
    const stagedIn = (name) =>
      visit(name, async (game) => {
        await game.wait(300);
        await game.frames(1);
        await game.perform([
          { do: "stage", actor: dotIn(game.scene).id, x: 200, y: 250 },
          { do: "run", ms: 0 },
        ]);
        const atOnce = dotIn(game.scene).y;
        await game.frames(5);
        return { atOnce, later: dotIn(game.scene) };
      });
    for (const name of ["globals", "closure", "style", "custom", "upwards"])
      expect(await stagedIn(name), name).toMatchObject({ atOnce: 250, later: { x: 210, y: 250 } });
    expect(await stagedIn("hidden")).toMatchObject({ atOnce: 95, later: { y: 95 } });
  }));
