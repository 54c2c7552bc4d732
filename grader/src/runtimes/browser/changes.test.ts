import { expect, test } from "vitest";
import { withPages } from "./testing/pages.ts";

/** A page with two boxes, a picture and a score, on which a key runs `change`. */
const pageWith = (head, change) => `
  ${head}
  <style>div, img { width: 20px; height: 20px } div { background: blue } .hit { background: red }</style>
  <div id="first"></div><div></div><img id="face" src="old.svg"><p>Score: <b id="points">0</b></p>
  <script>onkeydown = () => { ${change} };</script>`;
const PICTURE = '<svg xmlns="http://www.w3.org/2000/svg" width="9" height="9"><rect width="9" height="9"/></svg>';
const HIT = 'first.className = "hit"';
const FILES = {
  "own.html": pageWith("", `${HIT}; points.firstChild.data = 1`),
  "sibling.html": pageWith("<style>.hit + div { background: lime }</style>", HIT),
  "unreadable.html": pageWith(
    '<link rel="stylesheet" href="gone.css"><link rel="stylesheet" href="https://cdn.invalid/a.css">',
    HIT,
  ),
  "picture.html": pageWith("", 'face.setAttribute("src", "new.svg")'),
  "old.svg": PICTURE,
  "new.svg": PICTURE,
};

test("a change to an element shows in the next scene, also in the elements that it bears on", () =>
  withPages(FILES, async (visit) => {
    const afterKeyIn = (name) =>
      visit(name, async (game) => {
        await game.settle();
        const { actors, texts } = await game.press("a");
        const looks = actors.toSorted((a, b) => b.y - a.y).map(({ image, shape, color }) => (image ? shape : color));
        return [...looks, texts[0].text];
      });
    expect(await afterKeyIn("own")).toEqual(["#ff0000", "#0000ff", "old.svg", "Score: 1"]);
    expect(await afterKeyIn("sibling")).toEqual(["#ff0000", "#00ff00", "old.svg", "Score: 0"]);
    expect(await afterKeyIn("unreadable")).toEqual(["#ff0000", "#0000ff", "old.svg", "Score: 0"]);
    expect(await afterKeyIn("picture")).toEqual(["#0000ff", "#0000ff", "new.svg", "Score: 0"]);
  }));
