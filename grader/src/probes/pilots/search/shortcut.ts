import type { Side } from "../../../rubric/checks/settings.ts";
import type { Point } from "../../../scene/index.ts";
import { dot, movesOf, norm, roomTo, strideAt, UNIT, velocityAt } from "../../events/motion.ts";
import { placeAt, type Recording, type Role, STAGING } from "../../events/recording.ts";
import { OUTWARD, widthAlong } from "../../sight/space.ts";
import type { Controller } from "./controller.ts";

// Some sides take minutes of good play to reach, as the one behind a wall of targets does. A thing that is on its way there
// can be staged most of the way. A game may keep its own copy of the place, so what follows can pass a rule but never fail it.

/** A thing of the role is to be put just short of the side. */
export interface Shortcut {
  role: Role;
  side: Side;
}

/** The shares of the field that are left for the thing to cross by itself, in turn. A game's side may be well inside. */
const RUN_UPS = [0.06, 0.14];
const PAUSE_SECONDS = 0.6;

export const isStaged = ({ inputs }: Recording): boolean => inputs.some(({ name }) => name === STAGING);

const isHeadingFor = (side: Side, velocity: Point): boolean => dot(velocity, UNIT[side]) > norm(velocity) * 0.3;

/** Whether any thing of the shortcut's role went towards its side for a few steps. */
export function hasUseFor({ role, side }: Shortcut, recording: Recording): boolean {
  return recording.thingsOf(role).some((thing) => movesOf(thing).filter((move) => isHeadingFor(side, move)).length > 3);
}

/** Stages one thing, if one is heading for the side and the last has had its time. */
export function takeShortcut(controller: Controller, { role, side }: Shortcut): void {
  const { recording, now } = controller;
  const earlier = recording.inputs.filter(({ name }) => name === STAGING);
  const runUp = RUN_UPS[earlier.length % RUN_UPS.length] as number;
  const lastAt = earlier.at(-1)?.at;
  if (lastAt !== undefined && recording.seconds(lastAt, now) < PAUSE_SECONDS) return;
  const way = UNIT[side];
  for (const thing of recording.shownOf(role, now)) {
    const velocity = velocityAt(thing, now);
    const runUpPx = widthAlong(recording.field, OUTWARD[side]) * runUp + strideAt(thing, now) * 3;
    const skippedPx = roomTo(side, placeAt(thing, now).box, recording.field) - runUpPx;
    if (!isHeadingFor(side, velocity) || skippedPx < runUpPx * 2) continue;
    const { id, x, y } = thing.latest;
    const step = { do: "stage", actor: id, x: x + way.x * skippedPx, y: y + way.y * skippedPx } as const;
    controller.append({ step, input: { name: STAGING } });
    return;
  }
}
