import { expect, test } from "vitest";
import { withSubmission } from "../../grading/with-submission.ts";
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
