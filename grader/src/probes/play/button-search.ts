import { type Box, boundsOf, boxOf, contains, middleOf, type Point, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn, isStirring } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { shownActors } from "../sight/space.ts";
import { withoutNumbers } from "./answers.ts";
import { enter, surveyTitle } from "./entry.ts";
import { type Gesture, makeGesture } from "./opening.ts";
import type { Watch } from "./watch.ts";

// A menu's buttons may be part of one picture, or have words that the grader doesn't know. A click that misses does no
// harm, so one playthrough can click all over the window until something answers.

/** The places of a screen that are still to be clicked. */
export interface ButtonSearch {
  watch: Watch;
  places: Point[];
}

/** Across the window, the middle first. Any button that is a tenth of its width and a fourteenth of its height is hit. */
const COLUMNS = [0.5, 0.4, 0.6, 0.3, 0.7, 0.2, 0.8, 0.1, 0.9];
const ROWS = 14;
const MAX_THINGS = 24;
/** Within these shares of the window's width and height, a place is taken to be on a button that was just found. */
const BUTTON_REACH = { x: 0.22, y: 0.04 };

/** What a screen shows, apart from where, so that a menu with moving scenery stays the same. */
export function kindsOn(scene: Scene): string[] {
  return [
    ...scene.texts.map(({ text }) => withoutNumbers(text)),
    ...shownActors(scene).map(({ shape, color }) => `${shape} ${color}`),
    ...scene.shapes.map(({ form, color, name }) => `${form} ${name ?? color}`),
    scene.window.background,
  ];
}

const isOnButton = (place: Point, button: Point, { left, right, top, bottom }: Box): boolean =>
  Math.abs(place.x - button.x) <= Math.abs(right - left) * BUTTON_REACH.x &&
  Math.abs(place.y - button.y) <= Math.abs(top - bottom) * BUTTON_REACH.y;

/**
 * The known buttons, the middle of each thing on the screen, and then a grid, all from the top down: the first button
 * usually starts the game.
 */
export function startButtonSearch(watch: Watch): ButtonSearch {
  const { ready } = watch;
  const { view } = ready.window;
  const boxes = [...ready.texts.map(({ box }) => box), ...shownActors(ready).map(boxOf)];
  const things = [...boxes, ...ready.shapes.map(boundsOf)].map(middleOf).filter((place) => contains(view, place));
  const grid = COLUMNS.flatMap((across) =>
    Array.from({ length: ROWS }, (_, row) => ({
      x: view.left + (view.right - view.left) * across,
      y: view.top + ((view.bottom - view.top) * (row + 0.5)) / ROWS,
    })),
  );
  const fromTheTop = (a: Point, b: Point): number => Math.abs(a.y - view.top) - Math.abs(b.y - view.top);
  const buttons = (ready.controls.buttons ?? []).map(middleOf);
  return { watch, places: [...buttons, ...things.slice(-MAX_THINGS).sort(fromTheTop), ...grid.sort(fromTheTop)] };
}

export interface ButtonHit {
  gesture: Gesture;
  quits: boolean;
  rest: ButtonSearch;
}

/** The next click that changes the screen, sets it going or ends the program, and the search that goes on after it. */
export async function findButton(context: CheckContext, search: ButtonSearch): Promise<ButtonHit | undefined> {
  const { watch, places } = search;
  const hit = await clickUntilAnswered(context, search);
  if (!hit) return undefined;
  const [click, choices] = [places[hit.at] as Point, places.slice(0, hit.at)];
  const others = places.slice(hit.at + 1).filter((place) => !isOnButton(place, click, watch.ready.window.view));
  // A button may refuse until something was chosen, and a choice may show only in a dot that the scene lacks.
  const mayNeedChoices = !hit.quits && hit.at > 0 && hit.at < MAX_THINGS;
  const alone = mayNeedChoices ? await clickUntilAnswered(context, { watch, places: [click] }) : hit;
  const gesture = alone?.quits === hit.quits ? { click } : { click, choices };
  return { gesture, quits: hit.quits, rest: { watch, places: others } };
}

/** Clicks on one place after another, and tells at which of them the game answered. */
function clickUntilAnswered(
  context: CheckContext,
  { watch, places }: ButtonSearch,
): Promise<{ at: number; quits: boolean } | undefined> {
  const { entry, ready } = watch;
  const { view } = ready.window;
  const untouched = watch.game.scenes.slice(ready.index).map((scene) => new Set(kindsOn(scene)));
  const everShown = new Set(untouched.flatMap((kinds) => [...kinds]));
  const alwaysShown = [...everShown].filter((kind) => untouched.every((kinds) => kinds.has(kind)));
  const hasChanged = (scene: Scene): boolean => {
    const kinds = new Set(kindsOn(scene));
    return alwaysShown.some((kind) => !kinds.has(kind)) || [...kinds].some((kind) => !everShown.has(kind));
  };
  /** The screen stays changed, or what stood still now moves and goes on moving. */
  const hasAnswered = async (game: Game): Promise<boolean> => {
    if (hasChanged(game.scene)) return (await game.frames(2)).every(hasChanged);
    return !watch.lively && isStirring(game.scenes.slice(-2)) && isStirring(await game.frames(4));
  };
  return context.play(surveyTitle(entry), async (game) => {
    await enter(game, entry);
    for (const [at, button] of places.entries()) {
      await makeGesture(game, { click: button });
      // A button may only be lit up by the pointer above it.
      if (canPlayOn(game.scene) && hasChanged(game.scene)) await game.point({ x: view.left, y: view.top });
      const quits = !canPlayOn(game.scene);
      if (quits || (await hasAnswered(game))) return { at, quits };
    }
    return undefined;
  });
}
