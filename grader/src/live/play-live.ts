/**
 * Live play: a person takes the place of the probes. No check judges it, and nothing of it becomes a grade.
 *
 *   person ─► InputQueue ─► a tick ─► driver ─► change ─► person, and the Recorder
 */
import { randomInt } from "node:crypto";
import { requestOf, withLoaded } from "../grading/with-submission.ts";
import { readSubmission } from "../intake/index.ts";
import type { SubmissionSource } from "../intake/submission.ts";
import { PlaymarkError } from "../package/index.ts";
import type { SubmissionContext } from "../probes/submission-context.ts";
import type { Rubric } from "../rubric/rubric.ts";
import { runtimes } from "../runtimes/registry.ts";
import type { Runtime } from "../runtimes/runtime.ts";
import { describeError, isAlive, type Scene } from "../scene/index.ts";
import { LiveGame } from "./live-game.ts";
import type { PlayEnd, PlayOptions } from "./play-options.ts";
import { playInRealTime } from "./real-time.ts";
import { notTheSameMoment, type Route, releasesAfter, routeInRecording } from "./route.ts";
import { findRoute } from "./take-over.ts";

/** How many frames a game is given to show something, before it is handed over as it is. */
const OPENING_FRAMES = 30;
const LONGEST_FRAME_MS = 5000;

const freshSeed = (): number => randomInt(2 ** 32);

function isBlank({ program, actors, shapes, texts }: Scene): boolean {
  return program.state === "running" && actors.length + shapes.length + texts.length === 0;
}

async function openGame(game: LiveGame): Promise<void> {
  await game.send({ op: "start", seed: freshSeed(), keepFiles: false, launch: true });
  for (let frame = 0; frame < OPENING_FRAMES && isBlank(game.scene); frame++) {
    await game.send({ op: "play", steps: [{ do: "run", ms: LONGEST_FRAME_MS, frames: 1 }] });
  }
}

/** From the moment on, random numbers come from a fresh seed, so that play tells nothing more of the grading's. */
async function followRoute(game: LiveGame, route: Route): Promise<void> {
  for (const request of route.requests) await game.send(request);
  if (game.scene.frame !== route.frame) throw notTheSameMoment();
  await game.send({ op: "play", steps: [...releasesAfter(route), { do: "reseed", seed: freshSeed() }] });
}

async function playLoaded(context: SubmissionContext, runtime: Runtime | undefined, options: PlayOptions) {
  const { session, loadErrors } = context;
  if (!session || !runtime) throw new PlaymarkError("usage", "no-runtime", "This assignment has no game to play.");
  const game = new LiveGame(session);
  const { takeOver, resume } = options;
  if (takeOver) await followRoute(game, await findRoute(context, session, takeOver));
  else if (resume) await followRoute(game, routeInRecording(resume.routes, resume.frame));
  else await openGame(game);
  const [loadError] = loadErrors;
  if (loadError && !isAlive(game.scene)) return { message: `The program has an error: ${describeError(loadError)}` };
  return playInRealTime(game, runtime, options);
}

/** Runs a submission in a sandbox for a person to play. Unlike `grade`, it throws what goes wrong. */
export async function playLive(source: SubmissionSource, rubric: Rubric, options: PlayOptions): Promise<PlayEnd> {
  const { sandbox, takeOver, gradedOn } = options;
  const { playCpuSeconds, playSeconds, wallSeconds } = options.limits;
  const limits = { ...options.limits, cpuSeconds: playCpuSeconds, wallSeconds: wallSeconds + playSeconds };
  const submission = await readSubmission(source, limits);
  const loading = { sandbox, limits, seed: takeOver?.seed };
  const rival = gradedOn?.entry;

  // A game that turned out to be written for another version of its language was graded on that one.
  const versions = runtimes.find(({ id }) => id === gradedOn?.id)?.versions;
  const playIfAsGraded = async (context: SubmissionContext, runtime?: Runtime): Promise<PlayEnd | undefined> => {
    const isAsGraded = gradedOn?.version.startsWith(`${runtime?.language} ${context.session?.version}`);
    return isAsGraded ? playLoaded(context, runtime, options) : undefined;
  };
  for (const program of versions ? [undefined, ...versions.programs(requestOf(rubric))] : []) {
    const end = await withLoaded(submission, rubric, loading, playIfAsGraded, { program, rival });
    if (end) return end;
  }
  return withLoaded(submission, rubric, loading, (context, runtime) => playLoaded(context, runtime, options), {
    rival,
  });
}
