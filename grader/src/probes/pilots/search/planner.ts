import { type Box, distance, type Point } from "../../../scene/index.ts";
import { dot, STILL } from "../../events/motion.ts";
import type { Control } from "./controls.ts";

// Chooses the next input by a beam search over a model: the player moves as its controls were measured to move it, and
// all else as it is forecast to. Nothing here touches the game, so looking ahead costs no frames.

/** The player, as the model has it. */
export interface PlayerModel extends Point {
  velocity: Point;
  heading: number;
  /** The player's latest jump. */
  flight?: Flight;
}

export interface Flight {
  control: Control & { does: "throw" };
  /** In scenes. */
  age: number;
  base: Point;
  /** The jump before it, which goes on until the game answers this one. */
  earlier?: Flight;
}

export interface Physics {
  controls: Control[];
  /** Half its width and height. */
  half: Point;
  /** It keeps its velocity with no input. */
  coasts: boolean;
  /** The gain in falling speed in each scene. Speeds are in pixels a scene. */
  gravity: number;
  fastestFall: number;
  /** The height of its middle when it stands on the ground, where it can. */
  floor?: number;
  /** What it can land on above that. */
  ledges?: Box[];
  /** The heading that it had when its controls were measured, where they move it relative to its heading. */
  measuredHeading?: number;
}

export interface Goal {
  /** Where the player should be. An axis that is left out is free. */
  aim: Partial<Point>;
  /** For each scene to come, the boxes to keep out of. */
  hazards: Box[][];
  /** The box that it should stay in. */
  bounds?: Box;
}

/** How many lines of play the search keeps. A player under gravity has few safe ones, so it keeps more. */
const BEAM_WIDTH = { usual: 6, thrown: 16 };
const COST = { crash: 5000, nearMiss: 30, input: 0.5 };
const SAFETY_PX = 10;

export function rotated({ x, y }: Point, degrees: number): Point {
  const [sin, cos] = [Math.sin((degrees * Math.PI) / 180), Math.cos((degrees * Math.PI) / 180)];
  return { x: x * cos - y * sin, y: x * sin + y * cos };
}

/** The height at which the player's middle would come to rest below its place. */
function groundUnder({ x, y }: Point, { floor = Number.NEGATIVE_INFINITY, ledges = [], half }: Physics): number {
  let ground = floor;
  for (const { left, right, top } of ledges) {
    if (x > left - half.x / 2 && x < right + half.x / 2 && top + half.y <= y + 1)
      ground = Math.max(ground, top + half.y);
  }
  return ground;
}

function isAllowed(control: Control, body: PlayerModel, physics: Physics): boolean {
  if (control.does === "throw") {
    const isLastPending = body.flight !== undefined && isYetToAnswer({ ...body.flight, age: body.flight.age - 1 });
    return !isLastPending && (physics.floor === undefined || body.y <= groundUnder(body, physics) + 1);
  }
  const turnsBack = control.does === "steer" && dot(control.by, body.velocity) < 0;
  return !turnsBack || physics.controls.filter(({ does }) => does === "steer").length <= 2;
}

/** A press takes a few frames to show. Until then the body goes on as it was, and another press would be one too many. */
function isYetToAnswer({ control, age }: Flight): boolean {
  return age < control.lag;
}

function aged({ control, base, age, earlier }: Flight): Flight {
  return { control, base, age: age + 1, earlier: earlier && age < control.lag ? aged(earlier) : undefined };
}

/** The body one scene later. `isPress` is true in the first scene of an input. */
function advance(body: PlayerModel, control: Control | undefined, isPress: boolean, physics: Physics): PlayerModel {
  let { velocity, heading, flight } = body;
  let push = STILL;
  if (control?.does === "glide" || (control?.does === "step" && isPress)) {
    push = physics.measuredHeading === undefined ? control.by : rotated(control.by, heading - physics.measuredHeading);
  } else if (control?.does === "steer" && isPress) velocity = control.by;
  else if (control?.does === "throw" && isPress)
    flight = { control, age: 0, base: control.adds ? velocity : STILL, earlier: flight };
  else if (control?.does === "turn" && isPress) {
    heading += control.degrees;
    velocity = rotated(velocity, control.degrees);
  }
  const felt = flight && !flight.control.adds && isYetToAnswer(flight) ? flight.earlier : flight;
  const thrown = felt?.control.path[felt.age];
  if (felt && thrown) {
    velocity = { x: thrown.x + felt.base.x, y: thrown.y + felt.base.y };
  } else if (physics.gravity > 0 || flight) {
    velocity = { x: velocity.x, y: Math.max(-physics.fastestFall, velocity.y - physics.gravity) };
  } else if (!physics.coasts) velocity = STILL;
  flight &&= aged(flight);
  const [ground, freeY] = [groundUnder(body, physics), body.y + velocity.y + push.y];
  const y = Math.max(ground, freeY);
  const landsOnLedge = physics.ledges !== undefined && freeY < ground && body.y > ground;
  if (landsOnLedge) [velocity, flight] = [STILL, undefined];
  return { x: body.x + velocity.x + push.x, y, velocity, heading, flight };
}

function dangerOf({ x, y }: Point, half: Point, hazards: Box[], bounds?: Box): number {
  let danger = 0;
  for (const box of hazards) {
    const gap = Math.max(box.left - x - half.x, x - half.x - box.right, box.bottom - y - half.y, y - half.y - box.top);
    if (gap < -0.5) danger += COST.crash - gap * COST.nearMiss;
    else if (gap < SAFETY_PX) danger += (SAFETY_PX - gap) * COST.nearMiss;
  }
  if (!bounds) return danger;
  const room = Math.min(
    x - half.x - bounds.left,
    bounds.right - x - half.x,
    y - half.y - bounds.bottom,
    bounds.top - y - half.y,
  );
  return room < -0.5 ? danger + COST.crash - room * COST.nearMiss : danger;
}

/** How a line of play begins: with an input or with none, which it keeps to for so many steps. */
export interface Plan {
  first?: Control;
  steps: number;
}

/** The best line of play in steps of `scenes`, looking as far ahead as the goal's hazards go. */
export function plan(start: PlayerModel, physics: Physics, goal: Goal, scenes: number): Plan {
  let beam: (Plan & { body: PlayerModel; cost: number })[] = [{ body: start, cost: 0, steps: 0 }];
  const { aim } = goal;
  const choices = [undefined, ...physics.controls];
  // Extend each line of play by each allowed input, add the costs of danger and distance, and keep the cheapest lines.
  for (let time = 0; time + scenes <= goal.hazards.length; time += scenes) {
    const best = new Map<number, (typeof beam)[number]>();
    for (const line of beam) {
      for (const control of choices) {
        if (control && !isAllowed(control, line.body, physics)) continue;
        let { body, cost } = line;
        for (let scene = 0; scene < scenes; scene++) {
          body = advance(body, control, scene === 0, physics);
          cost += dangerOf(body, physics.half, goal.hazards[time + scene] ?? [], goal.bounds);
        }
        cost += distance({ x: aim.x ?? body.x, y: aim.y ?? body.y }, body) + (control ? COST.input : 0);
        // Merge lines that reach about the same state, so that the beam stays varied.
        const place = Math.round(body.x / 3) * 1009 + Math.round(body.y / 5);
        const motion =
          Math.round(body.velocity.x) * 67 + Math.round(body.velocity.y) + Math.round(body.heading / 5) * 4099;
        // A jump that hasn't shown yet looks like no input, or like a later jump, so keep those states apart.
        const pendingAge = body.flight && body.flight.age <= body.flight.control.lag ? body.flight.age + 1 : 0;
        const state = ((place * 7919 + motion) * 13 + pendingAge) | 0;
        if (cost < (best.get(state)?.cost ?? Number.POSITIVE_INFINITY)) {
          const first = time === 0 ? control : line.first;
          const steps = line.steps + Number(control === first && line.steps * scenes === time);
          best.set(state, { body, cost, first, steps });
        }
      }
    }
    beam = [...best.values()]
      .sort((a, b) => a.cost - b.cost)
      .slice(0, physics.gravity > 0 ? BEAM_WIDTH.thrown : BEAM_WIDTH.usual);
  }
  return beam[0] ?? { steps: 1 };
}
