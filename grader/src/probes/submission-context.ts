import type { Submission } from "../intake/submission.ts";
import { type Limits, PlaymarkError } from "../package/index.ts";
import type { Rubric } from "../rubric/rubric.ts";
import type { DriverSession, Stop } from "../runtimes/driver-session.ts";
import type { Project } from "../runtimes/runtime.ts";
import type { GameError } from "../scene/index.ts";
import type { CheckContext, PlayOptions } from "./check-context.ts";
import type { Game } from "./game.ts";
import { Playthrough } from "./playthrough.ts";
import { deriveSeed, seededRandom } from "./seeded-random.ts";

/** A game that runs into a limit in this many playthroughs in a row, before any input, isn't started again. */
const HOPELESS_STARTS = 2;

export interface ContextSetup {
  rubric: Rubric;
  submission: Submission;
  project: Project;
  seed: number;
  limits: Limits;
  /** None where the rubric has no runtime. */
  session?: DriverSession;
}

export class SubmissionContext implements CheckContext {
  readonly rubric: Rubric;
  readonly submission: Submission;
  readonly project: Project;
  readonly seed: number;
  readonly limits: Limits;
  readonly playthroughs = new Map<string, Playthrough>();
  readonly session: DriverSession | undefined;
  readonly study = this.memoize;
  private readonly memos = new Map<unknown, Map<string, Promise<unknown>>>();
  private untouchedStops: Stop[] = [];
  private playing = false;

  constructor({ rubric, submission, project, seed, limits, session }: ContextSetup) {
    this.rubric = rubric;
    this.submission = submission;
    this.project = project;
    this.seed = seed;
    this.limits = limits;
    this.session = session;
  }

  get loadErrors(): GameError[] {
    return this.session?.loadErrors ?? [];
  }

  async play<T>(options: PlayOptions, probe: (game: Game) => Promise<T>): Promise<T> {
    const { session } = this;
    if (!session)
      throw new PlaymarkError("rubric", "no-runtime", "A check plays the game, but the rubric has no runtime.");
    if (this.playing) throw new Error(`The playthrough "${options.title}" was started inside another.`);
    const { title, keepFiles = false, launch = true, ownTests } = options;
    const game = new Playthrough({
      id: `playthrough-${this.playthroughs.size + 1}`,
      title,
      session,
      random: seededRandom(deriveSeed(this.seed, `player ${title}`)),
      outputChars: this.limits.outputKb * 1024,
    });
    this.playthroughs.set(game.setup.id, game);
    this.playing = true;
    try {
      const hopeless = launch ? this.untouchedStops[HOPELESS_STARTS - 1] : undefined;
      const stop =
        hopeless ??
        (await session.start({ op: "start", seed: deriveSeed(this.seed, title), keepFiles, launch, ownTests }));
      if (stop) game.stop(stop);
      return await probe(game);
    } finally {
      this.playing = false;
      const { program } = game.scene;
      const stoppedUntouched = program.state === "stopped" && game.inputs.length === 0;
      if (launch) {
        this.untouchedStops = stoppedUntouched ? [...this.untouchedStops, { type: "stop", cause: program.cause }] : [];
      }
    }
  }

  played(): Playthrough[] {
    return [...this.playthroughs.values()];
  }

  async isShortOfCpu(): Promise<boolean> {
    return (await this.session?.isShortOfCpu()) ?? false;
  }

  memoize<Args extends unknown[], T>(
    compute: (context: CheckContext, ...args: Args) => Promise<T>,
    ...args: Args
  ): Promise<T> {
    const results = this.memos.get(compute) ?? new Map<string, Promise<unknown>>();
    this.memos.set(compute, results);
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, compute(this, ...args));
    return results.get(key) as Promise<T>;
  }
}
