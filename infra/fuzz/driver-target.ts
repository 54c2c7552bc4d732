import { Display, EMPTY_SCENE } from "@playmark/grader/scene";
import { parseReply } from "../../grader/src/runtimes/driver-channel.ts";
import { standingTexts } from "../../grader/src/scene/legible-texts.ts";
import { diffScenes } from "../../grader/src/scene/scene-diff.ts";
import type { Target } from "./fuzz.ts";

export function driverMessages(): Target {
  const box = { left: -9, right: 9, bottom: -9, top: 9 };
  const paint = { layer: 1, color: "#ff0000", outline: "" };
  const set = [
    {
      kind: "actor",
      id: 1,
      ...paint,
      x: 0,
      y: 0,
      heading: 0,
      visible: true,
      shape: "turtle",
      extent: box,
      parts: [{ points: [0, 1, 2, 3], color: "" }],
    },
    {
      kind: "text",
      id: 2,
      ...paint,
      text: "Level 1",
      box,
      font: { family: "a", sizePx: 9, bold: false },
      source: { file: "a.py", line: 1 },
    },
    { kind: "shape", id: 3, ...paint, form: "polygon", points: [0, 0, 9, 9, 0, 9], lineWidthPx: 1 },
  ];
  const first = {
    timeMs: 0,
    frame: 0,
    set,
    window: { ...EMPTY_SCENE.window, view: box },
    controls: EMPTY_SCENE.controls,
  };
  const second = {
    timeMs: 16,
    frame: 1,
    move: [1, 2, 3],
    turn: [1, 90],
    remove: [3],
    pictures: [{ id: 1, shows: [{ file: "a.png", crop: [0, 0, 9, 9], matrix: [-1, 0, 0, 1, 1, 0] }] }],
    program: { state: "waiting", for: "line", prompt: ">" },
  };
  const replies = [
    { type: "ready", version: "3.10" },
    { type: "loaded", errors: [{ message: "SyntaxError" }], gaps: ["a"] },
    { type: "died", signal: "SIGKILL", cause: "memory" },
    ...Array(4).fill({ type: "played", runs: [[first, second]] }),
  ];
  return {
    samples: replies.map((reply) => Buffer.from(JSON.stringify(reply))),
    async read(input) {
      const reply = parseReply(input.toString());
      const display = new Display();
      for (const change of reply?.type === "played" ? reply.runs.flat() : []) {
        const scene = display.apply(change);
        diffScenes(EMPTY_SCENE, scene);
        standingTexts(scene);
      }
      return reply !== undefined;
    },
  };
}
