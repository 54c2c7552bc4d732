import { nameOf, type Pressable } from "../../probes/pilots/search/controller.ts";
import type { Control } from "../../probes/pilots/search/controls.ts";
import type { Measured } from "../../probes/pilots/search/measure.ts";
import { groupBy } from "../../probes/statistics.ts";
import type { Direction } from "../../rubric/rules/phrases.ts";
import { findKey } from "../../rubric/rules/slots.ts";
import { type Heading, ifThen, type Learner } from "./learner.ts";
import { directionOf, type Kind } from "./things.ts";

/** A key may do nothing at the start, where the player faces a wall or can't turn back. Its name is then the only hint. */
const USUAL_DIRECTIONS: Record<string, Direction> = {
  Left: "left",
  Right: "right",
  Up: "up",
  Down: "down",
  a: "left",
  d: "right",
  w: "up",
  s: "down",
};
const POINTER_DIRECTIONS = { x: ["left", "right"], y: ["up", "down"] } as const;
const LONGEST_JUMP_SECONDS = 3;

/** The event of any one of the buttons: `press Up/w or click anywhere`. */
function eventOf(buttons: Pressable[]): string {
  const keys = buttons.flatMap((button) => ("key" in button ? button.key : []));
  const clicks = keys.length < buttons.length ? ["click anywhere"] : [];
  return [...(keys.length > 0 ? [`press ${keys.join("/")}`] : []), ...clicks].join(" or ");
}

const canBeWritten = (button: Pressable): boolean => !("key" in button) || findKey(button.key) === button.key;

function directionOfControl(control: Control): Direction | undefined {
  if (control.does === "turn") return undefined;
  return directionOf(control.does === "throw" ? control.path.slice(0, 3) : [control.by]);
}

/** Those of the buttons that have the effect, each tried alone, as one rule. */
async function learnButtons(
  learner: Learner,
  heading: Heading,
  buttons: Pressable[],
  effect: string,
): Promise<Pressable[]> {
  const working: Pressable[] = [];
  for (const button of buttons.filter(canBeWritten)) {
    if ((await learner.ask(ifThen(eventOf([button]), effect))) === "holds") working.push(button);
  }
  return working.length > 0 && (await learner.learn(heading, ifThen(eventOf(working), effect))) ? working : [];
}

async function learnSteering(learner: Learner, kind: Kind, { players, spare }: Measured): Promise<Pressable[]> {
  const player = players[kind.group.player ?? -1];
  if (!player) return [];
  const heading: Heading = { topic: "keys", criterion: `${kind.name} controls`, about: kind.name };
  for (const axis of ["x", "y"] as const) {
    for (const direction of player.follows[axis] ? POINTER_DIRECTIONS[axis] : []) {
      await learner.learn(heading, ifThen(`point ${direction}`, `${kind.name} moves ${direction}`));
    }
  }
  // A player that can be turned goes whichever way it faces.
  const canTurn = player.controls.some(({ does }) => does === "turn");
  const measured = player.controls
    .filter(({ does }) => does !== "turn")
    .map((control) => ({ button: control.button, direction: canTurn ? undefined : directionOfControl(control) }));
  const hinted = spare
    .map((button) => ({ button, direction: USUAL_DIRECTIONS[nameOf(button)] }))
    .filter(({ direction }) => direction && !canTurn);
  const explained: Pressable[] = [];
  for (const [direction, guesses] of groupBy([...measured, ...hinted], (guess) => guess.direction)) {
    const buttons = guesses.map(({ button }) => button);
    const effect = `${kind.name} moves ${direction ?? ""}`.trim();
    explained.push(...(await learnButtons(learner, heading, buttons, effect)));
  }
  // A player that falls by itself gets a rule of gravity instead.
  const isJump = ({ does, button }: Control) => does === "throw" && explained.includes(button) && !kind.moves;
  const jumps = player.controls.filter(isJump).map(({ button }) => button);
  if (jumps.length > 0) {
    const landing: Heading = { ...heading, criterion: `${kind.name} comes back down` };
    await learner.learn(landing, ifThen(eventOf(jumps), `${kind.name} moves down`, LONGEST_JUMP_SECONDS));
  }
  return explained;
}

async function learnFiring(learner: Learner, shot: Kind, { trials }: Measured): Promise<Pressable[]> {
  const heading: Heading = { topic: "keys", criterion: `${shot.name} appears`, about: shot.name };
  const tried = trials.map(({ button }) => button);
  const buttons = await learnButtons(learner, heading, tried, `${shot.name} appears`);
  if (buttons.length > 0) {
    await learner.learn(heading, ifThen(eventOf(buttons), `${shot.name} moves ${shot.direction ?? ""}`.trim()));
  }
  return buttons;
}

/** Learns what the keys, the pointer and a click do, and gives the names of the buttons that a rule now explains. */
export async function learnInputs(learner: Learner, kinds: Kind[], measured: Measured): Promise<Set<string>> {
  const explained: Pressable[] = [];
  for (const kind of kinds) {
    if (kind.isPlayer) explained.push(...(await learnSteering(learner, kind, measured)));
    else if (kind.source?.isPlayer) explained.push(...(await learnFiring(learner, kind, measured)));
  }
  return new Set(explained.map(nameOf));
}
