import { type Box, heightOf, widthOf } from "../../../scene/index.ts";
import { movesOf } from "../../events/motion.ts";
import { placeAt } from "../../events/recording.ts";
import type { Control } from "./controls.ts";
import type { Measured } from "./measure.ts";
import type { Physics } from "./planner.ts";

/** Keys that do the same, such as an arrow and a letter, are one choice. */
function distinct(controls: Control[]): Control[] {
  const effectOf = (control: Control): string => {
    if (control.does === "throw") return "throw";
    if (control.does === "turn") return `turn ${Math.sign(control.degrees)}`;
    return `${control.does} ${Math.round(Math.atan2(control.by.y, control.by.x) * 2)}`;
  };
  return controls.filter((control, at) => controls.findIndex((other) => effectOf(other) === effectOf(control)) === at);
}

/** The model of one player, from its trials and from how it moves with no input. */
export function physicsOf({ players, idle, setup }: Measured, index: number): Physics | undefined {
  const [player, thing] = [players[index], idle.things.find((each) => each.player === index)];
  if (!player || !thing) return undefined;
  // Leave out the speed keys of a player that moves by itself and turns: pressing them often makes it far too fast.
  const hasThrottle = player.drifts && player.controls.some(({ does }) => does === "turn");
  const controls = distinct(player.controls.filter(({ does }) => !hasThrottle || does !== "steer"));
  const path = controls.flatMap((control) => (control.does === "throw" ? control.path : []));
  const falls = movesOf(thing).filter(({ y }) => y < 0);
  const speeds = path.length > 0 ? falls.map(({ y, at, since }) => -y / (at - since)) : [];
  const fastestFall = Math.max(0, ...speeds, ...path.map(({ y }) => -y));
  const quickening = speeds.findIndex((speed) => speed >= Math.max(...speeds) * 0.9);
  const gravity = quickening > 0 ? ((speeds[quickening] as number) - (speeds[0] as number)) / quickening : fastestFall;
  const start = placeAt(thing, setup.firstPressAt ?? 0);
  // Use the smallest size seen: a tilted image has a larger bounding box, but the same hit box.
  const leastOf = (sizeOf: (box: Box) => number) =>
    Math.min(...thing.places.slice(0, 60).map(({ box }) => sizeOf(box)));
  return {
    controls,
    half: { x: leastOf(widthOf) / 2, y: leastOf(heightOf) / 2 },
    coasts: player.drifts || controls.some(({ does }) => does === "steer"),
    gravity,
    fastestFall,
    floor: path.length > 0 && !player.drifts ? start.y : undefined,
    measuredHeading: controls.some(({ does }) => does === "turn") ? thing.actor.heading : undefined,
  };
}
