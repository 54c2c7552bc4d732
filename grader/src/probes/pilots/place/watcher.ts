import { contains, distance, grow, isAlive } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { isSameMotion, type Move, ROUNDING_PX } from "../../play/turns/move.ts";
import { hasJumped, type Players, playInTurns, type Stepper } from "../../play/turns/players.ts";
import { anyoneMoved } from "../../play/turns/presses.ts";
import type { Turn, TurnPlan, TurnSession } from "../../play/turns/turn-session.ts";
import { possibleFields } from "../../sight/field.ts";
import { canStage, hasAllActors, keyCycle, obeyed, stageApart } from "./staging.ts";

export interface Sample {
  turn: Turn;
  motion: Move;
}

/** Collects a wandering actor's turns, away from edges and the player. */
export interface Watcher {
  /**
   * Samples turns with the game's own random numbers until `isSettled` holds. Apart from jumps, no turn is dropped for
   * what the actor did in it, so the sample is unbiased.
   */
  until(isSettled: (samples: Sample[]) => boolean): Promise<Sample[]>;
  /** One turn for each point of a lattice of random draws. Undefined unless those draws alone decide the move. */
  onEvenDraws(): Promise<Sample[] | undefined>;
}

const [BATCH_TURNS, STAGE_EVERY_TURNS, MAX_PLAYTHROUGHS] = [96, 6, 40];
const CLEAR_OF_PLAYER = 90;
/** A game that makes a turtle in each turn gets slower with each, so it is started afresh. */
const CROWDED_ACTORS = 80;
/** 89 evenly spaced values for each of a turn's first three draws, ordered so that any two draws pair up evenly. */
const LATTICE = { points: 89, strides: [16, 79, 44] };
/** This many points are played twice. A game that uses unscripted random numbers is unlikely to repeat them all. */
const REPEATS = 24;
const MAX_SCRIPTED_BATCHES = 8;

const drawsAt = (point: number): number[] =>
  LATTICE.strides.map((stride) => (((point * stride) % LATTICE.points) + 0.5) / LATTICE.points);

export async function watcherOf(context: CheckContext, players: Players, piece: Stepper): Promise<Watcher> {
  const stage = (await canStage(context)) ? stageApart(context, players) : undefined;
  const [field] = possibleFields(context.rubric, players.presses.session.opening);
  const keys = stage ? keyCycle(players) : [players.rest.key];
  const planAt = (at: number, isFirstBatch: boolean): TurnPlan => ({
    key: keys[at % keys.length] as string,
    stage: at % STAGE_EVERY_TURNS === 0 ? stage : undefined,
    // Later batches record only the actors. The first is recorded in full for the replay, as are all batches of a game
    // that runs by frames, since its texts affect the frame count.
    actorsOnly: !isFirstBatch && players.presses.session.setup.rhythm.kind === "waits",
  });
  const isClear = (turn: Turn): boolean =>
    stage !== undefined ||
    (contains(grow(field, -piece.reach - ROUNDING_PX), turn.before(piece.index)) &&
      (!players.player || distance(turn.before(piece.index), turn.before(players.player.index)) > CLEAR_OF_PLAYER));
  const sampleOf = (turn: Turn): Sample | undefined =>
    anyoneMoved(turn) && obeyed(players, turn) && isClear(turn) && !hasJumped(piece, turn)
      ? { turn, motion: turn.motion(piece.index) }
      : undefined;

  /**
   * Plays batch after batch, in as many playthroughs as it takes. `playBatch` tells whether its playthrough is still of
   * use.
   */
  async function watch(
    title: string,
    isDone: () => boolean,
    playBatch: (session: TurnSession, isFirst: boolean) => Promise<boolean>,
  ): Promise<void> {
    for (let run = 1; run <= MAX_PLAYTHROUGHS && !isDone(); run++) {
      const last = await playInTurns(context, `${title} (${run})`, async (session) => {
        for (let goesOn = hasAllActors(players, session), isFirst = true; goesOn && !isDone(); isFirst = false) {
          const isOfUse = await playBatch(session, isFirst);
          const { scene } = session.game;
          goesOn = isOfUse && isAlive(scene) && scene.actors.length < CROWDED_ACTORS;
        }
        return session.game.scene;
      });
      if (last.program.state === "stopped") break;
    }
  }

  async function until(isSettled: (samples: Sample[]) => boolean): Promise<Sample[]> {
    const samples: Sample[] = [];
    await watch(
      `Watching ${piece.title}`,
      () => isSettled(samples),
      async (session, isFirst) => {
        const turns = await session.playAll(Array.from({ length: BATCH_TURNS }, (_, at) => planAt(at, isFirst)));
        const usable = turns.flatMap((turn) => sampleOf(turn) ?? []);
        samples.push(...usable);
        return usable.length > BATCH_TURNS / 4;
      },
    );
    return samples;
  }

  async function onEvenDraws(): Promise<Sample[] | undefined> {
    const seen = new Map<number, Sample>();
    let waiting = Array.from({ length: LATTICE.points + REPEATS }, (_, point) => point);
    let batches = 0;
    const isDone = () => waiting.length === 0 || batches >= MAX_SCRIPTED_BATCHES;
    await watch(`Watching ${piece.title} on scripted random numbers`, isDone, async (session, isFirst) => {
      batches++;
      const points = waiting;
      const turns = await session.playAll(
        points.map((point, at) => ({ ...planAt(at, isFirst), random: drawsAt(point) })),
      );
      for (const [at, turn] of turns.entries()) {
        const sample = sampleOf(turn);
        if (sample) seen.set(points[at] as number, sample);
      }
      waiting = points.filter((point) => !seen.has(point));
      return waiting.length < points.length;
    });
    if (waiting.length > 0) return undefined;
    const motionAt = (point: number) => (seen.get(point) as Sample).motion;
    const repeats = [...seen.keys()].filter((point) => point >= LATTICE.points);
    if (!repeats.every((point) => isSameMotion(motionAt(point), motionAt(point - LATTICE.points)))) return undefined;
    return [...seen].flatMap(([point, sample]) => (point < LATTICE.points ? sample : []));
  }

  return { until, onEvenDraws };
}
