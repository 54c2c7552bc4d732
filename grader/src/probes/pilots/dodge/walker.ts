import type { Step } from "../../../runtimes/protocol.ts";
import type { Actor, Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { canPlayOn } from "../../events/game-end.ts";
import type { Game } from "../../game.ts";
import { type Course, findCourse, type Gait, trackPlayer } from "../../play/course.ts";
import { enter } from "../../play/entry.ts";
import { keyDown, keyUp } from "../../play/opening.ts";
import type { Piece } from "../../play/pieces.ts";
import { findTraffic, type LoopRhythm } from "../../play/traffic.ts";
import type { Axes, AxisPoint } from "../../sight/axes.ts";
import { type Body, gapTo } from "../../sight/bodies.ts";
import { findVelocity, type Pass, SwarmTracker } from "../../sight/swarm-tracker.ts";
import type { Track } from "../../sight/track.ts";
import { clamp, minBy } from "../../statistics.ts";

export interface Mover {
  pass: Pass;
  body: Body;
  /** Pixels across in one beat. */
  velocity: number;
}

/** The nearest body at one moment. */
export interface NearestBody {
  scene: Scene;
  player: Actor;
  body: Body;
  /** From the player's middle to the body's box, allowing for a move that was never drawn. */
  gap: number;
}

/** A beat is cut off after this long, so that a message shown during a long pause isn't missed. */
const LONGEST_BEAT_MS = 500;
/** About how often a held key repeats. It sets the length of a beat where the game's loop gives no usable rhythm. */
const KEY_REPEAT_MS = 50;
const [VAIN_STEPS, VAIN_MS] = [8, 1200];

function framesPerBeat(gait: Gait, tempo: LoopRhythm | undefined): number {
  const busy = gait.by === "tap" && gait.busyFrames > 0 ? gait.busyFrames + gait.lagFrames : 1;
  if (!tempo) return Math.max(2, busy);
  const { turnFrames, turnMs, turnPx } = tempo;
  if (turnFrames > 4) return Math.max(busy, clamp(Math.ceil((KEY_REPEAT_MS * turnFrames) / turnMs), 3, 30));
  return Math.max(busy, turnFrames * clamp(Math.floor(Math.min(4 / turnPx, KEY_REPEAT_MS / turnMs)), 1, 50));
}

/** Plays one beat at a time: a step toward the far side or none, then a look at the player and the swarm. */
export class Walker {
  readonly axes: Axes;
  readonly tracker: SwarmTracker;
  /** Where the player stands when play begins. */
  readonly home: AxisPoint;
  readonly beatFrames: number;
  /** How far a step goes. */
  readonly stepPx: number;
  /** Steps that were asked for and don't show yet, oldest first. */
  readonly pending: boolean[];
  readonly approaches: (NearestBody & { beat: number })[] = [];
  /** Undefined while the player is hidden or gone. */
  player: Actor | undefined;
  /** Where the player was last seen. */
  spot: AxisPoint;
  movers: Mover[] = [];
  beats = 0;
  /** How many steps in a row didn't move the player. `lastStepMs` is when the first of them was tried. */
  private vainSteps = 0;
  private lastStepMs = 0;
  private readonly track: Track;
  /** How long the swarm may seem to stand while play goes on. */
  private readonly slackBeats: number;
  private holding = false;
  private motionBeat = 0;

  constructor(
    readonly game: Game,
    course: Course,
    readonly gait: Gait,
    readonly tempo: LoopRhythm | undefined,
  ) {
    const piece = course.player as Piece;
    this.axes = course.axes;
    this.tracker = new SwarmTracker(course.axes);
    this.track = trackPlayer(piece, course.survey, game.scene);
    this.home = course.axes.spot(piece.actor);
    this.spot = this.home;
    this.beatFrames = framesPerBeat(gait, tempo);
    const turnFrames = tempo?.turnFrames ?? 1;
    this.slackBeats = turnFrames > this.beatFrames ? Math.ceil((turnFrames * 4) / this.beatFrames) : 1;
    this.stepPx = gait.by === "itself" ? 10 : gait.px * (gait.by === "hold" ? this.beatFrames : 1);
    const lagBeats = gait.by === "itself" ? 0 : Math.ceil(gait.lagFrames / this.beatFrames) - 1;
    this.pending = Array(clamp(lagBeats, 0, 3)).fill(false);
    this.look();
  }

  get scene(): Scene {
    return this.game.scene;
  }

  /** The swarm has moved within the last turn or two of the game's loop. */
  get flowing(): boolean {
    return this.tracker.lastMotion !== undefined && this.beats - this.motionBeat <= this.slackBeats;
  }

  /** Play isn't going on: the program is over or asks something, the player is gone, or the swarm has stopped short. */
  get halted(): boolean {
    if (!canPlayOn(this.scene) || !this.player) return true;
    if (this.flowing) return false;
    if (this.tempo && this.scene.program.state === "waiting") return true;
    return this.movers.some(({ body }) => this.axes.shows(body, -body.half.across));
  }

  /** The key has stopped taking the player anywhere, for longer than a game makes one wait between steps. */
  get stuck(): boolean {
    return this.vainSteps >= VAIN_STEPS && this.scene.timeMs - this.lastStepMs >= VAIN_MS;
  }

  /** The nearest that any body came in the last few beats. */
  findApproach(beats: number): NearestBody | undefined {
    const recent = this.approaches.slice(-beats).filter(({ beat }) => beat >= this.beats - beats - this.slackBeats);
    return minBy(recent.reverse(), ({ gap }) => gap);
  }

  async beat(go: boolean): Promise<void> {
    const { along } = this.spot;
    await this.game.perform([
      ...this.keysFor(go),
      { do: "run", ms: Math.max(LONGEST_BEAT_MS, 2 * (this.tempo?.turnMs ?? 0)), frames: this.beatFrames },
    ]);
    this.pending.push(go);
    this.beats++;
    this.look();
    const stepped = this.pending.shift();
    if (this.spot.along !== along) this.vainSteps = 0;
    else if (stepped && this.vainSteps++ === 0) this.lastStepMs = this.scene.timeMs;
  }

  /** Stands still until `done` holds, for at most `maxMs` of game time. Returns whether it held. */
  async stand(maxMs: number, done: () => boolean = () => false): Promise<boolean> {
    const { timeMs, frame } = this.scene;
    while (!done()) {
      const { scene } = this;
      const spent = scene.timeMs - timeMs >= maxMs || scene.frame - frame > maxMs / 5;
      if (spent || !canPlayOn(scene)) return false;
      await this.beat(false);
      if (scene.program.state === "waiting" && this.scene.program.state === "waiting" && !this.flowing) return done();
    }
    return true;
  }

  private keysFor(go: boolean): Step[] {
    if (this.gait.by === "itself") return [];
    const { key } = this.gait.effect;
    if (this.gait.by === "tap") return go ? [keyDown(key), keyUp(key)] : [];
    if (go === this.holding) return [];
    this.holding = go;
    return [go ? keyDown(key) : keyUp(key)];
  }

  private look(): void {
    const { scene, tracker } = this;
    this.track.see(scene);
    this.player = this.track.shown;
    if (this.player) this.spot = this.axes.spot(this.player);
    tracker.see(scene, this.player?.id);
    if (tracker.lastMotion === scene) this.motionBeat = this.beats;
    this.movers = tracker.driving
      .filter((pass) => !tracker.isGone(pass))
      .map((pass) => {
        const perFrame = findVelocity(pass) ?? pass.step / Math.max(this.beatFrames, this.tempo?.turnFrames ?? 1);
        return { pass, body: pass.body, velocity: perFrame * this.beatFrames };
      });
    if (!this.player || !this.flowing) return;
    const ahead = { ...this.spot, along: this.spot.along + (this.pending.includes(true) ? this.stepPx : 0) };
    const gapOf = ({ body, velocity }: Mover) => Math.min(gapTo(body, this.spot), gapTo(body, ahead, velocity));
    const nearest = minBy(this.movers, gapOf);
    if (nearest)
      this.approaches.push({ beat: this.beats, scene, player: this.player, body: nearest.body, gap: gapOf(nearest) });
  }
}

/** Starts a playthrough, gets past its opening screens and runs `probe`. The course's `gait` must be known. */
export async function walk<T>(context: CheckContext, title: string, probe: (walker: Walker) => Promise<T>): Promise<T> {
  const course = await findCourse(context);
  const { tempo } = await findTraffic(context);
  return context.play({ title }, async (game) => {
    await enter(game, course.survey.entry);
    return probe(new Walker(game, course, course.gait as Gait, tempo));
  });
}
