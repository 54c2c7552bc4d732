import { isBareInput, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { hasChanged } from "../events/counts.ts";
import { UNIT } from "../events/motion.ts";
import { endOf, lastOfPlay } from "../events/named-things.ts";
import { STANDSTILL_SECONDS } from "../events/play-end.ts";
import type { Recording } from "../events/recording.ts";
import { attempt, pressAfter } from "../pilots/search/attempts.ts";
import { nameOf, type Pressable } from "../pilots/search/controller.ts";
import { measureInputs, recordTrial } from "../pilots/search/measure.ts";
import { findEmptySpot, IDLE_SECONDS, recordPointing, recordSlowPresses } from "../pilots/search/trials.ts";
import { findFirst, findPrelude } from "./preludes.ts";
import type { Stage } from "./stage.ts";
import type { Take, Way, WayOptions } from "./way.ts";

// The ways to give an input that a rule names.

const FAR_BACK_SHARE = 0.45;

function inputTake(recording: Recording, name: string, from: number, until: number): Take {
  const given = recording.inputs.filter((input) => input.name === name && input.at >= from && input.at < until);
  return {
    recording,
    happenings: given.map(({ at, until: letGo }) => ({
      recording,
      from: at + 1,
      at: Math.max(letGo, at + 1),
      things: [],
    })),
  };
}

async function* once(take: () => Promise<Take | undefined>): AsyncGenerator<Take> {
  const made = await take();
  if (made) yield made;
}

async function buttonsFor({ context }: Stage, event: RuleEvent): Promise<Pressable[]> {
  const { trials, idle } = await measureInputs(context);
  const tried = trials.map(({ button }) => button);
  if (event.form === "press KEYS") return event.keys.map((key) => ({ key }));
  if (event.form !== "press any") return [tried.find((button) => "click" in button) ?? { click: findEmptySpot(idle) }];
  const keys = tried.filter((button) => "key" in button);
  return keys.length > 0 ? keys : [{ key: "space" }];
}

/** Presses a button just after another event has happened. A number that is to be put back is first made to rise. */
async function takeAfter(
  stage: Stage,
  after: RuleEvent,
  button: Pressable,
  toRaise?: string,
): Promise<Take | undefined> {
  if (stage.atAGlance) return undefined;
  let found = await findFirst(stage, after);
  const counter = toRaise === undefined ? undefined : stage.cast.numbers.get(toRaise);
  if (found && toRaise !== undefined && counter && !hasChanged(found.attempt.recording, counter, found.at)) {
    const rise = await findPrelude(stage, { form: "N rises", number: toRaise });
    found = (rise && (await findFirst(stage, after, rise))) ?? found;
  }
  if (!found) return undefined;
  const recording = await pressAfter(stage.context, found.attempt, found.at, button);
  return inputTake(recording, nameOf(button), recording.freshFrom, recording.last);
}

/** Gives no input: for as long as the rule allows its effect, where that is longer than the idle recording. */
async function takeWaiting({ context, cast, atAGlance }: Stage, seconds = 0): Promise<Take> {
  const measured = await measureInputs(context);
  let recording = measured.idle;
  if (seconds > IDLE_SECONDS && !atAGlance && !endOf(recording, cast)) {
    const order = { tactic: { do: "wait" }, player: 0, number: 0, seconds: seconds + STANDSTILL_SECONDS } as const;
    ({ recording } = await attempt(context, measured, { ...order, roles: [...cast.roles.values()] }));
  }
  const until = Math.min(recording.last, Math.max(1, lastOfPlay(recording, cast)) + 1);
  return { recording, happenings: [{ recording, from: 1, at: 1, until, things: [] }] };
}

export async function inputWays(
  stage: Stage,
  event: RuleEvent,
  { after, withinSeconds, toRaise }: WayOptions,
): Promise<Way[]> {
  const { context, cast } = stage;
  const { idle, players, weapons, setup } = await measureInputs(context);
  const way = (made: RuleEvent, take: () => Promise<Take | undefined>): Way => ({
    event: made,
    takes: once(take),
    isFixed: true,
  });
  if (event.form === "wait") return [way(event, () => takeWaiting(stage, withinSeconds))];
  if (event.form === "point DIR") {
    const pointing = (record: () => Promise<Recording>): Way =>
      way(event, async () => {
        const recording = await record();
        return inputTake(recording, "pointer", 0, lastOfPlay(recording, cast));
      });
    const towards = UNIT[event.direction];
    const fromMiddle = pointing(() => recordTrial(context, { way: towards }));
    if (stage.atAGlance || !players.some(({ follows }) => follows.x || follows.y)) return [fromMiddle];
    // A game that assumes its window's position on the desktop may already have its player at a wall when the pointer
    // is in the middle. So also try from further back.
    const fromAfar = pointing(() => context.memoize(recordPointing, setup, towards, FAR_BACK_SHARE));
    return [fromMiddle, { ...fromAfar, isUnlikely: true }];
  }
  const buttons = await buttonsFor(stage, event);
  const press = (button: Pressable, first?: Pressable): Way =>
    way("key" in button ? { form: "press KEYS", keys: [button.key], times: event.times } : event, async () => {
      if (after && !isBareInput(after)) return takeAfter(stage, after, button, toRaise);
      const recording = await recordTrial(context, button, first, event.times);
      return inputTake(recording, nameOf(button), first ? 3 : 0, lastOfPlay(recording, cast));
    });
  if (after && isBareInput(after)) {
    const firsts = await buttonsFor(stage, after);
    return buttons.flatMap((button) => firsts.map((first) => press(button, first)));
  }
  // A key may do nothing from the start, where the player faces a wall or already goes that way.
  const others = players.flatMap(({ controls }) => controls.map(({ button }) => button)).slice(0, 8);
  const isRetried = !stage.atAGlance && !after && event.form === "press KEYS";
  const bound = idle.scene(idle.last).controls;
  const isBound = (button: Pressable) =>
    [...bound.pressKeys, ...bound.releaseKeys].some((key) => key === "*" || key === nameOf(button));
  const retries = buttons
    .filter(isBound)
    .flatMap((button) =>
      others.filter((other) => nameOf(other) !== nameOf(button)).map((other) => press(button, other)),
    );
  const isWeapon = (button: Pressable) => weapons.some((weapon) => nameOf(weapon.button) === nameOf(button));
  // A weapon may be slow to load, or start under a shield.
  const otherShots = (stage.atAGlance || after || event.times ? [] : buttons.filter(isWeapon)).flatMap((button) => [
    way(press(button).event, async () => {
      const recording = await context.memoize(recordSlowPresses, setup, button);
      return inputTake(recording, nameOf(button), 0, lastOfPlay(recording, cast));
    }),
    press(button, others[0]),
  ]);
  return [
    ...buttons.map((button) => ({ ...press(button), isUnlikely: "key" in button && !isBound(button) })),
    ...[...otherShots, ...(isRetried ? retries : [])].map((retry) => ({ ...retry, isUnlikely: true })),
  ];
}
