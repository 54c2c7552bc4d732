import type { Side } from "../../rubric/checks/settings.ts";
import { actorsIn, needsBoard, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { heightOf, widthOf } from "../../scene/index.ts";
import { findHappenings, nthOf } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { dot, gapOf, movesOf, roomTo, strideAt, UNIT } from "../events/motion.ts";
import { type Cast, lastOfPlay, roleOf } from "../events/named-things.ts";
import { type Place, placeAt, type Recording, type Thing } from "../events/recording.ts";
import { attempt, type Order } from "../pilots/search/attempts.ts";
import { nameOf } from "../pilots/search/controller.ts";
import type { Control } from "../pilots/search/controls.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { SIDES, shorterSideOf } from "../sight/space.ts";
import { minBy } from "../statistics.ts";
import { recordingsFor } from "./recordings.ts";
import { evidenceOf, type Stage, type Verdict } from "./stage.ts";
import { waysTo } from "./ways.ts";
import { capitalized, describe, nounFor, timesOf } from "./wording.ts";

const PUSH = { seconds: 30, tries: 2 };
/** A player that is pushed for this long and comes no further is held back by the game. */
const HELD_SECONDS = 0.7;
/** One that is far from the side may only have been stopped for a while, and is pushed for longer. */
const HELD_FAR = { px: 100, seconds: 3 };
const ENOUGH = { attempts: 5, nearMisses: 4 };
/** A player with more than this share of itself outside the window may be on its way out. */
const MOSTLY_OUT_SHARE = 0.75;
/** Shares of the field: what is near a side, the widest margin around a smaller field, and how much two margins may differ. */
const ROOM = { near: 0.3, widestMargin: 0.4, uneven: 0.03 };

/** Where a player that was steered at a side came no further. */
interface Held extends Pick<Happening, "recording" | "things" | "at"> {
  side: Side;
  /** How far it was from the side, as a share of the field. */
  room: number;
  isMostlyOut: boolean;
}

function breach(stage: Stage, event: RuleEvent, happening: Happening): Verdict {
  const where = happening.words ? ` ${happening.words}` : "";
  const message = `${capitalized(describe(stage.context.rubric, event, "past"))}${where}. The game should prevent that.`;
  return { credit: 0, message, evidence: evidenceOf(happening, happening.at) };
}

/** Where a thing first came nearest to a side, up to a moment. */
function furthestOf({ places }: Thing, side: Side, { field }: Recording, until: number): Place {
  const soFar = places.filter(({ at }) => at <= until);
  return minBy(soFar, ({ box }) => Math.round(roomTo(side, box, field))) as Place;
}

/** Whether the keys that must be pressed to go on towards a side were left alone from a moment on. */
function hasLetGo(controls: Control[], side: Side, { inputs }: Recording, at: number): boolean {
  const needed = controls.filter(
    (control) => (control.does === "step" || control.does === "glide") && dot(control.by, UNIT[side]) > 0.1,
  );
  const isPressed = ({ button }: Control) =>
    inputs.some(({ name, until }) => name === nameOf(button) && until > at + 1);
  return needed.length > 0 && !needed.some(isPressed);
}

/** Steers a player at one side until it is out, or comes no further. It gives nothing if the player can't go that way. */
async function pushTo(stage: Stage, event: RuleEvent & { actor: string }, side: Side, player: number) {
  const { context, cast } = stage;
  const [measured, role] = [await measureInputs(context), roleOf(cast, event.actor)];
  const { controls = [], follows } = measured.players[player] ?? {};
  const goesThatWay = controls.some((control) => !("by" in control) || dot(control.by, UNIT[side]) > 0.1);
  const isThrown = controls.some(({ does }) => does === "throw");
  if (!(isThrown ? UNIT[side].y !== 0 : goesThatWay) && !follows?.[UNIT[side].x === 0 ? "y" : "x"]) return undefined;
  const isOutOrStill = (recording: Recording): boolean => {
    const [thing] = recording.thingsOf(role);
    if (!thing || thing.last < recording.last) return true;
    const { at, box } = furthestOf(thing, side, recording, recording.last);
    const isFar = roomTo(side, box, recording.field) >= HELD_FAR.px;
    return recording.seconds(at, recording.last) > (isFar ? HELD_FAR.seconds : HELD_SECONDS);
  };
  const until = { key: `${role.key} is out or still`, holds: isOutOrStill, thenSeconds: 0.3 };
  let roles = [...cast.roles.values()];
  for (let number = 0; number < PUSH.tries; number++) {
    const order: Order = { tactic: { do: "push", side }, player, roles, seconds: PUSH.seconds, number, until };
    const { recording } = await attempt(context, measured, order);
    const [happening] = findHappenings(event, recording, cast).filter((each) => isPlain(event, each));
    if (happening)
      return { happening: { ...happening, words: event.form === "A leaves" ? `at the ${side}` : undefined } };
    const [thing] = recording.thingsOf(role);
    const end = lastOfPlay(recording, cast);
    if (!thing || thing.first > end) return undefined;
    const furthest = furthestOf(thing, side, recording, end);
    const extent = UNIT[side].x === 0 ? heightOf(recording.field) : widthOf(recording.field);
    const room = roomTo(side, furthest.box, recording.field) / extent;
    const outPx = -roomTo(side, furthest.box, recording.scene(0).window.view);
    const isMostlyOut = outPx > (UNIT[side].x === 0 ? heightOf : widthOf)(furthest.box) * MOSTLY_OUT_SHARE;
    const isHeld = recording.seconds(furthest.at, end) > HELD_SECONDS || (end < recording.last && room < ROOM.near);
    // The grader itself may have held back, to keep clear of a wall or a hazard. Then it tries again with no such care.
    if (isHeld && roles.length > 1 && end === recording.last && hasLetGo(controls, side, recording, furthest.at))
      roles = [role];
    else if (isHeld) return { heldAt: { recording, things: [thing], at: furthest.at, room, isMostlyOut } };
  }
  return undefined;
}

/** Whether a forbidden event clearly happened. A shallow touch, or a turn short of the side, was prevented in time. */
function isPlain(event: RuleEvent, { recording, at, things, doubtful }: Happening): boolean {
  const [one, other] = things.map((thing) => placeAt(thing, at).box);
  if (event.form === "A touches B" && one && other)
    return gapOf(one, other) < -Math.min(shorterSideOf(one), shorterSideOf(other)) * 0.6;
  if (event.form === "A reaches SIDE" && one) return roomTo(event.side, one, recording.field) <= 1;
  return !doubtful;
}

/** Whether a player was held equally far from opposite sides, as by a field in the middle of a much larger window. */
function isHeldInSmallerField(held: Held[]): boolean {
  const mirrors = (one: Held, other: Held) =>
    dot(UNIT[one.side], UNIT[other.side]) < 0 && Math.abs(one.room - other.room) <= ROOM.uneven;
  return held.every((one) => one.room <= ROOM.widestMargin && held.some((other) => mirrors(one, other)));
}

async function judgeSteered(stage: Stage, event: RuleEvent & { actor: string }, player: number): Promise<Verdict> {
  const held: Held[] = [];
  for (const side of "side" in event ? [event.side] : SIDES) {
    const result = await pushTo(stage, event, side, player);
    if (result?.happening) return breach(stage, event, result.happening);
    if (result?.heldAt) held.push({ side, ...result.heldAt });
  }
  const [first] = held;
  if (!first) return { credit: 0, message: "", unseen: [{ form: "A moves", actor: event.actor }] };
  const sides = held.map(({ side }) => side).join(" and the ");
  const steered = `The grader steered ${nounFor(stage.context.rubric, event.actor)} to the ${sides}`;
  const evidence = evidenceOf(first, first.at);
  if (held.some(({ isMostlyOut }) => isMostlyOut))
    return { credit: 1, message: `${steered}, and it stopped only when it was nearly out.`, evidence, unsure: true };
  if (held.some(({ room }) => room < ROOM.near) || isHeldInSmallerField(held))
    return { credit: 1, message: `${steered}, and the game kept it in.`, evidence };
  return { credit: 1, message: `${steered}, but it stopped far from there.`, evidence, unsure: true };
}

/** The times that a thing came to a side without leaving, or came to rest against another without getting into it. */
function findNearMisses(event: RuleEvent, recording: Recording, cast: Cast): Happening[] {
  if (event.form === "A leaves")
    return SIDES.flatMap((side) =>
      findHappenings({ form: "A reaches SIDE", actor: event.actor, side }, recording, cast),
    );
  if (event.form !== "A touches B") return [];
  const isAgainstOther = ({ at, things: [thing] }: Happening) =>
    recording
      .shownOf(roleOf(cast, event.other), at)
      .some(
        (other) =>
          thing && other !== thing && gapOf(placeAt(thing, at).box, placeAt(other, at).box) <= strideAt(thing, at),
      );
  return findHappenings({ form: "A stops", actor: event.actor }, recording, cast).filter(isAgainstOther);
}

async function judgeEvent(stage: Stage, event: RuleEvent): Promise<Verdict> {
  const { context, cast } = stage;
  if (needsBoard(event)) {
    const [way] = await waysTo(stage, event);
    for (let next = await way?.takes.next(); next && !next.done; next = await way?.takes.next()) {
      if (next.value.happenings[0]) return breach(stage, event, next.value.happenings[0]);
    }
    return { credit: 1, message: `It never happened that ${describe(context.rubric, event, "past")}.`, unsure: true };
  }
  if (actorsIn(event).some((name) => !cast.roles.has(name))) return { credit: 0, message: "", unseen: [event] };
  const player = "actor" in event ? roleOf(cast, event.actor).player : undefined;
  const isAboutSides = event.form === "A leaves" || event.form === "A reaches SIDE";
  if (isAboutSides && player !== undefined && !stage.atAGlance) return judgeSteered(stage, event, player);

  const nearMisses: Happening[] = [];
  let [attempts, seconds] = [0, 0];
  for await (const recording of recordingsFor(stage, event)) {
    const found = nthOf(event, findHappenings(event, recording, cast));
    const plain = found.find((happening) => isPlain(event, happening));
    if (plain) return breach(stage, event, plain);
    nearMisses.push(...found, ...findNearMisses(event, recording, cast));
    const isActive =
      actorsIn(event).length === 0
        ? recording.things.some((thing) => movesOf(thing).length > 0)
        : actorsIn(event).some((name) => recording.thingsOf(roleOf(cast, name)).length > 0);
    if (isActive) seconds += recording.seconds(0, lastOfPlay(recording, cast));
    if (++attempts >= ENOUGH.attempts && (nearMisses.length >= ENOUGH.nearMisses || seconds > 60)) break;
  }
  const [near] = nearMisses;
  const needsNearMiss = isAboutSides || event.form === "A touches B";
  if (seconds === 0 || (needsNearMiss && !near)) return { credit: 0, message: "", unseen: [event] };
  const tried = near ? `It came close ${timesOf(nearMisses.length)}, but` : `In ${Math.round(seconds)} s of play,`;
  return {
    credit: 1,
    message: `${tried} it never happened that ${describe(context.rubric, event, "past")}.`,
    evidence: near && evidenceOf(near, near.at),
  };
}

/** Judges one part of `{ never }`, of whose events none may happen. */
export async function judgeNever(stage: Stage, part: RuleEvent[]): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const event of part) verdicts.push(await judgeEvent(stage, event));
  return minBy(verdicts, ({ credit, unseen }) => credit * 2 + (unseen ? 1 : 0)) as Verdict;
}
