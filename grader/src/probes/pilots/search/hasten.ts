import type { Side } from "../../../rubric/checks/settings.ts";
import { actorsIn, type RuleEvent } from "../../../rubric/rules/phrases.ts";
import { dot, gapOf, movesOf, UNIT } from "../../events/motion.ts";
import { type Cast, roleOf } from "../../events/named-things.ts";
import { placeAt, type Recording, type Role, STAGING, type Thing } from "../../events/recording.ts";
import { nearestSide, shorterSideOf } from "../../sight/space.ts";
import { median, minBy, sum } from "../../statistics.ts";
import type { Controller } from "./controller.ts";

// Things that only ever advance towards one side, as a fleet does row by row, may take minutes to get there. The grader
// can move the foremost ahead by whole steps, so that it only visits places that it would have reached anyway.

export interface Advance {
  role: Role;
  side: Side;
}

/** A staged move is shorter than this share of the field, so that it isn't taken for a jump. */
const LONGEST_MOVE_SHARE = 0.07;
/** A picture that changes may shift its middle this far. */
const TREMBLE_PX = 3;
/** What advances by more than this share of the field in a second needs no help. */
const BRISK_SHARE = 0.1;
const LEVEL_PX = 5;
/** A thing this near to the player isn't staged, since a driver might move the player's coordinates by mistake. */
const CLEARANCE_PX = 30;

/** The advance that would cause the event: towards the side that it names, or the side where its player stands. */
export function advanceTo(event: RuleEvent, recording: Recording, cast: Cast): Advance | undefined {
  const named = actorsIn(event).map((name) => roleOf(cast, name));
  const role = named.find(({ player }) => player === undefined);
  const [player] = named.filter((each) => each !== role).flatMap((each) => recording.thingsOf(each));
  const isOnPlayer = event.form === "A touches B" && player?.player !== undefined;
  const home = isOnPlayer ? nearestSide(placeAt(player, 0), recording.field) : undefined;
  const side = event.form === "A reaches SIDE" ? event.side : home;
  return role && side && event.times === undefined && recording.game.abilities.stages ? { role, side } : undefined;
}

/** The length of the steps by which the things slowly advance in a recording, if they do and never go back. */
export function findAdvanceStep({ role, side }: Advance, recording: Recording): number | undefined {
  const histories = recording.thingsOf(role).map((thing) => ({
    gains: movesOf(thing).map((move) => dot(move, UNIT[side])),
    seconds: recording.seconds(thing.first, thing.last),
  }));
  if (histories.some(({ gains }) => gains.some((gain) => gain < -TREMBLE_PX))) return undefined;
  const briskPx = shorterSideOf(recording.field) * BRISK_SHARE;
  const steps = histories
    .filter(({ gains, seconds }) => sum(gains) > TREMBLE_PX && sum(gains) < briskPx * seconds)
    .map(({ gains }) => median(gains.filter((gain) => gain > 0)));
  return steps.length > 0 ? median(steps) : undefined;
}

/** Watches one playthrough for an advance, and from then on hastens it. */
export class Hastener {
  private stepPx: number | undefined;
  private nextLook = 0;
  /** The first thing that was staged, and how far along its way it was put. Kept for one step, to see if it stays. */
  private firstMove?: { thing: Thing; toPx: number };
  private hasStaged = false;

  constructor(
    private readonly controller: Controller,
    private readonly advance: Advance,
  ) {}

  /** The staged thing went back, so the game keeps its own coordinates and staging is of no use. */
  get isInVain(): boolean {
    const { firstMove, controller, advance } = this;
    if (!firstMove || firstMove.thing.last < controller.now) return false;
    return dot(placeAt(firstMove.thing, controller.now), UNIT[advance.side]) < firstMove.toPx - TREMBLE_PX;
  }

  step(): void {
    const { controller, advance } = this;
    const { recording, now } = controller;
    this.firstMove = undefined;
    if (this.stepPx === undefined && now >= this.nextLook) {
      this.stepPx = findAdvanceStep(advance, recording);
      this.nextLook = now * 1.2;
    }
    const way = UNIT[advance.side];
    const foremost = minBy(recording.shownOf(advance.role, now), (thing) => -dot(placeAt(thing, now), way));
    if (!foremost || this.stepPx === undefined) return;
    const player = recording.shown[now]?.find((thing) => thing.player !== undefined);
    const apartPx = player
      ? dot(placeAt(player, now), way) - dot(placeAt(foremost, now), way)
      : Number.POSITIVE_INFINITY;
    // Don't move a thing that is level with the player. Let it hit or pass the player by itself.
    if (Math.abs(apartPx) <= Math.max(LEVEL_PX, this.stepPx / 2)) return;
    if (player && gapOf(placeAt(player, now).box, placeAt(foremost, now).box) < CLEARANCE_PX) return;
    const mostPx = shorterSideOf(recording.field) * LONGEST_MOVE_SHARE;
    const px = Math.max(1, Math.floor((apartPx > 0 ? Math.min(apartPx, mostPx) : mostPx) / this.stepPx)) * this.stepPx;
    const { id, x, y } = foremost.latest;
    const step = { do: "stage", actor: id, x: x + way.x * px, y: y + way.y * px } as const;
    controller.append({ step, input: { name: STAGING } });
    if (!this.hasStaged) this.firstMove = { thing: foremost, toPx: dot(placeAt(foremost, now), way) + px };
    this.hasStaged = true;
  }
}
