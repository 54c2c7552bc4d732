import { type Actor, headingTowards, type Point, type Scene, turnBetween } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn, outlastsPause, readEnding } from "../events/game-end.ts";
import type { Game } from "../game.ts";
import { along, isSameWay } from "../sight/space.ts";
import { type Track, trackThrough } from "../sight/track.ts";
import { minBy } from "../statistics.ts";
import { enter } from "./entry.ts";
import type { KeyEffect } from "./key-effect.ts";
import { framesOfTap } from "./key-trial.ts";
import { findAtStart, type Piece } from "./pieces.ts";
import { type Survey, surveyPlay } from "./survey.ts";

const MAX_TAPS_A_FRAME = 3;
/** A piece that takes this many frames for a step can't take two in that time, even if it speeds up. */
const SLOW_FRAMES = 4;

/** A playthrough from the first frame of play, which follows the pieces that it is asked about. */
export class Session {
  private readonly tracks = new Map<number, Track>();
  private readonly held = new Map<number, string>();
  /** Tapped keys that are still down, with the frame at which each may be let go. */
  private readonly releases = new Map<string, number>();
  /** A key was tapped since the last frame, and may take a step of its own at once. */
  private hasTapped = false;

  constructor(
    readonly game: Game,
    readonly survey: Survey,
    readonly ready: Scene,
  ) {}

  get scene(): Scene {
    return this.game.scene;
  }

  track(piece: Piece): Track {
    let track = this.tracks.get(piece.index);
    if (!track) {
      const actor = findAtStart(piece, this.survey, this.ready) ?? piece.actor;
      track = trackThrough(actor, this.ready, this.game.scenes.slice(this.ready.index + 1));
      this.tracks.set(piece.index, track);
    }
    return track;
  }

  async frames(count: number): Promise<void> {
    const scenes = await this.game.frames(count);
    this.hasTapped = false;
    for (const track of this.tracks.values()) for (const scene of scenes) track.see(scene);
    this.release((frame) => frame <= this.scene.frame);
  }

  tap(effect: Pick<KeyEffect, "key" | "polled"> & Partial<KeyEffect>): void {
    const { key, polled, kind } = effect;
    // Of two steering keys that are down, a game may heed either.
    if (kind === "steers") this.release(() => true);
    this.hasTapped = true;
    this.game.queue({ do: "key", key, down: true });
    if (polled) this.releases.set(key, this.scene.frame + framesOfTap(effect));
    else this.game.queue({ do: "key", key, down: false });
  }

  private release(isDue: (frame: number) => boolean): void {
    for (const [key, frame] of this.releases) {
      if (!isDue(frame)) continue;
      this.releases.delete(key);
      this.game.queue({ do: "key", key, down: false });
    }
  }

  isHolding({ index }: Piece): boolean {
    return this.held.has(index);
  }

  /** Holds one key for a piece, or none. */
  hold({ index }: Piece, key: string | undefined): void {
    const old = this.held.get(index);
    if (old === key) return;
    // In many games any key's release stops both players, so the other player's key is pressed anew.
    const renewed = old === undefined ? [] : [...this.held.values()];
    for (const each of renewed) this.game.queue({ do: "key", key: each, down: false });
    if (key === undefined) this.held.delete(index);
    else this.held.set(index, key);
    for (const each of this.held.values())
      if (each === key || renewed.includes(each)) this.game.queue({ do: "key", key: each, down: true });
  }

  /** Presses what brings a piece nearer to a place `offset` away, within the next `frames`. */
  drive(piece: Piece, offset: Point, frames = 1, maxTaps = MAX_TAPS_A_FRAME): void {
    const { actor } = this.track(piece);
    if (piece.pointer) this.game.queue({ do: "pointer", x: actor.x + offset.x, y: actor.y + offset.y });
    const turn = turnTowards(piece, actor, headingTowards({ x: 0, y: 0 }, offset));
    const gain = (effect: KeyEffect): number => along(offset, directionOf(effect, piece, actor));
    const effect =
      turn ??
      minBy(
        piece.keys.filter(({ kind }) => kind !== "turns"),
        (each) => -gain(each),
      );
    const stride = (effect?.px ?? 0) * (effect?.kind === "glides" ? frames : 1);
    const isWorthIt = effect !== undefined && (turn !== undefined || gain(effect) > stride * 0.6);
    this.hold(piece, isWorthIt && effect.kind === "glides" ? effect.key : undefined);
    if (!isWorthIt || effect.kind === "glides") return;
    const repeats = effect.kind === "steps" && !effect.polled;
    const taps = repeats ? Math.min(maxTaps, Math.round(gain(effect) / effect.px)) : 1;
    for (let tap = 0; tap < taps; tap++) this.tap(effect);
  }

  /** Runs until the piece has moved. False when it never does. `prompt` is called before each wait. */
  async awaitMove(piece: Piece, prompt?: () => void): Promise<boolean> {
    const [track, from] = [this.track(piece), this.scene];
    const count = track.strides.length;
    while (track.strides.length === count) {
      const frames = this.scene.frame - from.frame;
      const isIdle = this.scene.program.state === "waiting" && frames > 3;
      if (!canPlayOn(this.scene) || isIdle || outlastsPause(from, this.scene)) return false;
      prompt?.();
      // Go frame by frame, but skip ahead to a slow piece's next step, and go faster through a long pause.
      await this.frames(frames >= 40 ? 10 : prompt || this.hasTapped ? 1 : this.framesUntilStep(piece));
    }
    return true;
  }

  /** How long a slow piece will stand still, at its latest pace. Until that shows, the survey's pace is taken with a margin. */
  private framesUntilStep(piece: Piece): number {
    const steps = this.track(piece)
      .strides.slice(-3)
      .map(({ to }) => to.scene.frame);
    const gaps = steps.slice(1).map((frame, at) => frame - (steps[at] as number));
    const pace = gaps.length > 1 ? Math.min(...gaps) : (piece.motion?.framesPerStep ?? 1) - 2;
    const last = steps.at(-1);
    return last === undefined || pace < SLOW_FRAMES ? 1 : Math.max(1, last + pace - this.scene.frame);
  }

  /** Whether a game that has come to a halt is over, as against how it was at `before`. */
  showsEnd(before: Scene): boolean {
    return readEnding({ before, after: this.scene, play: "halted" }) !== undefined;
  }
}

const turnKeys = ({ keys }: Piece): KeyEffect[] => keys.filter(({ kind, uneven }) => kind === "turns" && !uneven);

/** Whether a key moves a piece that can turn forward (0) or back (180), and not towards one side of the screen. */
export function findBearing(effect: KeyEffect, piece: Piece): number | undefined {
  if (turnKeys(piece).length === 0) return undefined;
  return [0, 180].find((bearing) => isSameWay(effect.direction, effect.facing + bearing));
}

function directionOf(effect: KeyEffect, piece: Piece, { heading }: Actor): number {
  const bearing = findBearing(effect, piece);
  return bearing === undefined ? effect.direction : heading + bearing;
}

/** The key that turns a piece more nearly towards `direction`, if one does. */
export function turnTowards(
  piece: Piece,
  { heading }: Pick<Actor, "heading">,
  direction: number,
): KeyEffect | undefined {
  const missBy = (degrees: number): number => Math.abs(turnBetween(heading + degrees, direction));
  const best = minBy(turnKeys(piece), ({ degrees }) => missBy(degrees));
  return best && missBy(best.degrees) < missBy(0) - 0.01 ? best : undefined;
}

export async function playSession<T>(context: CheckContext, title: string, probe: (session: Session) => Promise<T>) {
  const survey = await surveyPlay(context);
  return context.play({ title }, async (game) => probe(new Session(game, survey, await enter(game, survey.entry))));
}
