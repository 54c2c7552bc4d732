import { type Actor, type Box, boxOf, heightOf, intersect, turnBetween, widthOf } from "../../scene/index.ts";
import type { Rally } from "../pilots/rally.ts";
import { along, gapBetween, minus, shownActors, widthAlong } from "../sight/space.ts";
import { isJump, type Stride } from "../sight/track.ts";
import { minBy } from "../statistics.ts";
import { findShown, type Occurrence, TOUCH_SLACK_PX, wasTaken } from "./occurrence.ts";

/** A hit is sure within this middle share of a paddle's length. Nearer its ends, a game may fairly count a miss. */
const SURE_SHARE = 0.7;
const SETTLING_STEPS = 3;

/** The direction in which a paddle is thinnest, as far as the window shows it. */
function faceOf(paddle: Actor, view: Box): number {
  const shown = intersect(boxOf(paddle), view);
  return widthOf(shown) < heightOf(shown) ? 0 : 90;
}

const wayAcross = ({ from, to }: Stride, face: number): number => Math.sign(along(minus(to.actor, from.actor), face));

/**
 * The times in a rally that the ball met an actor for which `isOther` holds. `many` is for targets such as bricks,
 * which may be hit from any side, as opposed to a paddle.
 */
export function findContacts(
  { game, strides, isStaged }: Rally,
  isOther: (actor: Actor) => boolean,
  many: boolean,
): Occurrence[] {
  const contacts: Occurrence[] = [];
  // Find each stride that ends near a target which is then removed, entered or bounced off. Follow the ball for a few
  // more strides to see whether it bounced, and carry on the search after those.
  for (let at = 1; at < strides.length - SETTLING_STEPS; at++) {
    const [last, next] = [strides[at - 1], strides[at]] as [Stride, Stride];
    const { actor, scene } = last.to;
    if (isJump(last, strides[at - 2]?.px ?? last.px)) continue;
    const others = shownActors(many ? last.from.scene : scene).filter(isOther);
    const other = minBy(others, (each) => gapBetween(actor, each));
    const reach = last.px + TOUCH_SLACK_PX;
    if (!other || gapBetween(actor, other) > reach) continue;
    const face = faceOf(other, scene.window.view);
    const isTurned = (later: Stride): boolean =>
      !isJump(later, last.px) &&
      (many
        ? Math.abs(turnBetween(last.direction, later.direction)) > 20
        : wayAcross(later, face) === -wayAcross(last, face));
    // A game that moves the ball to the paddle's face before turning it shows one step along that face. Skip it.
    const leaving = !many && wayAcross(next, face) === 0 ? (strides[at + 1] as Stride) : next;
    const isComing = many || along(minus(other, last.from.actor), face) * wayAcross(last, face) > 0;
    const isSquare =
      Math.abs(along(minus(actor, other), face + 90)) <= (widthAlong(other.extent, face + 90) / 2) * SURE_SHARE;
    const isTaken = many && wasTaken(other, next.to.scene, 0);
    const isInIt = isSquare && gapBetween(actor, other) < -1;
    if (!isComing || !(isTaken || isInIt || (isTurned(leaving) && (!many || gapBetween(actor, other) < last.px))))
      continue;
    const isClear = ({ to }: Stride): boolean => gapBetween(to.actor, findShown(to.scene, other) ?? other) > reach;
    const clear = many ? -1 : strides.findIndex((stride, index) => index >= at && isClear(stride));
    const end = Math.max(clear, at + SETTLING_STEPS - 1);
    const following = strides.slice(at, end + 1);
    const jump = following.findIndex((stride) => isJump(stride, last.px));
    const bounced = many
      ? following.some(isTurned)
      : jump !== 0 && isTurned(following.at(jump > 0 ? jump - 1 : -1) as Stride);
    const [before, after] = [(strides[at - 2] ?? last).from.scene, (strides[end] as Stride).to.scene];
    // Skip a contact that removed two targets, since its effects can't be assigned to either.
    const taken = many ? shownActors(before).filter((each) => isOther(each) && wasTaken(each, after, 0)) : [];
    if (taken.length <= 1)
      contacts.push({ game, before, at: scene, after, actor, other: taken[0] ?? other, bounced, isStaged });
    at = end + 1;
  }
  return contacts;
}
