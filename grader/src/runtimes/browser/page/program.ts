import type { ProgramState } from "../../../scene/index.ts";
import type { Step } from "../../protocol.ts";
import type { PageMessage, PageSetup } from "../page-link.ts";
import { FRAME_MS } from "./clock.ts";
import { Page } from "./page.ts";
import { SLACK_MS, Timeline } from "./timeline.ts";

const RUNNING: ProgramState = { state: "running" };
const IDLE: ProgramState = { state: "waiting", for: "events", prompt: "" };
/** How deep a chain of promises may be and still run before the next callback. */
const PROMISE_TURNS = 6;
const PROGRESS_EVERY_MS = 100;

const realNow = performance.now.bind(performance);
const realPrompt = window.prompt.bind(window);

/** Runs the game for as long as the host's steps say, in the place of the browser's event loop. */
export class Program {
  readonly page: Page;
  private readonly timeline: Timeline;
  /** Input that waits for the next run. */
  private inputs: Step[] = [];
  private end: ProgramState | undefined;
  /** Where the game has asked to go. This page is then done. */
  private destination: string | undefined;
  private isAbandoned = false;
  private isNew = true;
  private lastFrameMs = -Infinity;
  private progressMs = realNow();

  constructor(
    private readonly setup: PageSetup,
    private readonly send: (message: PageMessage) => void,
  ) {
    this.page = new Page(setup, () => send({ type: "flooded" }));
    this.timeline = new Timeline(setup.carried, this.page.clock, (change, program) =>
      this.page.describe(change, program),
    );
    if (location.protocol === "about:") this.end = { state: "ended" };
  }

  /** Carries out steps, and sends the reply. */
  async play(steps: Step[]): Promise<void> {
    const { timeline } = this;
    timeline.add(steps);
    while (!this.isAbandoned && (timeline.run || timeline.beginRun((step) => this.take(step)))) {
      await this.settle();
      if (this.destination !== undefined) return this.leave(this.destination);
      if (this.end) timeline.endRun(this.end);
      else if (timeline.run) await this.turn(timeline.run);
    }
    if (!this.isAbandoned) this.reply(false);
  }

  close(): void {
    this.end = { state: "ended" };
  }

  goTo(url: string): void {
    this.destination ??= url;
  }

  /** Holds the game still, as a dialog does, and serves the host from here until it answers. */
  ask(prompt: string): string | null {
    const { timeline } = this;
    const waiting: ProgramState = { state: "waiting", for: "dialog", prompt: prompt.slice(0, 2000) };
    let answer: { text: string | null } | undefined;
    const take = (step: Step): void => {
      // A dialog takes all keys and clicks for itself.
      if (step.do === "answer") answer ??= step;
      if (step.do === "random" || step.do === "reseed" || (step.do === "key" && !step.down)) this.take(step);
    };
    while (!answer && !this.isAbandoned) {
      timeline.endRun(waiting);
      while (!this.isAbandoned && !timeline.beginRun(take)) {
        this.reply(true);
        const steps = realPrompt();
        if (steps === null) this.isAbandoned = true;
        else timeline.add(JSON.parse(steps));
      }
    }
    if (!answer) throw new Error("The playthrough is over.");
    return answer.text;
  }

  private take(step: Step): void {
    if (step.do === "random") this.page.randomness.scripted.push(...step.values);
    else if (step.do === "reseed") this.page.randomness.reseed(step.seed);
    else this.inputs.push(step);
  }

  /** Lets promises run, and waits for all that is loading. */
  private async settle(): Promise<void> {
    const { page } = this;
    for (let turn = 0; turn < PROMISE_TURNS; turn += 1) await undefined;
    page.catchUp();
    if (page.loading.isBusy) {
      await page.finishLoading();
      page.catchUp();
    }
    if (!this.isNew) return;
    this.isNew = false;
    page.input.focusAtStart();
    const { pressKeys, releaseKeys, clicks } = page.input.controls();
    if (pressKeys.length + releaseKeys.length === 0 && !clicks) this.crashIfLifeless();
  }

  /** A page survives an error. But where that leaves nothing to move the game on, the game has crashed. */
  private crashIfLifeless(): void {
    const error = this.page.journal.lastError;
    if (error && this.page.clock.nextDueMs() === undefined) this.end = { state: "crashed", error };
  }

  /** Does the next thing that is due in a run: an input, a key's repeat, or a frame. */
  private async turn({ endMs, untilWaiting }: NonNullable<Timeline["run"]>): Promise<void> {
    const { page, timeline } = this;
    const { clock, input, animations } = page;
    const step = this.inputs.shift();
    if (step) return page.give(step);
    const timerMs = clock.nextDueMs();
    const state = timerMs === undefined && !animations.isRunning ? IDLE : RUNNING;
    if (state === IDLE && untilWaiting) return timeline.endRun(IDLE);
    const screenMs = animations.isRunning ? clock.nowMs + clock.untilNextFrameMs() : Infinity;
    const frameMs = state === IDLE ? clock.nowMs + FRAME_MS : Math.min(timerMs ?? Infinity, screenMs);
    const repeatMs = input.repeatDueMs ?? Infinity;
    if (repeatMs <= Math.min(frameMs, endMs)) {
      page.advanceTo(repeatMs);
      return input.repeatKey();
    }
    page.advanceTo(Math.min(frameMs, endMs));
    if (frameMs > endMs + SLACK_MS) return timeline.endRun(state);
    await this.runTimers();
    const isTooSoon = clock.nowMs - this.lastFrameMs < clock.shortestFrameMs() - SLACK_MS;
    if (isTooSoon) return;
    this.noteFrame();
    if (this.destination === undefined && !this.end) timeline.frame(state);
  }

  private async runTimers(): Promise<void> {
    const { clock, journal, canvases } = this.page;
    canvases.beginFrame();
    clock.nowMs += SLACK_MS / 2;
    for (const callback of clock.due()) {
      if (this.end || this.destination !== undefined || this.isAbandoned) return;
      try {
        callback();
      } catch (error) {
        journal.noteError(error);
        this.crashIfLifeless();
      }
      await this.settle();
    }
  }

  private noteFrame(): void {
    this.lastFrameMs = this.page.clock.nowMs;
    this.page.journal.noteFrame();
    if (realNow() - this.progressMs < PROGRESS_EVERY_MS) return;
    this.progressMs = realNow();
    this.send({ type: "progress" });
  }

  private reply(opensPrompt: boolean): void {
    const gaps = [...this.page.journal.gaps];
    this.send({
      type: "played",
      runs: this.timeline.takeRuns(),
      gaps,
      storage: this.setup.carried.storage,
      opensPrompt,
    });
  }

  private leave(url: string): void {
    const { clock, randomness, slots, journal } = this.page;
    // Loading takes a moment, so a page that reloads itself at once still lets time pass.
    clock.nowMs = Math.min(clock.nowMs + FRAME_MS, this.timeline.run?.endMs ?? Infinity);
    if (clock.nowMs >= (this.timeline.run?.endMs ?? Infinity)) this.timeline.endRun(RUNNING);
    const carried = {
      ...this.timeline.carry(),
      nowMs: clock.nowMs,
      randomState: randomness.state,
      storage: this.setup.carried.storage,
      shownIds: slots.shownIds,
      nextId: slots.nextId,
    };
    this.isAbandoned = true;
    this.send({ type: "navigate", url, gaps: [...journal.gaps], carried });
  }
}
