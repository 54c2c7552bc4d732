import { needsBoard, type RuleEffect } from "../../rubric/rules/phrases.ts";
import { type Conduct, isConduct, observeConduct, type Sighting } from "../events/conduct.ts";
import { valuesOf } from "../events/counts.ts";
import { findHappenings } from "../events/find-happenings.ts";
import type { Happening } from "../events/happening.ts";
import { dot, isMover, movesOf, norm, travelOf, UNIT } from "../events/motion.ts";
import { endOf, lastOfPlay, roleOf } from "../events/named-things.ts";
import { placeAt, type Recording, type Thing } from "../events/recording.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { mean, minBy, sum } from "../statistics.ts";
import { judgeAlternation } from "./board/effects.ts";
import { isSurelyAbsent } from "./doubts.ts";
import { byMajority } from "./lasting-effects.ts";
import { recordingsFor } from "./recordings.ts";
import { evidenceOf, type Stage, type Verdict } from "./stage.ts";
import { findVariety } from "./variety.ts";
import { capitalized, describe, nounFor, timesOf } from "./wording.ts";

// `always` is judged on ordinary play: with no input, and with the player keeping out of harm's way.

/** A thing that moves at all does so in this share of the stretches of play. Serves and lost lives take the rest. */
const BUSY_SHARE = 0.5;
/** A path is straight if the distance between its ends is more than this share of its length. */
const STRAIGHTNESS = 0.995;
const STRETCH_SECONDS = 2;
const APART_SECONDS = { inBursts: 0.15, inStream: 1 };
const ENOUGH = { recurrences: 3, repeats: 9, secondsWithout: 20 };

/** Whether all the steps of some things, up to a moment, go about the same way. */
function keepOneCourse(things: Thing[], until: number): boolean {
  const moves = things.flatMap((thing) => movesOf(thing, 0, until));
  return norm(travelOf(moves)) > sum(moves.map(norm)) * STRAIGHTNESS;
}

/** How a role moves in one recording, or nothing if too little of it was seen. */
function observeRole(effect: Conduct, recording: Recording, { cast }: Stage): Sighting {
  const to = lastOfPlay(recording, cast);
  const things = recording
    .thingsOf(roleOf(cast, effect.actor))
    .filter((thing) => recording.seconds(thing.first, Math.min(to, thing.last)) >= 0.25);
  if (things.length === 0) return {};
  if (effect.form === "A speeds up") {
    const own = byMajority(things.map((thing) => observeConduct(effect, thing, { recording, from: 0, to }, cast)));
    const [early, late] = [0, Math.floor(to * 0.7)].map((from) =>
      mean(
        things.flatMap((thing) =>
          movesOf(thing, from, from + to * 0.3).map((move) => norm(move) / recording.seconds(move.since, move.at)),
        ),
      ),
    );
    if (own.holds || (late ?? 0) > (early ?? 0) * 1.05) return { holds: true };
    return recording.seconds(0, to) >= ENOUGH.secondsWithout ? { holds: false, instead: "it kept its speed" } : {};
  }
  const whole = byMajority(
    things.map((thing) => {
      const seen = observeConduct(effect, thing, { recording, from: 0, to }, cast);
      const goesBack =
        effect.form === "A moves DIR" && dot(travelOf(movesOf(thing, 0, to)), UNIT[effect.direction]) <= 0;
      return seen.holds && goesBack ? { holds: false, instead: "it went to and fro" } : seen;
    }),
  );
  // One straight course may lead towards the other thing by chance.
  if (whole.holds && "other" in effect && keepOneCourse(things, to)) return {};
  if (!whole.holds || effect.form !== "A moves") return whole;
  // A thing must also keep moving. Check each stretch from the first move until the thing is removed or put back.
  const start = Math.min(...things.map((thing) => movesOf(thing)[0]?.at ?? to));
  const stretches: boolean[] = [];
  for (
    let from = start;
    recording.seconds(from, to) >= STRETCH_SECONDS;
    from = recording.later(from, STRETCH_SECONDS)
  ) {
    const present = things.filter(
      (thing) =>
        thing.first <= from &&
        thing.last > from &&
        !thing.places.some(({ at, jumped }) => jumped && at <= from + 1) &&
        (thing.first <= start || isMover(thing)),
    );
    if (present.length > 0)
      stretches.push(present.some((thing) => movesOf(thing, from, recording.later(from, STRETCH_SECONDS)).length > 0));
  }
  return stretches.length === 0 || mean(stretches.map(Number)) >= BUSY_SHARE
    ? whole
    : { holds: false, instead: "it soon stopped" };
}

/** Play that lasts as long as it can, with no aim of its own. */
async function* ordinaryPlay(stage: Stage, effect: RuleEffect): AsyncGenerator<Recording> {
  const event = { ...effect, eventually: undefined, times: ENOUGH.recurrences + 3 };
  yield* recordingsFor(stage, event, { isOrdinary: true });
}

async function judgeConduct(stage: Stage, effect: Conduct): Promise<Verdict> {
  const { rubric } = stage.context;
  const role = roleOf(stage.cast, effect.actor);
  let failure: Verdict | undefined;
  let looks = 0;
  for await (const recording of ordinaryPlay(stage, effect)) {
    const { holds, instead } = observeRole(effect, recording, stage);
    const things = recording.thingsOf(role).slice(0, 1);
    const evidence = evidenceOf(
      { recording, things },
      Math.min(lastOfPlay(recording, stage.cast), recording.later(things[0]?.first ?? 0, 1)),
    );
    // With input, a player's movement may be due to the keys, unless they only steer a thing that moves by itself.
    const isTelling =
      role.player === undefined ||
      recording.inputs.length === 0 ||
      (await measureInputs(stage.context)).players[role.player]?.controls.some(({ does }) => does === "steer");
    if (holds && isTelling)
      return {
        credit: 1,
        message: `${capitalized(describe(rubric, effect, "past"))} through ordinary play.`,
        evidence,
      };
    if (holds === undefined) continue;
    failure ??= {
      credit: 0,
      message: `${capitalized(describe(rubric, effect, "should"))} through ordinary play, but ${instead ?? "it did so only on input"}.`,
      evidence,
    };
    if (++looks >= 2) break;
  }
  return failure ?? { credit: 0, message: "", unseen: [effect] };
}

/** Things that come together count once, and a steady stream of them counts once in each short while. */
function thinnedOut(happenings: Happening[]): Happening[] {
  const kept: Happening[] = [];
  for (const [index, happening] of happenings.entries()) {
    const since = (before?: Happening) => (before ? happening.recording.seconds(before.at, happening.at) : Infinity);
    if (since(happenings[index - 1]) > APART_SECONDS.inBursts || since(kept.at(-1)) > APART_SECONDS.inStream)
      kept.push(happening);
  }
  return kept;
}

async function judgeRecurring(stage: Stage, effect: RuleEffect): Promise<Verdict> {
  const { context, cast } = stage;
  const { rubric } = context;
  const recordings: Recording[] = [];
  const should = `${capitalized(describe(rubric, effect, "should"))} again and again`;
  let failure: Verdict | undefined;
  for await (const recording of ordinaryPlay(stage, effect)) {
    recordings.push(recording);
    const found = findHappenings(effect, recording, cast);
    // A number may well change in every frame.
    const moments = "number" in effect ? found : thinnedOut(found);
    const [last, end] = [moments.at(-1), lastOfPlay(recording, cast)];
    const evidence = evidenceOf({ recording, things: last?.things ?? [] }, last?.at ?? end);
    if (effect.form === "A appears at random") {
      const { changes, repeats } = findVariety(stage, effect.actor, recordings);
      if (changes > 0 && changes * 5 >= repeats)
        return {
          credit: 1,
          message: `${capitalized(describe(rubric, { ...effect, form: "A appears" }, "past"))} in different places.`,
          evidence,
        };
      const message = `${capitalized(describe(rubric, effect, "should"))}, but it came in the same place ${timesOf(repeats + 1)}.`;
      if (repeats > 0) failure = { credit: 0, message, evidence, unsure: repeats < 4 };
      if (repeats >= ENOUGH.repeats) break;
      continue;
    }
    if (
      // Two times are enough if play ended too soon after the second for a third to be due.
      moments.length >= ENOUGH.recurrences ||
      (moments.length === 2 && recording.seconds(last?.at ?? 0, end) < recording.seconds(0, last?.at ?? 0))
    ) {
      return {
        credit: 1,
        message: `${capitalized(describe(rubric, effect, "past"))} ${timesOf(moments.length)} in ${Math.round(recording.seconds(0, end))} s of play.`,
        evidence,
      };
    }
    const without = recording.seconds(last?.at ?? 0, end);
    const message = `${should}, but that ${last ? `happened only ${timesOf(moments.length)}` : "never happened"} in ${Math.round(recording.seconds(0, end))} s of play.`;
    // What took long to come the first time may take as long again.
    const enoughWithout = Math.max(ENOUGH.secondsWithout, recording.seconds(0, last?.at ?? 0) * 2.5);
    if (without >= enoughWithout / 2) failure = { credit: 0, message, evidence };
    if (without >= enoughWithout) break;
  }
  return failure ?? { credit: 0, message: "", unseen: [effect] };
}

/** `game goes on`, `nothing changes` and `N is 0` must hold all through the idle recording. */
async function judgeState(stage: Stage, effect: RuleEffect): Promise<Verdict> {
  const { context, cast } = stage;
  const { idle } = await measureInputs(context);
  const counter = "number" in effect ? cast.numbers.get(effect.number) : undefined;
  // The first moment at which the state no longer held, or -1.
  const breach =
    "amount" in effect
      ? (counter ? valuesOf(idle, counter) : [Number.NaN]).findIndex(
          (value) => value !== undefined && value !== effect.amount,
        )
      : effect.form === "game goes on"
        ? (endOf(idle, cast)?.at ?? -1)
        : idle.scenes.findIndex(
            (scene, at) =>
              at > 1 &&
              (idle.things.some((thing) => thing.first === at || placeAt(thing, at).at === at) ||
                scene.texts.length !== idle.scene(1).texts.length),
          );
  const evidence = evidenceOf({ recording: idle, things: [] }, breach < 0 ? idle.last : breach);
  if (breach < 0 && idle.things.length > 0)
    return {
      credit: 1,
      message: `${capitalized(describe(context.rubric, effect, "past"))} all through ordinary play.`,
      evidence,
    };
  return {
    credit: 0,
    message: `${capitalized(describe(context.rubric, effect, "should"))} all through ordinary play, but that didn't last.`,
    evidence,
  };
}

async function judgeEffect(stage: Stage, effect: RuleEffect): Promise<Verdict> {
  const { context, cast } = stage;
  if (effect.form === "marks alternate") return judgeAlternation(context);
  if (needsBoard(effect)) return { credit: 0, message: "", unseen: [effect] };
  if ("actor" in effect && !cast.roles.has(effect.actor)) {
    const { idle } = await measureInputs(context);
    const did = context.rubric.actors[effect.actor]?.moving ? "moved" : "showed";
    const message = `${capitalized(describe(context.rubric, effect, "should"))}, but nothing like ${nounFor(context.rubric, effect.actor)} ${did} in the window.`;
    const unsure = !(await isSurelyAbsent(stage, effect.actor));
    return { credit: 0, message, evidence: evidenceOf({ recording: idle, things: [] }, idle.last), unsure };
  }
  if (isConduct(effect)) return judgeConduct(stage, effect);
  const isState = ["game goes on", "nothing changes", "N is AMOUNT"].includes(effect.form);
  return isState ? judgeState(stage, effect) : judgeRecurring(stage, effect);
}

/** Judges one part of `{ always }`, of whose effects one will do. */
export async function judgeAlways(stage: Stage, part: RuleEffect[]): Promise<Verdict> {
  const verdicts: Verdict[] = [];
  for (const effect of part) {
    const verdict = await judgeEffect(stage, effect);
    if (verdict.credit === 1 && !verdict.unsure) return verdict;
    verdicts.push(verdict);
  }
  return minBy(verdicts, ({ credit, unseen, unsure }) => -credit * 4 - (unseen ? 2 : 0) - (unsure ? 1 : 0)) as Verdict;
}
