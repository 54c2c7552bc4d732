import type { Step } from "../../../runtimes/protocol.ts";
import type { Point } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { canPlayOn } from "../../events/game-end.ts";
import { popUpFinder } from "../../events/pop-ups.ts";
import { type GivenInput, type PlayerStart, Recording, type Thing } from "../../events/recording.ts";
import type { Game } from "../../game.ts";
import { type Entry, enter } from "../../play/entry.ts";

/** How often a game is observed. The values come from what the game does, so a busy machine doesn't change them. */
export interface Tempo {
  framesPerScene: number;
  /** The usual game time from one scene to the next. */
  sceneMs: number;
  /** The game time that counts as a second. It differs from 1000 for a game whose pace relied on its author's CPU. */
  secondMs: number;
  /** The game draws too seldom for input to wait for a frame, so a scene is `sceneMs` of game time, not some frames. */
  isByTime?: boolean;
}

/** All that is needed to begin a recording. */
export interface Setup {
  entry: Entry;
  tempo: Tempo;
  players: PlayerStart[];
  /** An input without which play doesn't begin, such as a serve. */
  serve?: Pressable;
  /** The game's things pop up in fixed tiles instead of moving about. */
  hasPopUps?: boolean;
  /** The moment of a trial's first press, for a game that ignores input at its very start. */
  firstPressAt?: number;
}

/** A key, or a button with the pointer at a place. */
export type Pressable = { key: string } | { click: Point; isRight?: boolean };

export const nameOf = (button: Pressable): string => ("key" in button ? button.key : "click");

function stepOf(button: Pressable, down: boolean): Step {
  if ("key" in button) return { do: "key", key: button.key, down };
  return { do: "button", button: button.isRight ? "right" : "left", down };
}

const LONGEST_FRAME_MS = 5000;

/** The inputs and the waits of a recording, from which it can be played again. `ends` names the input that a step lets go of. */
export type Script = ({ scenes: number } | { step: Step; input?: Pick<GivenInput, "name">; ends?: string })[];

/** Gives input to one playthrough, and records what follows. Inputs and waits go out together at each `run`. */
export class Controller {
  readonly script: Script = [];
  private sent = 0;
  /** The moment that the recording will have come to after the next `run`. */
  private due = 0;

  constructor(
    private readonly game: Game,
    readonly recording: Recording,
    readonly tempo: Tempo,
  ) {}

  get now(): number {
    return this.recording.last;
  }

  get canPlay(): boolean {
    return canPlayOn(this.game.scene);
  }

  /** Seeded numbers from 0 up to 1. */
  random(): number {
    return this.game.random();
  }

  /** The number of scenes in so many seconds. */
  scenesIn(seconds: number, least = 1): number {
    return Math.max(least, Math.round((seconds * this.tempo.secondMs) / this.tempo.sceneMs));
  }

  point(to: Point): void {
    this.append({ step: { do: "pointer", x: to.x, y: to.y }, input: { name: "pointer" } });
  }

  down(button: Pressable, target?: Thing): void {
    this.append({ step: stepOf(button, true), input: { name: nameOf(button) } });
    if (target && "click" in button) {
      (this.recording.inputs.at(-1) as GivenInput).target = { thing: target, spot: button.click };
    }
  }

  up(button: Pressable): void {
    this.append({ step: stepOf(button, false), ends: nameOf(button) });
  }

  /** Holds a button for some scenes. The pointer arrives a scene before it clicks. */
  press(button: Pressable, scenes: number, target?: Thing): void {
    if ("click" in button) {
      this.point(button.click);
      this.wait(1);
    }
    this.down(button, target);
    this.wait(scenes);
    this.up(button);
  }

  wait(scenes: number): void {
    if (scenes > 0) this.append({ scenes });
  }

  append(entry: Script[number]): void {
    this.script.push(entry);
    if ("scenes" in entry) this.due += entry.scenes;
    else if (entry.input) this.recording.inputs.push({ ...entry.input, at: this.due, until: this.due });
    else if (entry.ends) {
      const pressed = this.recording.inputs.findLast(({ name }) => name === entry.ends);
      if (pressed) pressed.until = this.due;
    }
  }

  /** Waits for some scenes, and sends all that is pending. */
  async run(scenes: number): Promise<void> {
    this.wait(scenes);
    const steps = this.script
      .slice(this.sent)
      .flatMap((entry) => ("step" in entry ? entry.step : this.runSteps(entry.scenes)));
    this.sent = this.script.length;
    for (const scene of (await this.game.perform(steps)).flat()) {
      if (scene !== this.recording.scene(this.now)) this.recording.add(scene);
    }
    this.due = this.now;
  }

  /** Runs until so long after a moment, however long the game's frames turn out to be. */
  async runUntil(at: number, seconds: number): Promise<void> {
    for (let least = 1; this.canPlay && this.recording.seconds(at, this.now) < seconds; least *= 2) {
      await this.run(this.scenesIn(seconds - this.recording.seconds(at, this.now), least));
    }
  }

  private runSteps(scenes: number): Step[] {
    const { framesPerScene, isByTime, sceneMs } = this.tempo;
    if (isByTime) return Array(scenes).fill({ do: "run", ms: sceneMs });
    if (framesPerScene === 1) return [{ do: "run", ms: scenes * LONGEST_FRAME_MS, frames: scenes, eachFrame: true }];
    return Array(scenes).fill({ do: "run", ms: framesPerScene * LONGEST_FRAME_MS, frames: framesPerScene });
  }
}

/** Records one playthrough from the start of play. Those with the same title have the same seed. */
export function record(
  context: CheckContext,
  { entry, tempo, players, serve, hasPopUps }: Setup,
  title: string,
  play: (controller: Controller) => Promise<void>,
): Promise<Controller> {
  return context.play({ title }, async (game) => {
    await enter(game, entry);
    if (serve) {
      const server = new Controller(game, new Recording(game, game.scene), tempo);
      server.press(serve, 2);
      await server.run(1);
    }
    const recording = new Recording(game, game.scene, tempo.secondMs, hasPopUps ? popUpFinder() : undefined);
    recording.followPlayers(players);
    const controller = new Controller(game, recording, tempo);
    await play(controller);
    return controller;
  });
}
