import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { ahead, boxOf, EMPTY_SCENE, type Scene, type Shape } from "../../../scene/index.ts";
import { actorAt } from "../../testing/scenes.ts";
import { kindOf } from "../kinds.ts";
import { Tracker } from "./tracker.ts";

const view = { left: 0, right: 600, bottom: 0, top: 400 };
const window = { ...EMPTY_SCENE.window, state: "open" as const, background: "#000000", view };
const [GREEN, RED, BLACK, WHITE] = ["#00ff00", "#ff0000", "#000000", "#ffffff"];

/** A box with its middle at `x`, `y`, drawn by the call `site`. */
function box(site: number, x: number, y: number, color = GREEN, [width, height] = [20, 20], more = {}) {
  const points = [x - width / 2, y - height / 2, x + width / 2, y + height / 2];
  return { kind: "shape", form: "rectangle", points, color, outline: "", lineWidthPx: 0, site, ...more } as Shape;
}

/** The scenes of a game that wipes its window and paints everything anew, with new ids, for each frame. */
function repaint(frames: Shape[][]): Scene[] {
  const tracker = new Tracker();
  let [nextId, remove] = [1, [] as number[]];
  return frames.map((shapes, frame) => {
    const set = shapes.map((shape, layer) => ({ ...shape, id: nextId++, layer }));
    const scene = tracker.see({ timeMs: frame, frame, window, set, remove });
    remove = set.map(({ id }) => id);
    return scene;
  });
}

/** The scenes of a game that only ever adds paint. */
function pileUp(frames: Shape[][]): Scene[] {
  const tracker = new Tracker();
  let id = 0;
  return frames.map((shapes, frame) => {
    const set = shapes.map((shape) => ({ ...shape, id: ++id, layer: id, retained: true }));
    return tracker.see({ timeMs: frame, frame, window, set });
  });
}

const placesOf = (id: number, scenes: Scene[]) =>
  scenes.map(({ actors }) => actors.find((actor) => actor.id === id)).map((actor) => actor && [actor.x, actor.y]);

test("a ball that crosses a thin net of its own colour stays the same actor", () => {
  const net = box(1, 300, 200, WHITE, [4, 400]);
  const scenes = repaint([290, 300, 310].map((x) => [net, box(2, x, 200, WHITE)]));
  expect(placesOf(scenes[0]?.actors[0]?.id ?? 0, scenes)).toEqual([290, 300, 310].map((x) => [x, 200]));
});

test("a ship that is drawn line by line is one actor, and a wall of level and upright lines is none", () => {
  const line = (site, points) => box(site, 0, 0, "", [0, 0], { form: "line", outline: WHITE, lineWidthPx: 1, points });
  const wall = [line(4, [300, 300, 340, 300]), line(4, [340, 300, 340, 340]), line(4, [340, 340, 300, 340])];
  const shipAt = (x) => [line(1, [x, 60, x - 10, 20]), line(2, [x, 60, x + 10, 20]), line(3, [x - 8, 28, x + 8, 28])];
  const scenes = repaint([100, 105].map((x) => [...wall, ...shipAt(x)]));
  expect(scenes.map(({ actors }) => actors.length)).toEqual([1, 1]);
  expect(placesOf(scenes[0].actors[0].id, scenes)).toEqual([100, 105].map((x) => [x, 40]));
});

test("a polygon's heading is how far it has rotated, whichever way it then drifts", () => {
  const ship = (x: number, heading: number) => {
    const corners = [0, 140, 220].map((turn) => ahead({ x, y: 200 }, heading + turn, 20));
    return [box(1, 0, 0, WHITE, [0, 0], { form: "polygon", points: corners.flatMap((each) => [each.x, each.y]) })];
  };
  const scenes = repaint([ship(300, 90), ship(300, 100), ship(300, 120), ship(295, 120)]);
  expect(scenes.map(({ actors }) => actors[0].heading)).toEqual([0, 10, 30, 30]);
});

test("sprites that one call draws in a changing order keep their ids", () => {
  const ship = box(1, 100, 40, GREEN, [60, 60], { form: "image", name: "ship.png" });
  const laser = (y: number) => box(1, 100, y, RED, [6, 30], { form: "image", name: "laser.png" });
  const scenes = repaint([
    [ship, laser(100)],
    [laser(110), ship],
    [ship, laser(120)],
  ]);
  expect(placesOf(scenes[0].actors[0].id, scenes)).toEqual([40, 40, 40].map((y) => [100, y]));
});

test("an emoji that is written alone is an actor, until its label shows words again", () => {
  const tracker = new Tracker();
  const font = { family: "Arial", sizePx: 20, bold: false };
  const label = { kind: "text", id: 1, layer: 1, box: boxOf(actorAt(1, 50, 50)), color: WHITE, font } as const;
  const scenes = ["Ready", "🍎", "●", "Gone"].map((text, frame) =>
    tracker.see({ timeMs: frame, frame, window, set: [{ ...label, text }] }),
  );
  const seen = scenes.map(({ actors, texts }) => [actors.map(({ shape }) => shape), texts.map(({ text }) => text)]);
  expect(seen).toEqual([
    [[], ["Ready"]],
    [["🍎"], []],
    [["●"], []],
    [[], ["Gone"]],
  ]);
});

describe("a chain of cells", () => {
  test("keeps its head where it is bent from the start and drawn in the order of its places", () => {
    const cells = [box(1, 100, 100), box(1, 120, 100), box(1, 120, 80), box(1, 120, 60), box(1, 120, 40)];
    const inOrder = (from: number) =>
      cells
        .slice(from, from + 3)
        .sort((a, b) => a.points.join().localeCompare(b.points.join(), "en", { numeric: true }));
    const scenes = repaint([0, 1, 2].map(inOrder));
    const head = scenes[0]?.actors.find(({ y }) => y === 80);
    expect(placesOf(head?.id ?? 0, scenes)).toEqual([80, 60, 40].map((y) => [120, y]));
  });

  const move = fc.record({ turn: fc.constantFrom(0, 0, 1, 3), eats: fc.boolean() });
  const STEPS = [
    [20, 0],
    [0, 20],
    [-20, 0],
    [0, -20],
  ];

  test("keeps its head when a cell is added at its tail between two steps", () => {
    const chainAt = (...xs: number[]) => xs.map((x) => box(1, x, 200));
    const scenes = repaint([chainAt(300, 280, 260), chainAt(320, 300, 280), chainAt(320, 300, 280, 260)]);
    expect(placesOf(scenes[0].actors[0].id, scenes).map(([x]) => x)).toEqual([300, 320, 320]);
  });

  test("keeps its head when another call draws it after a turn", () => {
    const straight = [box(1, 300, 200), box(1, 280, 200), box(1, 260, 200)];
    const turned = [box(2, 300, 220), box(2, 300, 200), box(2, 280, 200)];
    const scenes = repaint([straight, turned]);
    expect(placesOf(scenes[0].actors[0].id, scenes).at(-1)).toEqual([300, 220]);
  });

  test("that is only a head stays in front when a meal adds a step", () => {
    const scenes = repaint([[box(1, 280, 200)], [box(1, 300, 200)], [box(1, 320, 200), box(1, 340, 200)]]);
    expect(placesOf(scenes[0].actors[0].id, scenes).at(-1)).toEqual([340, 200]);
  });

  test("keeps its head however it turns and grows, and whichever end is drawn first", () => {
    fc.assert(
      fc.property(fc.array(move, { minLength: 1, maxLength: 25 }), fc.boolean(), (moves, headFirst) => {
        const bodies = [
          [
            [300, 200],
            [280, 200],
          ],
        ];
        let way = 0;
        for (const { turn, eats } of moves) {
          way = (way + turn) % 4;
          const body = bodies.at(-1);
          const head = body[0].map((value, axis) => value + STEPS[way][axis]);
          if (body.some((cell) => cell.join() === head.join())) break;
          bodies.push([head, ...(eats ? body : body.slice(0, -1))]);
        }
        const scenes = repaint(
          bodies.map((body) => (headFirst ? body : body.toReversed()).map(([x, y]) => box(1, x, y))),
        );
        const head = scenes[0].actors.find(({ x }) => x === 300);
        expect(placesOf(head.id, scenes)).toEqual(bodies.map(([first]) => first));
      }),
      { seed: 2026 },
    );
  });

  test("is followed on a canvas that is never cleared, where its tail is painted over", () => {
    const step = (x: number) => [box(1, x, 100), box(2, x - 40, 100, BLACK)];
    const scenes = pileUp([[box(1, 100, 100), box(1, 120, 100)], step(140), step(160), step(180)]);
    expect(scenes.map(({ actors }) => actors.length)).toEqual([2, 2, 2, 2]);
    expect(placesOf(scenes[0].actors[1].id, scenes).at(-1)).toEqual([180, 100]);
  });

  test("is followed through pictures that no scene was asked for", () => {
    const tracker = new Tracker();
    const cell = (id: number) => ({ ...box(1, id * 20, 100), id, layer: id });
    const [, head] = tracker.see({ timeMs: 0, frame: 0, window, set: [cell(1), cell(2)] }).actors;
    const [last, ...skipped] = [12, 3, 4, 5, 6, 7, 8, 9, 10, 11].map((id) => ({ set: [cell(id)], remove: [id - 2] }));
    expect(placesOf(head.id, [tracker.see({ timeMs: 10, frame: 10, skipped, ...last })])).toEqual([[240, 100]]);
  });
});

describe("what is one thing", () => {
  test("an eye and a beak belong to their bird, which reaches as far as they do", () => {
    const bird = (y: number) => [
      box(1, 100, y, GREEN, [40, 30]),
      box(2, 110, y + 5, WHITE, [6, 6]),
      box(3, 122, y, RED, [12, 6]),
    ];
    const { actors } = repaint([bird(200), bird(190)])[1];
    expect(actors.map(boxOf)).toEqual([{ left: 80, right: 128, bottom: 175, top: 205 }]);
  });

  test("a turret that only touches its hull belongs to it where one call drew both, and a ball on a paddle doesn't", () => {
    const pair = (sameCall: boolean) => [
      box(1, 100, 10, GREEN, [60, 20]),
      box(2, 100, 25, GREEN, [10, 10], { sameCall }),
    ];
    expect([true, false].map((sameCall) => repaint([pair(sameCall)])[0].actors.length)).toEqual([1, 2]);
  });

  test("what is drawn twice is one thing once it has moved", () => {
    const twice = (x: number) => [box(1, x, 100), box(2, 500, 100, WHITE), box(3, x, 100)];
    expect(repaint([twice(100), twice(105), twice(110)]).map(({ actors }) => actors.length)).toEqual([3, 2, 2]);
  });

  test("a head that is drawn over the first cell of its body hides that cell once they have moved", () => {
    const chain = (x: number) => [box(1, x, 100), box(1, x - 20, 100), box(2, x, 100, RED)];
    expect(repaint([chain(100), chain(120)])[1].actors.map(({ color }) => color)).toEqual([GREEN, RED]);
  });

  test("a picture that is laid over an older one and goes along with it leaves that one the same actor", () => {
    const running = (y: number) => box(1, 100, y, GREEN, [40, 40], { form: "image", name: "run.png" });
    const jumping = (y: number) => [running(y), box(2, 100, y, RED, [40, 40], { form: "image", name: "jump.png" })];
    const scenes = repaint([[running(100)], jumping(115), jumping(125), jumping(115), [running(100)]]);
    expect(placesOf(scenes[0].actors[0].id, scenes)).toEqual([100, 115, 125, 115, 100].map((y) => [100, y]));
    expect(scenes[2].actors).toHaveLength(1);
  });

  test("a picture goes on as the pose that was laid over it, once only that is drawn", () => {
    const pose = (site: number, y: number) =>
      box(site, 100, y, GREEN, [40, 40], { form: "image", name: `${site}.png` });
    const scenes = repaint([[pose(1, 100)], [pose(1, 110)], [pose(1, 115), pose(2, 115)], [pose(2, 105)]]);
    expect(placesOf(scenes[0].actors[0].id, scenes)).toEqual([100, 110, 115, 105].map((y) => [100, y]));
  });

  test("an outline and a fill just inside it are one thing", () => {
    const outlined = box(1, 100, 100, "", [20, 20], { outline: WHITE });
    expect(repaint([[outlined, box(2, 100.5, 100.5, GREEN, [19, 19])]])[0].actors).toHaveLength(1);
  });

  test("a short stroke that the library keeps is a thing once it flies", () => {
    const shotAt = (y: number) => box(1, 100, y, WHITE, [0, 10], { form: "line", id: 1, layer: 1, retained: true });
    const tracker = new Tracker();
    const scenes = [100, 110].map((y, frame) => tracker.see({ timeMs: frame, frame, window, set: [shotAt(y)] }));
    expect(scenes.map(({ actors }) => actors.length)).toEqual([0, 1]);
  });

  test("a board that is drawn anew over the last one shows each piece once", () => {
    const cellAt = (at: number) =>
      box(1, (at % 6) * 100 + 50, Math.floor(at / 6) * 100 + 50, at ? WHITE : RED, [100, 100]);
    const board = Array.from({ length: 24 }, (_, at) => cellAt(at));
    expect(pileUp([board, board, board]).map(({ actors }) => actors.length)).toEqual([1, 1, 1]);
  });

  test("a second mark on a board is a new thing, and the first stays where it is", () => {
    const mark = (x: number) => box(1, x, 100, RED, [80, 80]);
    const scenes = repaint([[mark(75)], [mark(75), mark(225)]]);
    expect(placesOf(scenes[0].actors[0].id, scenes)).toEqual([
      [75, 100],
      [75, 100],
    ]);
  });

  test("a thing keeps its id and kind while another line draws it with another picture", () => {
    const picture = (site: number, x: number, name: string) => box(site, x, 100, "", [30, 30], { form: "image", name });
    const [first, second] = repaint([[picture(1, 100, "left.png")], [picture(2, 104, "right.png")]]).map(
      ({ actors }) => actors[0],
    );
    expect([second.id, kindOf(second), second.shape]).toEqual([first.id, kindOf(first), "right.png"]);
  });

  test("each of 2,000 things keeps its id when one of them goes", () => {
    const swarm = (shift: number, from: number) =>
      Array.from({ length: 2000 }, (_, at) =>
        box(1, (at % 50) * 14 + shift, 1000 + Math.floor(at / 50) * 14, GREEN, [6, 5]),
      ).slice(from);
    // It begins as a single thing, as what is drawn in such numbers from the start is taken for scenery.
    const [, before, after] = repaint([swarm(0, 1999), swarm(0, 0), swarm(2, 1)]);
    const moved = new Map(after.actors.map(({ id, x }) => [id, x]));
    expect(before.actors.filter(({ id, x }) => moved.get(id) === x + 2)).toHaveLength(1999);
  });
});

describe("what is no thing", () => {
  test("the cells of a board are scenery, and black pieces on it are things although the window is black", () => {
    const cells = Array.from({ length: 150 }, (_, at) =>
      box(1, (at % 15) * 40 + 20, Math.floor(at / 15) * 40 + 20, WHITE, [40, 40]),
    );
    const [{ actors, shapes }] = repaint([[...cells, box(2, 100, 100, BLACK)]]);
    expect([actors.map(({ color }) => color), shapes.length]).toEqual([[BLACK], 150]);
  });

  test("a bar that is taller than the window is a thing once it sweeps sideways, and ground that slides by is not", () => {
    const tracker = new Tracker();
    const set = [box(1, 500, 0, GREEN, [60, 800]), box(2, 600, 20, RED, [1200, 40])].map((shape, at) => ({
      ...shape,
      id: at + 1,
      layer: at,
    }));
    expect(tracker.see({ timeMs: 0, frame: 0, window, set }).actors).toEqual([]);
    expect(tracker.see({ timeMs: 1, frame: 1, move: [1, 468, -400, 2, -2, 0] }).actors).toMatchObject([
      { x: 498, color: GREEN },
    ]);
  });

  test("obstacles that wait in a long line beside the window are no board", () => {
    const level = (left) => Array.from({ length: 100 }, (_, index) => box(1, left + index * 300, 60, GREEN, [60, 120]));
    const scenes = repaint([640, 620, 600, 580].map(level));
    expect(scenes[3].actors.map(({ x }) => x)).toContain(580);
  });

  test("a tall bar that sweeps is a thing also where the driver gives it a new id in each place", () => {
    const tracker = new Tracker();
    const bar = (id: number, x: number) => ({ ...box(1, x, 0, GREEN, [60, 800]), id, layer: 1 });
    expect(tracker.see({ timeMs: 0, frame: 0, window, set: [bar(1, 500)] }).actors).toEqual([]);
    const { actors } = tracker.see({ timeMs: 1, frame: 1, set: [bar(2, 496)], remove: [1] });
    expect(actors).toMatchObject([{ x: 496, color: GREEN }]);
  });

  test("a panel hides what it is painted over, but not what moves under it afterwards", () => {
    const tracker = new Tracker();
    const see = (change: object) => tracker.see({ timeMs: 0, frame: 0, window, ...change }).actors.length;
    expect(see({ set: [{ ...box(1, 100, 100), id: 1, layer: 1 }] })).toBe(1);
    expect(see({ set: [{ ...box(2, 300, 100, RED, [600, 100]), id: 2, layer: 2 }] })).toBe(0);
    expect(see({ move: [1, 95, 90] })).toBe(1);
  });

  test("a turtle that takes the colour of the background has vanished, until it moves on", () => {
    const tracker = new Tracker();
    const see = (change: object) => tracker.see({ timeMs: 0, frame: 0, window, ...change }).actors[0].visible;
    expect(see({ set: [actorAt(1, 50, 50, { color: RED, outline: RED })] })).toBe(true);
    expect(see({ set: [actorAt(1, 50, 50)] })).toBe(false);
    expect(see({ move: [1, 60, 50] })).toBe(true);
  });
});

test("words that are written over themselves show once, until their last print is removed", () => {
  const tracker = new Tracker();
  const font = { family: "", sizePx: 10, bold: false };
  const print = (id: number) =>
    ({ kind: "text", id, layer: id, text: "Score: 0", box: { ...view, top: 10 }, color: WHITE, font }) as const;
  const changes = [
    { set: [print(1)] },
    { set: [print(2), print(3)] },
    { remove: [3] },
    { remove: [1] },
    { remove: [2] },
  ];
  const scenes = changes.map((change, frame) => tracker.see({ timeMs: frame, frame, window, ...change }));
  expect(scenes.map(({ texts }) => texts.map(({ id }) => id))).toEqual([[1], [3], [2], [2], []]);
});

test.each([
  ["a little below", 30],
  ["far below", 150],
])("kept things stay themselves when the oldest goes just as a new one comes, each %s the next", (_, gap) => {
  const tracker = new Tracker();
  const drop = (id: number, frame: number) => ({
    ...box(1, 100 + id * 35, 100 + id * gap - frame * 4, RED, [20, 20], { retained: true, followsObject: true }),
    id,
    layer: id,
  });
  const frames = [0, 1].map((frame) => ({ set: [drop(0, frame), drop(1, frame)] }));
  const scenes = [...frames, { set: [drop(2, 1)], remove: [0] }].map((change, frame) =>
    tracker.see({ timeMs: frame, frame, window, ...change }),
  );
  const [oldest, second] = scenes[0].actors;
  expect(placesOf(oldest.id, scenes).at(-1)).toBeUndefined();
  expect(placesOf(second.id, scenes).at(-1)).toEqual([135, 96 + gap]);
});

test("a bar with a gap in the background's colour is two things", () => {
  const [{ actors }] = repaint([[box(1, 300, 200, GREEN, [40, 300]), box(2, 300, 240, BLACK, [40, 100])]]);
  expect(actors.map(({ y, extent }) => [y + extent.bottom, y + extent.top])).toEqual([
    [290, 350],
    [50, 190],
  ]);
});
