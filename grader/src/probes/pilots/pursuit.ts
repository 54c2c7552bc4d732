import { colorFamily } from "../../scene/color.ts";
import { type Actor, boxOf, contains, distance, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn, type Ending, isStirring, outlastsPause, pauseSince, readEnding } from "../events/game-end.ts";
import { findShown, type Occurrence, TOUCH_SLACK_PX, wasTaken } from "../events/occurrence.ts";
import type { Piece } from "../play/pieces.ts";
import { longestStepPx } from "../play/pieces.ts";
import { playSession, type Session } from "../play/session.ts";
import { isSameKind } from "../sight/kinds.ts";
import { gapBetween, minus, shownActors } from "../sight/space.ts";
import { isJump } from "../sight/track.ts";
import { minBy } from "../statistics.ts";

/** With `many`, any of the prey's kind will do; with `color`, only those of its colour. */
interface Kind {
  many: boolean;
  color: boolean;
}

const MAX_TOUCHES = 5;
const MAX_FRAMES = 4000;
const LINGER_FRAMES = 40;
/** After so many frames without motion, a lively game may be over. */
const QUIET_FRAMES = 12;

const scenesSince = ({ game }: Session, since: Scene): Scene[] => game.scenes.slice(since.index);

/** Waits until play goes on, or until it is plain that it won't. */
async function awaitEnding(session: Session, before: Scene): Promise<Ending | undefined> {
  const from = session.scene;
  if (!session.survey.lively) return readEnding({ before, after: from, play: "halted" });
  let stirs = false;
  while (!stirs && canPlayOn(session.scene) && !outlastsPause(from, session.scene)) {
    const checked = session.scene;
    await session.frames(2);
    stirs = isStirring(scenesSince(session, checked));
  }
  const pause = pauseSince(session.game.scenes, from);
  return readEnding({ before, after: session.scene, play: stirs ? "stirs" : "frozen", pause });
}

/** The nearest of the prey that isn't moving away. */
function choose(session: Session, actor: Actor, isPrey: (other: Actor) => boolean): Actor | undefined {
  const earlier = session.game.scenes.at(-QUIET_FRAMES) ?? session.ready;
  return minBy(shownActors(session.scene).filter(isPrey), (other) => {
    const isLeaving = distance(findShown(earlier, other) ?? other, actor) < distance(other, actor) && other.y < actor.y;
    return distance(other, actor) + Number(isLeaving) * 1e6;
  });
}

/**
 * Drives at the nearest of the prey, a frame at a time. Once the two are close, it looks for a touch: one is on the
 * other, the prey is taken, or the game reacts. It then lets go, and notes what came of it.
 */
async function play(session: Session, piece: Piece, prey: Piece, { many, color }: Kind): Promise<Occurrence[]> {
  const { game, ready } = session;
  const track = session.track(piece);
  const stepPx = longestStepPx(piece);
  const preyStepPx = prey.motion?.stepPx ?? 0;
  const spared = new Set<number>();
  const isPrey = (other: Actor): boolean =>
    other.id !== track.actor.id &&
    !spared.has(other.id) &&
    (many
      ? isSameKind(other, prey.actor) && (!color || colorFamily(other.color) === colorFamily(prey.actor.color))
      : other.id === session.track(prey).actor.id);
  const occurrences: Occurrence[] = [];
  let before = ready;
  while (
    occurrences.length < MAX_TOUCHES &&
    session.scene.frame - ready.frame < MAX_FRAMES &&
    canPlayOn(session.scene)
  ) {
    const { actor } = track;
    const other = choose(session, actor, isPrey);
    const isClose = other !== undefined && gapBetween(actor, other) < stepPx + preyStepPx + TOUCH_SLACK_PX;
    if (!isClose) before = session.scene;
    if (other) session.drive(piece, minus(other, actor), 1, isClose ? 1 : undefined);
    else session.hold(piece, undefined);
    await session.frames(1);
    const at = session.scene;
    const quietSince = game.scenes[Math.max(ready.index, at.index - QUIET_FRAMES)] as Scene;
    // The game may be over: the program can't go on, or a game that usually moves has been still for a while.
    const isQuiet =
      !canPlayOn(at) ||
      (session.survey.lively && at.index - ready.index > QUIET_FRAMES && !isStirring(scenesSince(session, quietSince)));
    if (!other || !isClose) {
      if (isQuiet && (await awaitEnding(session, ready))) break;
      continue;
    }
    const isOnIt = (now = findShown(session.scene, other)) =>
      now !== undefined && (contains(boxOf(track.actor), now) || contains(boxOf(now), track.actor));
    const hasJumped = () =>
      track.strides.some((stride) => stride.to.scene.index > before.index && isJump(stride, stepPx * 2));
    const isTaken = wasTaken(other, at, preyStepPx) && gapBetween(track.actor, other) < preyStepPx + TOUCH_SLACK_PX / 2;
    if (!isOnIt() && !isTaken && !isQuiet && !hasJumped() && !session.showsEnd(before)) continue;
    session.hold(piece, undefined);
    for (let frames = 0; frames < LINGER_FRAMES && isOnIt() && canPlayOn(session.scene); frames++)
      await session.frames(1);
    await session.frames(2);
    const after = session.scene;
    const ending = hasJumped()
      ? readEnding({ before, after, play: "goes on", isPutBack: true })
      : await awaitEnding(session, before);
    occurrences.push({ game, before, at, after, actor, other, ending });
    // Stop if the game is over or the only prey stays under the player. Skip from now on any prey that a touch left.
    if (ending === "stops" || (!many && isOnIt())) break;
    if (
      many &&
      !wasTaken(other, after, preyStepPx * LINGER_FRAMES) &&
      gapBetween(track.actor, findShown(after, other) ?? other) < TOUCH_SLACK_PX
    )
      spared.add(other.id);
    before = session.scene;
  }
  return occurrences;
}

/** Brings an actor that moves by its keys to the prey, or into its path. */
export async function pursue(
  context: CheckContext,
  index: number,
  preyIndex: number,
  kind: Kind,
): Promise<Occurrence[]> {
  for (const attempt of ["", ", again"]) {
    const occurrences = await playSession(context, `Going after it${attempt}`, (session) => {
      const [piece, prey] = [index, preyIndex].map((each) => session.survey.pieces.find((one) => one.index === each));
      return play(session, piece as Piece, prey as Piece, kind);
    });
    if (occurrences.length > 0) return occurrences;
  }
  return [];
}
