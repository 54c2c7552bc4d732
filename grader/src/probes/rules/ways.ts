import { actorsIn, isBareInput, needsBoard, type RuleEffect, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { widthOf } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { hasChanged, valuesOf } from "../events/counts.ts";
import { findHappenings } from "../events/find-happenings.ts";
import { addsUp, type Happening } from "../events/happening.ts";
import { isMover, UNIT } from "../events/motion.ts";
import { type Cast, endOf, lastOfPlay } from "../events/named-things.ts";
import { STANDSTILL_SECONDS } from "../events/play-end.ts";
import type { Recording, Role } from "../events/recording.ts";
import { attempt, type Prelude, pressAfter } from "../pilots/search/attempts.ts";
import { nameOf, type Pressable } from "../pilots/search/controller.ts";
import { measureInputs, recordTrial } from "../pilots/search/measure.ts";
import { type SearchOptions, search } from "../pilots/search/search.ts";
import { isStaged } from "../pilots/search/shortcut.ts";
import { findEmptySpot, IDLE_SECONDS, recordPointing, recordSlowPresses } from "../pilots/search/trials.ts";
import { hasBoard } from "../play/roles.ts";
import { boardWay } from "./board/ways.ts";
import type { Stage } from "./stage.ts";

/** A recording, and the times that an event happened in it. */
export interface Take {
  recording: Recording;
  happenings: Happening[];
}

/** One way to bring an event about. If any one way has the effect, the rule holds. */
export interface Way {
  /** The event as this way makes it, with the one key that it presses. */
  event: RuleEvent;
  takes: AsyncIterator<Take>;
  /** It is a fixed list of trials, of which all are needed. */
  isFixed?: boolean;
  isOnBoard?: boolean;
  /** It is tried only after the others. */
  isUnlikely?: boolean;
}

export interface WayOptions {
  /** The event counts only once this one has happened. */
  after?: RuleEvent;
  /** The grader may place things to bring the event about. A rule that forbids an effect needs real play instead. */
  mayStage?: boolean;
  /** How long the effect may take. */
  withinSeconds?: number;
  /** The number of other events that would do as well, and that share the search's budget. */
  alternatives?: number;
  /** The effect may come only after the event has happened several times in one game. */
  mayAddUp?: boolean;
  /** A number that must rise before the effect can show. */
  toRaise?: string;
}

const EXPLORING_SECONDS = 10;
const FAR_BACK_SHARE = 0.45;

const asDoubtful = (happening: Happening): Happening => ({ ...happening, doubtful: true });

/** Before there is a cast, all that moves and isn't as wide as the window is taken to matter. */
const MOVERS: Role = {
  key: "movers",
  includes: (thing, { field }) =>
    thing.player === undefined && thing.places.length > 1 && widthOf(thing.actor.extent) < widthOf(field) * 0.6,
};

async function explore(context: CheckContext): Promise<Recording[]> {
  const measured = await measureInputs(context);
  const players = measured.players.map(
    (_, player): Role => ({ key: `player ${player}`, player, includes: (thing) => thing.player === player }),
  );
  const order = {
    tactic: { do: "explore" },
    player: 0,
    roles: [MOVERS, ...players],
    seconds: EXPLORING_SECONDS,
    number: 0,
  } as const;
  const recordings = [measured.idle, ...measured.trials.map(({ recording }) => recording)];
  if (players.length === 0) return recordings;
  let made = await attempt(context, measured, { ...order, roles: [...order.roles] });
  // A player that dies before anything has come tells nothing of what would have.
  for (
    let number = 1;
    number <= 3 && made.endAt !== undefined && !made.recording.thingsOf(MOVERS).some(isMover);
    number++
  ) {
    made = await attempt(context, measured, {
      ...order,
      roles: [...order.roles],
      number,
      backUp: { attempt: made, seconds: number },
    });
  }
  return [...recordings, made.recording];
}

/** The recordings that are made for every rubric: with no input, with each input alone, and of a look around. */
export const firstRecordings = (context: CheckContext): Promise<Recording[]> => context.memoize(explore);

/** The first attempt in which an event clearly happened, and when it did. */
async function findFirst(stage: Stage, event: RuleEvent, prelude?: Prelude): Promise<Prelude | undefined> {
  const { context, cast, onShort } = stage;
  for await (const made of search(context, await measureInputs(context), cast, event, { prelude, onShort })) {
    const found = findHappenings(event, made.recording, cast).filter(({ at }) => at > (prelude?.at ?? -1));
    const [first] = event.times ? nthOf(event, found) : found.filter(addsUp);
    if (first) return { attempt: made, at: first.at };
  }
  return undefined;
}

/** Play that brings an event about, if it can go on from there. A long wait is recorded too coarsely for that. */
async function findPrelude(stage: Stage, event: RuleEvent): Promise<Prelude | undefined> {
  const isCast = actorsIn(event).every((name) => stage.cast.roles.has(name));
  const found = isCast && !isBareInput(event) ? await findFirst(stage, event) : undefined;
  const { setup } = await measureInputs(stage.context);
  const goesOn = found && (found.attempt.endAt ?? Number.POSITIVE_INFINITY) > found.at + 1;
  return goesOn && found.attempt.setup.tempo.sceneMs === setup.tempo.sceneMs ? found : undefined;
}

/** The recordings in which an event of play may be, the cheapest first. New play brings `first` about before it. */
export async function* recordingsFor(
  stage: Stage,
  event: RuleEvent,
  options?: SearchOptions,
  first?: RuleEvent,
): AsyncGenerator<Recording> {
  const { context, cast, atAGlance, isGuess, onShort } = stage;
  const measured = await measureInputs(context);
  const known = await firstRecordings(context);
  // The trials share a seed with the idle recording, so they would only repeat what it shows.
  for (const recording of new Set([measured.idle, known.at(-1) as Recording])) yield recording;
  if (atAGlance || actorsIn(event).some((name) => !cast.roles.has(name))) return;
  const prelude = first && (await findPrelude(stage, first));
  for await (const { recording } of search(context, measured, cast, event, { ...options, prelude, isGuess, onShort }))
    yield recording;
}

/** Those of an event's happenings that come after another event or, where that is a number's value, while it lasts. */
function keepAfter(happenings: Happening[], after: RuleEvent, recording: Recording, cast: Cast): Happening[] {
  const since = nthOf(after, findHappenings(after, recording, cast))[0]?.at ?? recording.last;
  const counter = after.form === "N is AMOUNT" ? cast.numbers.get(after.number) : undefined;
  const stillHolds = (at: number) =>
    !counter || ("amount" in after && valuesOf(recording, counter)[at] === after.amount);
  return happenings.filter(({ from }) => from > since && stillHolds(from - 1));
}

async function* playTakes(stage: Stage, event: RuleEvent, wanted: WayOptions): AsyncGenerator<Take> {
  const { after, toRaise, ...options } = wanted;
  const first = after ?? (toRaise === undefined ? undefined : ({ form: "N rises", number: toRaise } as const));
  for await (const recording of recordingsFor(stage, event, options, first)) {
    const all = findHappenings(event, recording, stage.cast);
    const happenings = after ? keepAfter(all, after, recording, stage.cast) : all;
    yield { recording, happenings: isStaged(recording) ? happenings.map(asDoubtful) : happenings };
  }
}

/**
 * The number that an effect is to put back to where it starts, or to lower although it starts at 0, below which many
 * games won't go. It must rise first, or the effect can't show.
 */
export async function findNumberToRaise({ context, cast }: Stage, parts: RuleEffect[][]): Promise<string | undefined> {
  if (hasBoard(context.rubric)) return undefined;
  const { idle } = await measureInputs(context);
  const startOf = (number: string) => {
    const counter = cast.numbers.get(number);
    return counter && valuesOf(idle, counter).find((value) => value !== undefined);
  };
  return parts.flatMap((part) =>
    part.flatMap((effect) => {
      if (effect.form === "N is AMOUNT") return startOf(effect.number) === effect.amount ? effect.number : [];
      const mustFall = part.length === 1 && "number" in effect && effect.form.startsWith("N falls");
      return mustFall && startOf(effect.number) === 0 ? effect.number : [];
    }),
  )[0];
}

/** For `EVENT 3 times`, the third of the happenings of one game. */
export function nthOf({ times, form }: RuleEvent, happenings: Happening[]): Happening[] {
  if (times === undefined) return happenings;
  const isCounted = (happening: Happening) => addsUp(happening) || form === "A reaches SIDE";
  return happenings.filter(isCounted).slice(times - 1, times);
}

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

async function inputWays(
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

/**
 * An input can't be seen to act on things that only come later, as enemies do. This is the event to wait for before it,
 * if its effects are about such things.
 */
export async function findArrivalToAwait(
  { context, cast }: Stage,
  effects: RuleEffect[],
): Promise<RuleEvent | undefined> {
  const { idle, setup } = await measureInputs(context);
  const names = effects.flatMap((effect) =>
    "actor" in effect && !effect.form.startsWith("A appears") ? effect.actor : [],
  );
  for (const actor of names) {
    const role = cast.roles.get(actor);
    const [first] = role && role.player === undefined ? idle.thingsOf(role) : [];
    if (first && first.first > (setup.firstPressAt ?? 2))
      return { form: isMover(first) ? "A moves" : "A appears", actor };
  }
  return undefined;
}

/** Every way to bring an event about. */
export async function waysTo(stage: Stage, event: RuleEvent, options: WayOptions = {}): Promise<Way[]> {
  const { after } = options;
  const isGrid = (name: string) => stage.context.rubric.actors[name]?.grid !== undefined;
  const isOnBoard = (phrase: RuleEvent) => needsBoard(phrase) || actorsIn(phrase).some(isGrid);
  const isOfWholeGame = hasBoard(stage.context.rubric) && event.form.startsWith("game ") && stage.cast.roles.size === 0;
  if (isOnBoard(event) || isOfWholeGame) return [boardWay(stage.context, event, after)];
  if (isBareInput(event)) return inputWays(stage, event, options);
  return [{ event, takes: playTakes(stage, event, options) }];
}
