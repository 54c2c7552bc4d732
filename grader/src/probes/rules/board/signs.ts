import {
  type Box,
  boundsOf,
  boxOf,
  contains,
  encloses,
  grow,
  middleOf,
  type Scene,
  widthOf,
} from "../../../scene/index.ts";
import { canPlayOn } from "../../events/game-end.ts";
import { findQuestion } from "../../play/answers.ts";
import { readCounters } from "../../sight/counters.ts";
import { lookOf } from "../../sight/kinds.ts";
import { legibleTexts } from "../../sight/texts.ts";
import type { BoardMove } from "./board-game.ts";

/** What a move made the game show, besides marks. */
export interface Signs {
  /** In the window, its title or a dialog. */
  words: string[];
  /** Strokes, pictures, highlights and tallies. */
  paint: string[];
  /** On the terminal. */
  printed: string[];
}

export const WIN_WORDS = /\b(wins?|won|winner|victory|lose|loses|lost)\b/;

const plain = (text: string): string => text.toLowerCase().replace(/\d+/g, "").replace(/\s+/g, " ").trim();

function wordsIn(scene: Scene, isInCell: (box: Box) => boolean): string[] {
  const texts = legibleTexts(scene).filter(({ text, box }) => text.trim().length > 1 || !isInCell(box));
  const prompt = scene.program.state === "waiting" ? scene.program.prompt : "";
  return [...texts.map(({ text }) => text), scene.window.title, prompt]
    .map(plain)
    .filter((words) => /\p{L}/u.test(words));
}

/** Whether words of a win show in `now` that weren't there `before`. */
export function announcesWin(before: Scene, now: Scene): boolean {
  const old = wordsIn(before, () => false);
  return wordsIn(now, () => false).some((words) => WIN_WORDS.test(words) && !old.includes(words));
}

/** Whether paint that is larger than a cell lies over its middle in `now`, and didn't `before`. */
export function isCoveredAnew(cell: Box, before: Scene, now: Scene): boolean {
  const isElsewhere = (box: Box) => !contains(box, middleOf(cell)) || widthOf(box) <= widthOf(cell) * 1.3;
  const old = paintIn(before, isElsewhere);
  return paintIn(now, isElsewhere).some((paint) => !old.includes(paint));
}

function paintIn(scene: Scene, isInCell: (box: Box) => boolean): string[] {
  const actors = scene.actors.filter((actor) => actor.visible && actor.shape !== "classic" && !isInCell(boxOf(actor)));
  const shapes = scene.shapes.filter((shape) => !isInCell(boundsOf(shape)));
  const placed = ({ left, top }: Box) => `${Math.round(left / 8)} ${Math.round(top / 8)}`;
  return [
    ...actors.map((actor) => `${lookOf(actor)} ${placed(boxOf(actor))}`),
    ...shapes.map(
      (shape) =>
        `${shape.name ?? shape.form} ${shape.color} ${shape.outline} ${shape.points.length} ${placed(boundsOf(shape))}`,
    ),
    scene.window.background,
    // A dialog may only give a name that the window shows already.
    ...(findQuestion(scene) ? ["dialog"] : []),
  ];
}

/** All that showed during a move and wasn't there before it. */
function signsOf({ game, from, until, upheaval }: BoardMove): Signs {
  const { recording } = game;
  const isInCellOf = (scene: Scene) => {
    const cells = game.cellsIn(scene);
    return (box: Box) =>
      cells.some((cell) => contains(cell, middleOf(box)) && encloses(grow(cell, widthOf(cell) * 0.15), box));
  };
  const before = recording.scene(from);
  const scenes = recording.scenes.slice(from + 1, until + 1).filter((scene, index, all) => {
    const earlier = all[index - 1] ?? before;
    return (
      scene.texts !== earlier.texts ||
      scene.actors !== earlier.actors ||
      scene.shapes !== earlier.shapes ||
      scene.window !== earlier.window ||
      !canPlayOn(scene)
    );
  });
  const fresh = (listIn: (scene: Scene) => string[]): string[] => {
    const old = new Set([...listIn(before), ...listIn(recording.scene(game.moves[0]?.from ?? from))]);
    return [...new Set(scenes.flatMap(listIn))].filter((item) => !old.has(item));
  };
  const counted = readCounters(before).filter(({ key, value }, index) =>
    scenes.some((scene) => readCounters(scene)[index]?.key === key && (readCounters(scene)[index]?.value ?? 0) > value),
  );
  return {
    words: fresh((scene) => wordsIn(scene, isInCellOf(scene))),
    paint: [
      ...fresh((scene) => paintIn(scene, isInCellOf(scene))),
      ...counted.map(({ key }) => `count ${key}`),
      ...(upheaval === "restyled" ? ["highlight"] : []),
    ],
    printed: recording.scenes.slice(from + 1, until + 1).flatMap(({ output }) =>
      output
        .split("\n")
        .map(plain)
        .filter((line) => /\p{L}{3}/u.test(line)),
    ),
  };
}

const cache = new WeakMap<BoardMove, Signs>();

function cachedSigns(move: BoardMove): Signs {
  const signs = cache.get(move) ?? signsOf(move);
  cache.set(move, signs);
  return signs;
}

/** The signs of a move that none of the `ordinary` moves has. */
export function unusualSigns(move: BoardMove, ordinary: BoardMove[]): Signs {
  const usual = ordinary.filter((other) => other !== move).map(cachedSigns);
  const signs = cachedSigns(move);
  const only = (sort: keyof Signs) => signs[sort].filter((sign) => !usual.some((other) => other[sort].includes(sign)));
  return { words: only("words"), paint: only("paint"), printed: only("printed") };
}
