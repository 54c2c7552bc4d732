import type { Point } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { norm } from "../../events/motion.ts";
import { findPlayEnd } from "../../events/play-end.ts";
import { showsPopUps } from "../../events/pop-ups.ts";
import { placeAt, type Recording } from "../../events/recording.ts";
import type { Entry } from "../../play/entry.ts";
import { hasBoard, hasShots, wantsPlayer } from "../../play/roles.ts";
import { surveyStart } from "../../play/survey.ts";
import { sum } from "../../statistics.ts";
import type { Pressable, Setup } from "./controller.ts";
import { type ControlTrial, pauses, readWeapon, type Weapon } from "./controls.ts";
import { findPlayers, type Player, retryAfterTurn } from "./players.ts";
import { findLanding, findServe, findShotSpent } from "./serve.ts";
import {
  findLateAnswer,
  findStartAfterIntroduction,
  needsNoGesture,
  withoutGestures,
  withPlayableSeed,
  withTimeToPlay,
} from "./start-of-play.ts";
import { findSlowness, findTempo, hurried } from "./tempo.ts";
import { findEmptySpot, keysToTry, recordIdle, recordPointing, recordPresses, recordSlowPresses } from "./trials.ts";

/** What a game's inputs were measured to do. */
export interface Measured {
  setup: Setup;
  idle: Recording;
  trials: ControlTrial[];
  /** In the order of `setup.players`. */
  players: Player[];
  weapons: Weapon[];
  /** The buttons that move no player: those that fire, serve, or do nothing that was seen. */
  spare: Pressable[];
}

const MOST_SLOW_TRIALS = 3;
async function tryInputs(context: CheckContext, bare: Setup): Promise<Measured> {
  const idle = await context.memoize(recordIdle, bare);
  const ends = [idle.scene(0), idle.scene(idle.last)];
  const tried: Pressable[] = keysToTry(ends).map((key) => ({ key }));
  if (ends.some(({ controls }) => controls.clicks)) tried.push({ click: findEmptySpot(idle) });
  const trials: ControlTrial[] = [];
  for (const button of tried) {
    const trial = { button, recording: await context.memoize(recordPresses, bare, button) };
    if (!pauses(trial, idle)) trials.push(trial);
  }
  const buttons = trials.map(({ button }) => button);
  const players = await findPlayers(context, bare, idle, trials);
  for (const player of players) await retryAfterTurn(context, bare, player, buttons);
  const starts = players.map(({ thing, controls }) => {
    const [stepPx] = controls.flatMap((control) => (control.does === "step" ? norm(control.by) : []));
    return { kind: thing.kind, x: placeAt(thing, 0).x, y: placeAt(thing, 0).y, stepPx };
  });
  for (const recording of [idle, ...trials.map((trial) => trial.recording)]) recording.followPlayers(starts);
  return {
    setup: { ...bare, players: starts },
    idle,
    trials,
    players: players.map(({ controls, follows, drifts }) => ({ controls, follows, drifts })),
    weapons: trials.flatMap((trial) => readWeapon(trial, idle) ?? []),
    spare: buttons.filter((button) => players.every(({ answered }) => !answered.has(button))),
  };
}

/**
 * A weapon may need to load before its first shot, or the player may start right under a shield that stops its shots.
 * That is tried only where the rubric has something come from a player.
 */
async function findHiddenWeapons(context: CheckContext, { setup, idle, spare, players }: Measured): Promise<Weapon[]> {
  const isArmed = players.length > 0 && hasShots(context.rubric);
  const aside = players[0]?.controls[0]?.button;
  const ways = [
    (button: Pressable) => context.memoize(recordSlowPresses, setup, button),
    (button: Pressable) => context.memoize(recordPresses, setup, button, aside, undefined),
  ];
  for (const recordWay of isArmed ? ways : []) {
    for (const button of spare.slice(0, MOST_SLOW_TRIALS)) {
      const weapon = readWeapon({ button, recording: await recordWay(button) }, idle);
      if (weapon) return [weapon];
    }
  }
  return [];
}

async function retryAfterIntroduction(context: CheckContext, measured: Measured): Promise<Measured> {
  const entry = await findStartAfterIntroduction(context, measured);
  if (!entry) return measured;
  const later = await tryInputs(context, { entry, tempo: await context.memoize(findTempo, entry), players: [] });
  return later.players.length > 0 ? later : measured;
}

/** Measures again with the button that serves, if one does. Before that, another may lead from a title to "Get ready". */
async function withServe(context: CheckContext, measured: Measured): Promise<Measured> {
  const tryWith = async (entry: Entry, serve: Pressable): Promise<Measured> => {
    // The screen that waits for the serve may have another frame rate than play has.
    const tempo = await context.memoize(findTempo, entry, serve);
    return tryInputs(context, { entry, tempo, players: [], serve });
  };
  const { entry } = measured.setup;
  const first = findServe(measured.idle, measured.trials);
  if (!first) return measured;
  const served = await tryWith(entry, first);
  const second = findPlayEnd(served.idle, []) ? undefined : findServe(served.idle, served.trials);
  if (!second) return served;
  const later = await tryWith({ ...entry, gestures: [...entry.gestures, first], leadFrames: 0 }, second);
  const stillWaits = findServe(later.idle, later.trials) !== undefined;
  return later.players.length > 0 && !stillWaits ? later : served;
}

const countControls = ({ players }: Measured): number => sum(players.map(({ controls }) => controls.length));

/** Tries every input, and tries again with another start or tempo whenever the results suggest that it would help. */
async function measure(context: CheckContext): Promise<Measured> {
  let { entry } = await surveyStart(context);
  let tempo = await context.memoize(findTempo, entry);
  entry = await withPlayableSeed(context, await withTimeToPlay(context, entry, tempo), tempo);
  let measured = await tryInputs(context, { entry, tempo, players: [] });
  if (measured.players.length === 0 && entry.gestures.some((gesture) => "key" in gesture)) {
    // The last key taken to start the game may really be a control whose effect hides the others. Try without it.
    const sooner = await tryInputs(context, {
      entry: { ...entry, gestures: entry.gestures.slice(0, -1) },
      tempo,
      players: [],
    });
    if (sooner.players.length > 0) [measured, entry] = [sooner, sooner.setup.entry];
  }
  const firstPressAt = findLateAnswer(measured);
  if (firstPressAt !== undefined) {
    const later = await tryInputs(context, { entry, tempo, players: [], firstPressAt });
    if (countControls(later) > countControls(measured)) return later;
  }
  if (measured.players.length === 0 && (await needsNoGesture(context, measured))) {
    entry = withoutGestures(entry);
    tempo = await context.memoize(findTempo, entry);
    measured = await tryInputs(context, { entry, tempo, players: [] });
  }
  if (measured.players.length === 0 && wantsPlayer(context.rubric)) {
    measured = await retryAfterIntroduction(context, measured);
    ({ entry, tempo } = measured.setup);
  }
  if (measured.players.length === 0 && !hasBoard(context.rubric) && showsPopUps(measured.idle))
    return tryInputs(context, { entry, tempo, players: [], hasPopUps: true });
  measured = await withServe(context, measured);
  const { serve } = measured.setup;
  ({ entry, tempo } = measured.setup);
  const settledAt =
    entry.gestures.length > 0 && !serve
      ? (findLanding(measured.idle) ?? findShotSpent(measured.idle, measured.weapons))
      : undefined;
  if (settledAt !== undefined) {
    const leadFrames = entry.leadFrames + (settledAt + 1) * tempo.framesPerScene;
    const settled = await tryInputs(context, { entry: { ...entry, leadFrames }, tempo, players: [] });
    // The game may be lost by then.
    if (settled.players.length >= measured.players.length) [measured, entry] = [settled, settled.setup.entry];
  }
  const slowness = findSlowness(
    [measured.idle, ...measured.trials.map(({ recording }) => recording)],
    measured.weapons,
    tempo,
  );
  if (slowness > 1 && !tempo.isByTime)
    measured = await tryInputs(context, { entry, tempo: hurried(tempo, slowness), players: [], serve });
  return measured.weapons.length > 0 ? measured : { ...measured, weapons: await findHiddenWeapons(context, measured) };
}

/**
 * Measures what each key, the pointer and a click do. It is done once for a submission, whatever the rubric's rules.
 */
export function measureInputs(context: CheckContext): Promise<Measured> {
  return context.memoize(measure);
}

/** A trial that no earlier one covers, such as that of a key which only a rule names. */
export async function recordTrial(
  context: CheckContext,
  input: Pressable | { way: Point },
  first?: Pressable,
  count?: number,
): Promise<Recording> {
  const { setup } = await measureInputs(context);
  const bare = { ...setup, players: [] };
  const recording = await ("way" in input
    ? context.memoize(recordPointing, bare, input.way)
    : first || count
      ? context.memoize(recordPresses, bare, input, first, count)
      : context.memoize(recordPresses, bare, input));
  if (recording.things.every(({ player }) => player === undefined)) recording.followPlayers(setup.players);
  return recording;
}
