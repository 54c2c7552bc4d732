import fc from "fast-check";
import { expect, test } from "vitest";
import { EMPTY_SCENE, World } from "./index.ts";
import { diffScenes } from "./scene-diff.ts";

const window = { ...EMPTY_SCENE.window, state: "open", view: { left: -100, right: 100, bottom: -100, top: 100 } };
const place = fc.integer({ min: -100, max: 100 });
const id = fc.integer({ min: 1, max: 5 });
const actor = fc
  .record({
    id,
    x: place,
    y: place,
    heading: fc.nat(359),
    visible: fc.boolean(),
    color: fc.constantFrom("#ff0000", "#0000ff"),
  })
  .map((some) => ({
    kind: "actor",
    layer: 0,
    shape: "square",
    outline: "",
    extent: { left: -5, right: 5, bottom: -5, top: 5 },
    ...some,
  }));
const change = fc.record({
  set: fc.array(actor, { maxLength: 2 }),
  move: fc.tuple(id, place, place),
  turn: fc.tuple(id, fc.nat(359)),
  remove: fc.array(id, { maxLength: 1 }),
});
const shown = ({ actors }) => actors.filter(({ visible }) => visible).toSorted((a, b) => a.id - b.id);

test("a replay made of differences shows what the game showed, in every scene", () => {
  fc.assert(
    fc.property(fc.array(change, { minLength: 1, maxLength: 20 }), (changes) => {
      const [game, replay] = [new World(), new World()];
      let before = EMPTY_SCENE;
      for (const [frame, each] of changes.entries()) {
        const scene = game.apply({ ...each, window, frame, timeMs: frame });
        expect(shown(replay.apply(diffScenes(before, scene)))).toEqual(shown(scene));
        before = scene;
      }
    }),
    { seed: 2026 },
  );
});
