import { expect, test } from "vitest";
import { VIEW } from "../testing/scenes.ts";
import { classifyEdge } from "./edge-mode.ts";

const at = (x: number, y = 100) => ({ x, y });
const approach = { side: "right", stepPx: 10, sizePx: 20, driftPx: 0, view: VIEW, fields: [VIEW] };

test.each([
  ["is seen again level at the other side", "wrap", 295, { landing: at(-295) }],
  ["is seen again lower down at the other side", "respawn", 295, { landing: at(-295, 0) }],
  ["turns back", "bounce", 295, { landing: at(285), hasTurned: true }],
  ["is pulled back", "stop", 305, { landing: at(295) }],
  ["stays", "stop", 295, { landing: at(295) }],
  ["stays in a game that is over", "end", 295, { landing: at(295), isOver: true }],
  ["vanishes inside", "end", 295, { landing: undefined }],
  ["vanishes outside", "leave", 315, { landing: undefined }],
  ["has only just gone out", undefined, 305, { landing: at(315) }],
  ["goes on far outside", "leave", 500, { landing: at(510) }],
])("an actor that %s gives the mode %s", (_, mode, x, sequel) => {
  expect(classifyEdge({ ...approach, place: at(x) }, sequel)).toBe(mode);
});
