import type { Side } from "../../rubric/checks/settings.ts";
import type { Direction } from "../../rubric/rules/phrases.ts";
import { type Heading, ifThen, type Learner } from "./learner.ts";
import { comesLater, type Kind } from "./things.ts";

// The guesses about play. Each event is tried with every effect that such an event has in some game.

/** What the guesses are made of. `numbers` are the stand-in names of the counters. */
export interface Lineup {
  learner: Learner;
  kinds: Kind[];
  numbers: string[];
  /** Those of them that start above 0. Any other falls only when a new game begins. */
  stocks: string[];
}

const SIDE_AHEAD: Record<Direction, Side> = { left: "left", right: "right", up: "top", down: "bottom" };
/** Time for a thing to go on from a side, or from the player, until it is out of the window. */
const LEAVING_SECONDS = 3;
const MOST_MISSES = 10;

/** Whether the game survives an event. It is the first question about each, and spares the others where it is `unseen`. */
const goesOnAfter = (learner: Learner, event: string) => learner.ask(ifThen(event, "game goes on"));

/** Learns whether an event takes something off a number, or else ends the game. */
async function learnCost({ learner, stocks }: Lineup, event: string, about: string, within?: number) {
  const heading: Heading = { topic: "rules", criterion: "losing", about };
  const falls = stocks.map((number) => ifThen(event, `${number} falls`, within));
  if (await learner.learn(heading, ...falls)) return "falls";
  if ((await goesOnAfter(learner, event)) !== "fails") return undefined;
  // With more time, the end that a later event brings would be put down to this one.
  return (await learner.learn(heading, ifThen(event, "game ends"))) ? "ends" : undefined;
}

async function learnRises({ learner, numbers }: Lineup, event: string, about: string, within?: number) {
  const before = learner.lessons.length;
  for (const number of numbers) {
    const heading: Heading = { topic: "rules", criterion: `${number} rises`, about };
    await learner.learn(heading, ifThen(event, `${number} rises`, within));
  }
  return learner.lessons.length > before;
}

const removalOf = (event: string, { name }: Kind) => [
  ifThen(event, `${name} vanishes`),
  ifThen(event, `${name} jumps`),
];

async function learnOwnMotion({ learner }: Lineup, kind: Kind): Promise<void> {
  const { name, direction } = kind;
  const heading: Heading = { topic: "motion", criterion: `${name} moves`, about: name };
  if (kind.isPlayer) {
    if (!kind.moves) return;
    if (!(await learner.learn(heading, ifThen("wait", `${name} speeds up down`)))) {
      await learner.learn(heading, { always: `${name} moves` });
    } else await learner.learn(heading, ifThen("wait", `${name} moves down`));
    return;
  }
  if (kind.source?.isPlayer) return;
  if (kind.moves) await learner.learn(heading, { always: `${name} moves ${direction ?? ""}`.trim() });
  const comesAndGoes = comesLater(kind.group) || direction !== undefined || !(kind.moves || kind.isMany);
  if (!comesAndGoes) return;
  const arrival: Heading = { ...heading, criterion: `${name} keeps coming` };
  if (await learner.learn(arrival, { always: `${name} appears` }, { always: `${name} jumps` })) {
    if (!kind.source) await learner.learn(arrival, { always: `${name} appears at random` });
  }
}

async function learnSides(lineup: Lineup, kind: Kind): Promise<void> {
  const { learner } = lineup;
  const { name, direction } = kind;
  const heading: Heading = { topic: "edges", criterion: `${name} at the sides`, about: name };
  if (kind.source || !(kind.moves || kind.isPlayer)) return;
  if (!kind.moves && (await learner.learn(heading, { never: `${name} leaves` }))) return;
  const isOneWay = direction !== undefined && !kind.isPlayer;
  for (const side of isOneWay ? [SIDE_AHEAD[direction]] : kind.sides) {
    const event = `${name} reaches ${side}`;
    learner.announce(heading);
    if ((await goesOnAfter(learner, event)) === "unseen") continue;
    if (!kind.isPlayer && (await learner.learn(heading, ifThen(event, `${name} bounces`)))) continue;
    const within = kind.isPlayer ? undefined : LEAVING_SECONDS;
    if (await learnCost(lineup, event, name, within)) continue;
    if (!kind.isPlayer) await learnRises(lineup, event, name, within);
    if (!isOneWay && !kind.isMany) await learner.learn(heading, ifThen(event, `${name} jumps`));
  }
}

async function learnTouch(lineup: Lineup, mover: Kind, other: Kind): Promise<void> {
  const { learner } = lineup;
  const event = `${mover.name} touches ${other.name}`;
  const heading: Heading = { topic: "rules", criterion: event, about: mover.name };
  learner.announce(heading);
  if ((await goesOnAfter(learner, event)) === "unseen") {
    learner.unexplained.push(`The grader couldn't play until "${event}". That may be impossible in this game.`);
    return;
  }
  const before = learner.lessons.length;
  const cost = await learnCost(lineup, event, mover.name);
  if (cost && mover.isPlayer && other.direction) {
    await learnRises(lineup, `${mover.name} passes ${other.name}`, mover.name, LEAVING_SECONDS);
  }
  // When a game ends, everything may vanish.
  if (cost === "ends") return;
  for (const kind of [other, mover].filter(({ isPlayer }) => !isPlayer)) {
    const removal = removalOf(event, kind);
    const bounce = kind.moves && !kind.isMany ? [ifThen(event, `${kind.name} bounces`)] : [];
    const wear = kind.isMany && !mover.isPlayer ? [ifThen(event, `${kind.name} vanishes sooner or later`)] : [];
    await learner.learn(heading, ...removal, ...bounce, ...wear);
  }
  if (mover.isPlayer) await learner.learn(heading, ifThen(event, `${mover.name} grows`));
  await learnRises(lineup, event, mover.name);
  if (learner.lessons.length === before) learner.unexplained.push(`Nothing was seen to follow when "${event}".`);
}

/** The pairs worth bringing together: a player, its shot or a lone moving thing, with any other kind. */
function pairsOf(kinds: Kind[]): [Kind, Kind][] {
  const leads = kinds.filter((kind) => kind.isPlayer || kind.source?.isPlayer || (kind.moves && !kind.isMany));
  return leads.flatMap((lead, index) =>
    kinds
      .filter((other) => !leads.slice(0, index + 1).includes(other))
      .filter((other) => other.source !== lead && lead.source !== other && !(lead.isPlayer && other.isPlayer))
      .filter((other) => lead.isPlayer || !other.source)
      .map((other): [Kind, Kind] => [lead, other]),
  );
}

/** Learns what a click on each kind of thing does, and says whether any did something. */
export async function learnClicks(lineup: Lineup): Promise<boolean> {
  const { learner, kinds, numbers } = lineup;
  const before = learner.lessons.length;
  for (const kind of kinds.filter(({ isPlayer, source }) => !isPlayer && !source)) {
    const event = `click ${kind.name}`;
    const heading: Heading = { topic: "keys", criterion: event, about: kind.name };
    if ((await learnCost(lineup, event, kind.name)) === "ends") continue;
    await learner.learn(heading, ...removalOf(event, kind), ifThen(event, `${kind.name} changes`));
    await learnRises(lineup, event, kind.name);
  }
  const learnt = learner.lessons.slice(before);
  for (const number of numbers.filter((each) => learnt.some(({ rule }) => rule.then === `${each} rises`))) {
    await learner.learn(
      { topic: "keys", criterion: "click nothing" },
      { if: "click nothing", never: `${number} rises` },
    );
  }
  return learnt.length > 0;
}

/** A number that no event changes may count the time. One that falls may end the game. */
async function learnNumber({ learner }: Lineup, number: string): Promise<void> {
  const hasLesson = (effect: string) => learner.lessons.some(({ rule }) => [rule.then, rule.always].includes(effect));
  for (const effect of [`${number} rises`, `${number} falls`]) {
    const isExplained = hasLesson(`${number} rises`) || hasLesson(`${number} falls`);
    if (!isExplained) await learner.learn({ topic: "text", criterion: effect }, { always: effect });
  }
  if (hasLesson(`${number} falls`)) {
    await learner.learn({ topic: "rules", criterion: "losing" }, ifThen(`${number} is 0`, "game ends", 2));
  }
}

/** A game with no other ending may count the things that get past the player, and end after so many. */
async function learnMissLimit({ learner }: Lineup): Promise<void> {
  const counted = learner.lessons.find(({ rule }) => rule.if?.includes(" reaches ") && rule.then?.endsWith(" rises"));
  const event = counted?.rule.if;
  if (!event || learner.knowsEnding) return;
  const count = await learner.countUntilEnd(event, MOST_MISSES);
  if (count === undefined || count < 2) return;
  const heading: Heading = { topic: "rules", criterion: "losing", about: counted.about };
  await learner.learn(heading, ifThen(`${event} ${count} times`, "game ends", LEAVING_SECONDS));
}

/** Learns how things move, and what follows when they reach a side or one another. */
export async function learnPlay(lineup: Lineup): Promise<void> {
  const { kinds, numbers } = lineup;
  for (const kind of kinds) await learnOwnMotion(lineup, kind);
  for (const kind of kinds) await learnSides(lineup, kind);
  for (const [mover, other] of pairsOf(kinds)) await learnTouch(lineup, mover, other);
  for (const number of numbers) await learnNumber(lineup, number);
  await learnMissLimit(lineup);
}
