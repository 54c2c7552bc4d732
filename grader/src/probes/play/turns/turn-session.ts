import type { Evidence, Mark } from "../../../report/report.ts";
import type { Step } from "../../../runtimes/protocol.ts";
import { type Actor, isAlive, type Scene } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import type { Game } from "../../game.ts";
import { looksLike, movedActors } from "../../sight/moved.ts";
import { findQuestion } from "../answers.ts";
import { enter } from "../entry.ts";
import { type Move, motionBetween, type Pose } from "./move.ts";
import type { TurnSetup } from "./rhythm.ts";

const LONGEST_TURN_MS = 20_000;
const LONGEST_FREE_TURN_FRAMES = 150;

/** An actor's place among the actors when play begins. Unlike its id, that is the same in every playthrough. */
export type ActorIndex = number;

export interface TurnPlan {
  key: string;
  stage?: [ActorIndex, Partial<Pose>][];
  random?: number[];
  /** Quicker, but the turn's texts and shapes may be out of date. */
  actorsOnly?: boolean;
}

export class Turn {
  constructor(
    private readonly session: TurnSession,
    readonly plan: TurnPlan,
    readonly sceneBefore: Scene,
    readonly scene: Scene,
  ) {}

  before(index: ActorIndex): Pose {
    const { x, y, heading } = this.session.actor(index, this.sceneBefore);
    return { x, y, heading, ...this.plan.stage?.find(([staged]) => staged === index)?.[1] };
  }

  after(index: ActorIndex): Pose {
    return this.session.actor(index, this.scene);
  }

  motion(index: ActorIndex): Move {
    return motionBetween(this.before(index), this.after(index));
  }

  evidence(marks?: Mark[]): Evidence {
    return this.session.game.moment(this.scene, marks);
  }
}

/** A playthrough of a game that is played in turns, whether by typed lines, dialogs or bound keys. */
export class TurnSession {
  /** The scene in which the game was ready for its first key. */
  readonly opening: Scene;
  readonly typed: boolean;

  constructor(
    readonly game: Game,
    readonly setup: TurnSetup,
  ) {
    this.opening = game.scene;
    this.typed = findQuestion(game.scene) !== undefined;
  }

  /** The actor with an index. Where a game draws everything anew each turn, it is the newest one that looks the same. */
  actor(index: ActorIndex, scene = this.game.scene): Actor {
    const first = this.opening.actors[index] as Actor;
    const same =
      scene.actors[index]?.id === first.id ? scene.actors[index] : scene.actors.find(({ id }) => id === first.id);
    if (same?.visible) return same;
    return scene.actors.findLast((each) => looksLike(each, first)) ?? same ?? first;
  }

  async play(plan: TurnPlan): Promise<Turn> {
    return (await this.playAll([plan]))[0] as Turn;
  }

  /** Plays the turns, in one message where the game's pace allows. */
  async playAll(plans: TurnPlan[]): Promise<Turn[]> {
    const turns: Turn[] = [];
    if (this.setup.rhythm.kind === "free") {
      for (const plan of plans) turns.push(await this.playFree(plan));
      return turns;
    }
    const scripts = plans.map((plan) => [...this.preparations(plan), ...this.keySteps(plan)]);
    let before = this.game.scene;
    const runs = await this.game.perform(scripts.flat());
    const runsInTurn = runs.length / plans.length;
    for (const [at, plan] of plans.entries()) {
      const scene = runs[(at + 1) * runsInTurn - 1]?.at(-1) ?? before;
      turns.push(new Turn(this, plan, before, scene));
      before = scene;
    }
    return turns;
  }

  private preparations({ stage = [], random }: TurnPlan): Step[] {
    const steps: Step[] = stage.map(([index, pose]) => ({ do: "stage", actor: this.actor(index).id, ...pose }));
    return random ? [...steps, { do: "random", values: random }] : steps;
  }

  private keySteps({ key, actorsOnly }: TurnPlan): Step[] {
    const { rhythm } = this.setup;
    const frames = rhythm.kind === "loops" ? rhythm.frames : undefined;
    const finish: Step = { do: "run", ms: LONGEST_TURN_MS, frames, untilWaiting: true, actorsOnly };
    if (this.typed) return [{ do: "answer", text: key }, finish];
    const [down, up]: [Step, Step] = [
      { do: "key", key, down: true },
      { do: "key", key, down: false },
    ];
    const { pressKeys, releaseKeys } = this.opening.controls;
    const tapWillDo = this.setup.rhythm.kind === "waits" && (pressKeys.length === 0 || releaseKeys.length === 0);
    return tapWillDo ? [down, up, finish] : [down, { ...finish, frames: 1 }, up, finish];
  }

  /** In a game that runs on by itself, a turn lasts until two actors have moved, or the game waits. */
  private async playFree(plan: TurnPlan): Promise<Turn> {
    const { game } = this;
    const before = game.scene;
    const look: Step = { do: "run", ms: 0, untilWaiting: true };
    const tap: Step[] = [true, false].map((down) => ({ do: "key", key: plan.key, down }));
    await game.perform([...this.preparations(plan), look]);
    const staged = game.scene;
    game.queue(...(tap as Exclude<Step, { do: "run" }>[]));
    for (let frame = 0; frame < LONGEST_FREE_TURN_FRAMES && isAlive(game.scene); frame++) {
      await game.frames(1);
      if (movedActors(staged, game.scene).length >= 2 || game.scene.program.state === "waiting") break;
    }
    return new Turn(this, plan, before, game.scene);
  }
}

/** Starts a playthrough and hands it over once the game is ready for its first turn. */
export function playTurns<T>(
  context: CheckContext,
  setup: TurnSetup,
  title: string,
  use: (session: TurnSession) => Promise<T>,
): Promise<T> {
  return context.play({ title }, async (game) => {
    await enter(game, setup.entry);
    return use(new TurnSession(game, setup));
  });
}
