import { ahead, describeEnd, distance, middleOf, type Point, place, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { findShown, type Occurrence, type Outcome } from "../events/occurrence.ts";
import { isCountReset } from "../events/restarts.ts";
import { canGoAnyWay } from "../play/pieces.ts";
import { playSession } from "../play/session.ts";
import { findField } from "../sight/field.ts";
import { shorterSideOf, shownActors } from "../sight/space.ts";
import type { Stride } from "../sight/track.ts";
import { readBody } from "../sight/trail.ts";
import { type Chase, startChase } from "./chase.ts";

/** The sides of a loop, in cells. */
interface Loop {
  across: number;
  back: number;
}

/** Many games spare the first few parts behind the head, so a wider loop is tried where the tightest has no effect. */
const LOOPS: Loop[] = [
  { across: 1, back: 1 },
  { across: 2, back: 1 },
  { across: 2, back: 2 },
];
const CELLS_PAST_THE_BITE = 3;
const STEPS_TO_FIND_ROOM = 12;
const LEAST_TOUCHES = 4;
/** Later touches of a playthrough only serve to make the body longer. */
const JUDGED_TOUCHES = 6;
const MAX_TOUCHES = 32;
/** Touches that ended the game are dropped as steering accidents if there are this many harmless ones for each. */
const TOUCHES_TO_AN_ACCIDENT = 3;
const ATTEMPTS = ["", ", again", ", a third time"];

export interface Hunt extends Outcome {
  /** The actor's run into its own body, where that grew long enough. */
  bite?: Occurrence;
  grew: boolean;
}

/** The turn, 90 or 270 degrees, with which the keys can steer a loop that meets no obstacle before the body. */
function findOpenTurn({ steerer, cellPx }: Chase, legs: number[]): number | undefined {
  return [90, 270].find((degrees) => {
    let at: Point = steerer.position;
    return legs.slice(0, -CELLS_PAST_THE_BITE).every((turns) => {
      const way = ((steerer.course ?? 0) + degrees * turns) % 360;
      at = ahead(at, way, cellPx);
      return (turns === 0 || steerer.canGo(way)) && !steerer.obstacles.blocks(at);
    });
  });
}

/** Steers a long actor into its own body, by three turns to the same side in the middle of the field. */
async function bite(chase: Chase, { across, back }: Loop): Promise<Occurrence | undefined> {
  const { steerer, session } = chase;
  const field = findField(session.ready);
  if (!(await steerer.reach(middleOf(field), Math.min(chase.cellPx * 3, shorterSideOf(field) / 7)))) return undefined;
  // For each cell of the way, how many turns come before it.
  const legs = [back, across, back, across + CELLS_PAST_THE_BITE].flatMap((cells, turns) =>
    new Array<number>(cells).fill(turns),
  );
  let turn = findOpenTurn(chase, legs);
  for (let steps = 0; turn === undefined && steps < STEPS_TO_FIND_ROOM; steps++) {
    if (!(await chase.step(steerer.wayTo(middleOf(field))))) return undefined;
    turn = findOpenTurn(chase, legs);
  }
  if (turn === undefined) return undefined;
  const course = steerer.course ?? 0;
  const [before, body] = [session.scene, readBody(steerer, session.scene, undefined)];
  const earlierStrides = steerer.track.strides.length;
  const isPlainStep = ({ px, from, to }: Stride): boolean =>
    Math.abs(px - steerer.stepPx) < 1 && from.actor.id === to.actor.id;
  let at: Scene = before;
  for (const [leg, count] of legs.entries()) {
    for (let steps = 0; steps < steerer.stepsPerCell && !chase.ending; steps++)
      await chase.step((course + turn * count) % 360);
    if (leg < legs.length - CELLS_PAST_THE_BITE) at = session.scene;
  }
  if (chase.ending && chase.hasRunAground()) return undefined;
  const isReset = readBody(steerer, session.scene, undefined).others < body.others - 2;
  const isOnBody = (scene: Scene): boolean => {
    const head = findShown(scene, steerer.track.actor);
    return shownActors(scene).some((part) => head && part !== head && distance(part, head) < chase.cellPx / 2);
  };
  if (!chase.ending && !isReset && !session.game.scenes.slice(before.index).some(isOnBody)) return undefined;
  const hasNewScore = isCountReset(session.ready, before, session.scene);
  const actor = findShown(at, steerer.track.actor) ?? steerer.track.actor;
  return {
    game: session.game,
    before,
    at,
    after: session.scene,
    actor,
    ending: chase.ending ?? (isReset ? "restarts" : undefined),
    isOnlyShortened:
      !chase.ending && isReset && !hasNewScore && steerer.track.strides.slice(earlierStrides).every(isPlainStep),
  };
}

const lengthPx = ({ occurrences }: Chase): number =>
  occurrences.findLast(({ ending }) => !ending)?.body?.after.lengthPx ?? 0;

const grows = (chase: Chase): boolean => lengthPx(chase) > (chase.occurrences[0]?.body?.before.lengthPx ?? 0);

/** Touches the prey until the body is long enough for a loop, or plainly doesn't grow. True when it is long enough. */
async function growFor(chase: Chase, { across, back }: Loop): Promise<boolean> {
  const { occurrences, glancing, steerer } = chase;
  const isLong = (): boolean => lengthPx(chase) >= chase.cellPx * (2 * (across + back) + 1) * steerer.stepsInATurn;
  for (let count = 0; count < MAX_TOUCHES; count++) {
    if (occurrences.length >= LEAST_TOUCHES && (isLong() || !grows(chase))) break;
    // Give up after two glancing touches: prey that lies off the head's grid may never be hit squarely.
    if (glancing.length >= 2 || !(await chase.touch())) break;
  }
  return isLong() && !chase.ending;
}

/**
 * Tries ever wider loops, and returns the first bite that ends the game, or else the last one. `isWidest` is false if
 * the body couldn't be grown for a loop that was still to be tried.
 */
async function biteInLoops(chase: Chase): Promise<{ seen?: Occurrence; isWidest: boolean }> {
  let seen: Occurrence | undefined;
  for (const loop of LOOPS) {
    if (chase.ending || !(await growFor(chase, loop))) return { seen, isWidest: false };
    seen = (await bite(chase, loop)) ?? seen;
    if (seen?.ending) break;
  }
  return { seen, isWidest: true };
}

function withoutAccidents(occurrences: Occurrence[]): Occurrence[] {
  const harmless = occurrences.filter(({ ending }) => !ending);
  return harmless.length >= (occurrences.length - harmless.length) * TOUCHES_TO_AN_ACCIDENT ? harmless : occurrences;
}

/** Touches the prey a few times and then, once the actor's body is long enough, steers the actor into it. */
export async function hunt(context: CheckContext, index: number, preyIndex: number): Promise<Hunt> {
  const found: Hunt = { occurrences: [], grew: false };
  const glancing: Occurrence[] = [];
  for (const attempt of ATTEMPTS) {
    const isDone = await playSession(context, `Steering into it${attempt}`, async (session) => {
      const chase = startChase(session, index, preyIndex);
      const { occurrences, steerer } = chase;
      const { seen, isWidest } = await biteInLoops(chase);
      found.bite = seen ?? found.bite;
      found.occurrences.push(...occurrences.slice(0, JUDGED_TOUCHES));
      glancing.push(...chase.glancing);
      found.grew ||= occurrences.some(({ body }) => body && body.after.lengthPx > body.before.lengthPx);
      const { game, scene } = session;
      const cause = chase.ending
        ? `The game ended with it at ${place(steerer.track.actor)}. ${describeEnd(scene) ?? ""}`
        : "";
      const isOurs = canGoAnyWay(steerer.piece) && scene.program.state !== "crashed";
      found.obstacle ??= { message: cause.trim(), evidence: game.moment(scene), isOurs };
      return (seen !== undefined && isWidest) || (occurrences.length >= LEAST_TOUCHES && !grows(chase));
    });
    if (isDone) break;
  }
  return { ...found, occurrences: found.occurrences.length > 0 ? withoutAccidents(found.occurrences) : glancing };
}
