import type { Evidence, Mark, ReplayInput } from "../report/report.ts";
import type { DriverSession, Stop } from "../runtimes/driver-session.ts";
import type { Button, Step } from "../runtimes/protocol.ts";
import type { Abilities } from "../runtimes/runtime.ts";
import { type GameError, isAlive, type Point, type Scene, type SceneChange } from "../scene/index.ts";
import type { Game } from "./game.ts";
import { PaintRecord } from "./paint-record.ts";
import { replayInputsOf } from "./replay-inputs.ts";
import { Tracker } from "./sight/tracker/tracker.ts";

/** Long enough for the slowest real game's frame; `frames` ends a run sooner. */
const LONGEST_FRAME_MS = 5000;
const ONE_FRAME: Step = { do: "run", ms: LONGEST_FRAME_MS, frames: 1 };
const DRAG_FRAMES = 5;
const MAX_ERRORS = 50;
/** Bounds the grader's own memory against a game that makes things without end: a count of list slots over all scenes. */
const MAX_SCENE_SLOTS = 20_000_000;
const SLOTS_PER_NEW_ITEM = 40;

export interface PlaythroughSetup {
  id: string;
  title: string;
  session: DriverSession;
  random: () => number;
  outputChars: number;
}

/** A `Game` over a driver session, which keeps what it saw and did for the replay. */
export class Playthrough implements Game {
  readonly scenes: Scene[] = [];
  readonly paint = new PaintRecord();
  readonly errors: GameError[] = [];
  readonly inputs: ReplayInput[] = [];
  readonly random: () => number;
  output = "";
  private readonly tracker = new Tracker();
  private queued: Step[] = [];
  private slots = 0;

  constructor(readonly setup: PlaythroughSetup) {
    this.random = setup.random;
    this.see({ timeMs: 0, frame: 0 });
  }

  get abilities(): Abilities {
    return this.setup.session.setup.abilities;
  }

  get scene(): Scene {
    return this.scenes.at(-1) as Scene;
  }

  queue(...steps: Step[]): void {
    this.queued.push(...steps);
  }

  async perform(given: Step[]): Promise<Scene[][]> {
    const steps = this.possible([...this.queued, ...given]);
    this.queued = [];
    const runs = await this.send(steps);
    const seen: Scene[][] = [];
    for (const step of steps) {
      if (step.do !== "run") {
        if (isAlive(this.scene)) this.inputs.push(...replayInputsOf(step, this.scenes.length));
        continue;
      }
      const first = this.scenes.length;
      for (const change of runs[seen.length] ?? []) if (isAlive(this.scene)) this.take(change);
      seen.push(this.scenes.length > first ? this.scenes.slice(first) : [this.scene]);
    }
    return seen;
  }

  async wait(ms: number): Promise<Scene[]> {
    return (await this.perform([{ do: "run", ms, eachFrame: true }])).flat();
  }

  async frames(count: number): Promise<Scene[]> {
    return (await this.perform([{ do: "run", ms: count * LONGEST_FRAME_MS, frames: count, eachFrame: true }])).flat();
  }

  async settle(maxMs = 30_000): Promise<Scene> {
    await this.perform([{ do: "run", ms: maxMs, untilWaiting: true }]);
    return this.scene;
  }

  async press(key: string): Promise<Scene> {
    const { program } = this.scene;
    if (program.state === "waiting" && program.for !== "events") return this.answer(key);
    return this.frameAfterEach({ do: "key", key, down: true }, { do: "key", key, down: false });
  }

  point({ x, y }: Point): Promise<Scene> {
    return this.frameAfterEach({ do: "pointer", x, y });
  }

  pressButton(button: Button = "left"): Promise<Scene> {
    return this.frameAfterEach({ do: "button", button, down: true });
  }

  releaseButton(button: Button = "left"): Promise<Scene> {
    return this.frameAfterEach({ do: "button", button, down: false });
  }

  click(at: Point, button: Button = "left"): Promise<Scene> {
    this.arriveAt(at);
    return this.frameAfterEach({ do: "button", button, down: true }, { do: "button", button, down: false });
  }

  drag(from: Point, to: Point): Promise<Scene> {
    const way = Array.from({ length: DRAG_FRAMES }, (_, index): Step => {
      const share = (index + 1) / DRAG_FRAMES;
      return { do: "pointer", x: from.x + (to.x - from.x) * share, y: from.y + (to.y - from.y) * share };
    });
    this.arriveAt(from);
    const button = "left";
    return this.frameAfterEach({ do: "button", button, down: true }, ...way, { do: "button", button, down: false });
  }

  type(text: string): Promise<Scene> {
    return this.frameAfterEach(...Array.from(text, (character): Step => ({ do: "type", text: character })));
  }

  async answer(text: string | null): Promise<Scene> {
    this.queue({ do: "answer", text });
    await this.frames(1);
    return this.scene;
  }

  async calls(calls: unknown[]): Promise<unknown[]> {
    if (!this.abilities.calls) {
      this.setup.session.addGap("A check calls the game's own methods, which the grader can't do in this runtime.");
      return [];
    }
    if (this.queued.length > 0) await this.perform([]);
    if (this.scene.program.state === "stopped") return [];
    const reply = await this.setup.session.ask("called", { op: "calls", calls });
    if (reply.type === "called") return reply.results;
    this.stop(reply);
    return [];
  }

  seeAsOne(groups: readonly number[][]): void {
    this.tracker.seeAsOne(groups);
  }

  moment(scene: Scene, marks?: Mark[]): Evidence {
    return { replay: this.setup.id, frame: scene.index, ...(marks?.length ? { marks } : {}) };
  }

  stop(stop: Stop): void {
    this.take(this.stopChange(stop));
  }

  private possible(steps: Step[]): Step[] {
    if (this.abilities.stages || !steps.some((step) => step.do === "stage")) return steps;
    this.setup.session.addGap("A check wanted to put an actor elsewhere, which the grader can't do in this runtime.");
    return steps.filter((step) => step.do !== "stage");
  }

  /** A game that follows the pointer gets a frame in which to see it arrive, as it would from a hand. */
  private arriveAt({ x, y }: Point): void {
    this.queue({ do: "pointer", x, y });
    if (this.scene.controls.pointer) this.queue(ONE_FRAME);
  }

  private async frameAfterEach(...inputs: Step[]): Promise<Scene> {
    await this.perform(inputs.flatMap((input) => [input, ONE_FRAME]));
    return this.scene;
  }

  private stopChange({ cause }: Stop): SceneChange {
    const { timeMs, frame } = this.scene;
    return { timeMs, frame, program: { state: "stopped", cause, error: { message: "" } } };
  }

  private async send(steps: Step[]): Promise<SceneChange[][]> {
    if (!isAlive(this.scene)) return [];
    const { session } = this.setup;
    const reply = await session.ask("played", { op: "play", steps: steps.map((step) => this.forDriver(step)) });
    const asked = steps.filter((step) => step.do === "run").length;
    if (reply.type === "played" && reply.runs.length === asked) return reply.runs;
    const stop = reply.type === "stop" ? reply : await session.distrust();
    if (asked === 0) this.stop(stop);
    return [[this.stopChange(stop)]];
  }

  private forDriver(step: Step): Step {
    return step.do === "stage" ? { ...step, actor: this.tracker.stage(step.actor) } : step;
  }

  private see(change: SceneChange): Scene {
    this.paint.add(change);
    this.scenes.push(this.tracker.see(change));
    return this.scene;
  }

  private take(change: SceneChange): void {
    const before = this.scene;
    const { program } = change;
    // The grader writes the message for a stopped game, so that it names the limit and the game can't forge it.
    const worded = program?.state === "stopped" && {
      program: { ...program, error: { ...program.error, message: this.setup.session.explain(program.cause) } },
    };
    const scene = this.see(worded ? { ...change, ...worded } : change);
    if (this.output.length < this.setup.outputChars) {
      this.output = (this.output + scene.output).slice(0, this.setup.outputChars);
    }
    if (this.errors.length < MAX_ERRORS) this.errors.push(...scene.errors);
    for (const list of ["actors", "texts", "shapes"] as const) {
      if (scene[list] !== before[list]) this.slots += scene[list].length;
    }
    this.slots += (change.set?.length ?? 0) * SLOTS_PER_NEW_ITEM + (change.move?.length ?? 0) * 4;
    if (this.slots > MAX_SCENE_SLOTS && isAlive(scene)) {
      this.setup.session.gaps.add("The game put more on the screen than the grader can follow.");
      this.stop({ type: "stop", cause: "memory" });
    }
  }
}
