import { ahead, type Scene } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { Axes, farSideFrom } from "../sight/axes.ts";
import { findMotion, Track, untilJump } from "../sight/track.ts";
import { findPlayerPiece } from "./cast.ts";
import type { KeyEffect } from "./key-effect.ts";
import type { Piece } from "./pieces.ts";
import { bobs, findAtStart } from "./pieces.ts";
import { findNameOf } from "./roles.ts";
import type { Survey } from "./survey.ts";
import { surveyStart } from "./survey.ts";

/** How the player is taken toward the far side. */
export type Gait =
  /** Each tap is a step of `px`, which shows after `lagFrames` and is over after `busyFrames` more. */
  | { by: "tap"; effect: KeyEffect; px: number; lagFrames: number; busyFrames: number }
  /** It goes `px` a frame while the key is down. */
  | { by: "hold"; effect: KeyEffect; px: number; lagFrames: number }
  /** It walks by itself. */
  | { by: "itself" };

/** The player's way across the window, to the side that faces its start. */
export interface Course {
  survey: Survey;
  /** The piece that answers a key or, where none does, the one that looks the part. */
  player?: Piece;
  axes: Axes;
  /** One for each key that leads to the far side. */
  gaits: Gait[];
  /** The one to play with. */
  gait?: Gait;
}

export function gaitOf(effect: KeyEffect, axes: Axes): Gait | undefined {
  const { kind, direction, px, polled, framesPerStep, lagFrames, busyFrames } = effect;
  const { along, across } = axes.shift(ahead({ x: 0, y: 0 }, direction, px));
  if (kind === "turns" || along <= Math.max(0.05, Math.abs(across) / 2)) return undefined;
  if (kind === "glides" || polled) return { by: "hold", effect, px: along / framesPerStep, lagFrames };
  // Where a tap sets the player walking for good, each frame is a step.
  return { by: "tap", effect, px: along / framesPerStep, lagFrames, busyFrames };
}

function findPlayer({ rubric }: CheckContext, survey: Survey): Piece | undefined {
  const piece = findPlayerPiece(rubric, survey);
  const { shape } = rubric.actors[findNameOf(rubric, "controlled") ?? ""] ?? {};
  // If no key works, the best fit may be a member of the swarm. Accept a free piece only if it has the player's shape.
  return piece?.role === "free" && piece.actor.shape !== shape ? undefined : piece;
}

const isForward = (direction: number, axes: Axes): boolean =>
  axes.shift(ahead({ x: 0, y: 0 }, direction, 1)).along > 0.01;

/** A player that falls, or runs off another way by itself, is not walked across by a key. */
function hasOwnCourse({ actor, index }: Piece, { tracks }: Survey, axes: Axes): boolean {
  const track = tracks[index];
  if (!track || !findMotion(track.strides) || bobs(actor, track)) return false;
  return untilJump(track.strides)
    .slice(0, 24)
    .some(({ direction }) => !isForward(direction, axes));
}

async function measureCourse(context: CheckContext): Promise<Course> {
  const survey = await surveyStart(context);
  const player = findPlayer(context, survey);
  const { window } = survey.ready;
  const axes = new Axes(window, player ? farSideFrom(player.actor, window.view) : "top");
  const gaits =
    player && !hasOwnCourse(player, survey, axes) ? player.keys.flatMap((effect) => gaitOf(effect, axes) ?? []) : [];
  const walks = player?.motion && isForward(player.motion.direction, axes);
  return { survey, player, axes, gaits, gait: gaits[0] ?? (walks ? { by: "itself" } : undefined) };
}

/** Follows the player through a playthrough whose play begins at `ready`. A game may make a new one for each level. */
export function trackPlayer(player: Piece, survey: Survey, ready: Scene): Track {
  const track = new Track(findAtStart(player, survey, ready) ?? player.actor, ready);
  track.newOneComes = "at its start";
  return track;
}

export function findCourse(context: CheckContext): Promise<Course> {
  return context.memoize(measureCourse);
}
