import { expect, test } from "vitest";
import { withSubmission } from "../../grading/with-submission.ts";
import { fillInNames } from "../../probes/play/name-fields.ts";
import { middleOf } from "../../scene/index.ts";
import { sourceOf } from "../python/testing/play.ts";

/** The scene of a submission after half a second. */
const sceneOf = (files) =>
  withSubmission(sourceOf(files), { runtimes: ["browser"] }, {}, (context) =>
    context.play({ title: "Watching" }, async (game) => {
      await game.wait(500);
      expect(game.errors).toEqual([]);
      return game.scene;
    }),
  );

test("a project in TypeScript is played with no build, from the module that its bundler would add to the page", async () => {
  const { actors } = await sceneOf({
    "package.json": "{}",
    "src/index.html": '<canvas width="400" height="300"></canvas>',
    "src/index.ts": `
      import { Color, type Pen, Place } from "./model";
      import { paint } from "./paint.js";
      const place: Place = { x: 40 };
      paint(document.querySelector("canvas")!.getContext("2d") as Pen, Color.Red, place);`,
    "src/model/index.ts": `
      export enum Color { Red = "red" }
      export interface Place { x: number }
      export type Pen = CanvasRenderingContext2D;`,
    "src/paint.ts": `
      export function paint(pen: any, color: string, { x }: { x: number }): void {
        pen.fillStyle = color;
        pen.fillRect(x, 0, 20, 20);
      }`,
  });
  expect(actors).toMatchObject([{ color: "#ff0000", x: 50 }]);
});

test("a p5.js sketch with no page is played after the scripts beside it", async () => {
  const { actors } = await sceneOf({
    "sketch.js": `
      const dot = new Dot();
      function setup() { createCanvas(400, 300); }
      function draw() { background(0); dot.show(); }`,
    "dot.js": 'class Dot { show() { fill("red"); noStroke(); circle(50, 100, 20); } }',
  });
  expect(actors).toMatchObject([{ color: "#ff0000", x: 50 }]);
});

const REACT_APP = {
  "package.json": "{}",
  "public/index.html": '<div id="root"></div>',
  "src/index.js": `
import ReactDOM from "react-dom/client";
import App from "./App";
ReactDOM.createRoot(document.getElementById("root")).render(<App />);`,
  "src/App.tsx": `
import { useEffect, useState } from "react";
import styles from "./App.module.css";
export default function App() {
  const [name, setName] = useState<string>("");
  const [ticks, setTicks] = useState(0);
  useEffect(() => void setInterval(() => setTicks((count) => count + 1), 100), []);
  return <><p className={styles.count}>{name}: {ticks}</p><input placeholder="Name" onChange={(event) => setName(event.target.value)} />
    <button onClick={() => missing()}>Start</button></>;
}`,
  "src/App.module.css": "@tailwind base; .count { @apply text-[#ff0000] }",
};

test("a React project is played with no build, on game time, and only an error puts that in doubt", () =>
  withSubmission(sourceOf(REACT_APP), { runtimes: ["browser"] }, {}, (context) =>
    context.play({ title: "Typing" }, async (game) => {
      await game.wait(550);
      expect(game.scene.texts[0]).toMatchObject({ text: ": 5", color: "#ff0000" });
      const { texts, controls } = await fillInNames(game, game.scene);
      expect([texts[0].text, context.session.gaps.size]).toEqual([expect.stringMatching(/^Sam: /), 0]);
      await game.click(middleOf(controls.buttons[0]));
      expect([...context.session.gaps]).toEqual([expect.stringContaining("no build")]);
    }),
  ));
