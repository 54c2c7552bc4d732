import { ahead, distance, turnBetween } from "../../../scene/geometry.ts";
import { describeEnd, figure, place } from "../../../scene/wording.ts";
import { type CheckResult, fail, pass } from "../../../scoring/check-result.ts";
import type { Move } from "./game.ts";
import type { Mark } from "./types.ts";
import { conclude } from "./verdict.ts";

export interface ValueExpectation<T> {
  readonly not: ValueExpectation<T>;
  /** The same value or, for lists and objects, the same contents. */
  toBe(expected: T): void;
  toBeCloseTo(expected: number, within?: number): void;
  toBeGreaterThan(bound: number): void;
  toBeLessThan(bound: number): void;
  toBeBetween(least: number, most: number): void;
  /** For a text, a part of it; for a list, one of its entries. */
  toContain(part: unknown): void;
  toMatch(pattern: RegExp): void;
  /** Neither undefined nor null. */
  toExist(): void;
}

/** `within` is in pixels or degrees, and is 0.5 by default. */
export interface MoveExpectation {
  toGoForward(px: number, within?: number): void;
  toGoBack(px: number, within?: number): void;
  /** On the screen, whichever way the actor faces. */
  toGoBy(offset: { x?: number; y?: number }, within?: number): void;
  toTurnLeft(degrees: number, within?: number): void;
  toTurnRight(degrees: number, within?: number): void;
  toStayPut(within?: number): void;
}

const held: CheckResult[] = [];

/** The expectations that held since the call before. */
export function takeHeld(): CheckResult[] {
  return held.splice(0);
}

function judge(result: CheckResult): void {
  if (result.credit < 1) conclude(result);
  if (held.length < 3) held.push(result);
}

/** The first expectation that fails ends the check, with a finding that says what was expected and what was seen. */
export function expect(move: Move): MoveExpectation;
/** `subject` starts the finding: "The score after one apple". */
export function expect<T>(value: T, subject?: string): ValueExpectation<T>;
export function expect(value: unknown, subject = "The value"): MoveExpectation | ValueExpectation<unknown> {
  const isMove = typeof value === "object" && value && ["actor", "from", "to", "game"].every((key) => key in value);
  return isMove ? expectMove(value as Move) : expectValue(value, subject, true);
}

function show(value: unknown): string {
  if (value === undefined || value === null) return "missing";
  const text = typeof value === "number" ? String(Number(value.toFixed(4))) : JSON.stringify(value);
  return text.length > 300 ? `${text.slice(0, 300)}…` : text;
}

function isSame(a: unknown, b: unknown): boolean {
  if (typeof a !== "object" || typeof b !== "object" || !a || !b) return a === b;
  if (Array.isArray(a) !== Array.isArray(b)) return false;
  const entriesOf = (object: object): [unknown, unknown][] =>
    object instanceof Map || object instanceof Set ? [...object.entries()] : Object.entries(object);
  const [entries, others] = [entriesOf(a), new Map(entriesOf(b))];
  return entries.length === others.size && entries.every(([key, entry]) => isSame(entry, others.get(key)));
}

function expectValue(value: unknown, subject: string, wanted: boolean): ValueExpectation<unknown> {
  const that = (holds: boolean, verb: string, what: string, seen = show(value)) => {
    const expected = [wanted ? "" : "not", verb === "be" ? "" : verb, what].filter(Boolean).join(" ");
    const should = `It should ${wanted ? "" : "not "}${verb} ${what}.`;
    const found = `${subject} was ${seen}.`;
    judge(holds === wanted ? pass(found) : fail(`${found} ${should}`, { expected, seen }));
  };
  const number = typeof value === "number" ? value : Number.NaN;
  const text = typeof value === "string" ? value : undefined;
  const exists = value !== undefined && value !== null;
  return {
    get not() {
      return expectValue(value, subject, !wanted);
    },
    toBe: (expected) => that(isSame(value, expected), "be", show(expected)),
    toBeCloseTo: (expected, within = 0.5) =>
      that(Math.abs(number - expected) <= within, "be", `about ${show(expected)}`),
    toBeGreaterThan: (bound) => that(number > bound, "be", `more than ${show(bound)}`),
    toBeLessThan: (bound) => that(number < bound, "be", `less than ${show(bound)}`),
    toBeBetween: (least, most) => that(number >= least && number <= most, "be", `from ${show(least)} to ${show(most)}`),
    toContain(part) {
      const isInside = Array.isArray(value) ? value.some((entry) => isSame(entry, part)) : text?.includes(String(part));
      that(isInside === true, "contain", show(part));
    },
    toMatch: (pattern) => that((text?.search(pattern) ?? -1) >= 0, "match", String(pattern)),
    toExist() {
      const found = `${subject} could ${exists ? "" : "not "}be found.`;
      judge(exists === wanted ? pass(found) : fail(exists ? `${found} That should not be so.` : found));
    },
  };
}

function expectMove({ actor, from, to, keys, game, scene }: Move): MoveExpectation {
  const turn = turnBetween(from.heading, to.heading);
  const turned = `${figure(Math.abs(turn))}° ${turn > 0 ? "left" : "right"}`;
  const length = distance(from, to);

  function travel(relative: boolean): string {
    if (length < 0.05) return Math.abs(turn) < 0.05 ? "did not move" : `turned ${turned}`;
    if (relative && distance(to, ahead(from, from.heading, length)) < 0.05) return `moved ${figure(length)} px forward`;
    if (relative && distance(to, ahead(from, from.heading, -length)) < 0.05) return `moved ${figure(length)} px back`;
    return `moved ${figure(length)} px, from ${place(from)} to ${place(to)}`;
  }

  function that(holds: boolean, seen: string, expected: string, marks: Mark[] = []): void {
    const cause = keys.length > 0 ? `After ${[...new Set(keys)].map((key) => `"${key}"`).join(", ")}, ` : "";
    const found = `${cause}${cause ? actor.title.replace(/^The /, "the ") : actor.title} ${seen}.`;
    if (holds) judge(pass(found, game.moment(scene)));
    else {
      const message = [found, `It should ${expected}.`, describeEnd(scene)].filter(Boolean).join(" ");
      judge(fail(message, { expected, seen, ...game.moment(scene, marks) }));
    }
  }

  function goesTo(target: { x: number; y: number }, within: number, expected: string, relative = true): void {
    const start = { x: from.x, y: from.y };
    that(distance(to, target) <= within, travel(relative), expected, [
      { form: "arrow", role: "expected", label: "Expected", from: start, to: { x: target.x, y: target.y } },
      { form: "arrow", role: "seen", label: "Seen", from: start, to: { x: to.x, y: to.y } },
    ]);
  }

  function turns(degrees: number, within: number, expected: string): void {
    const seen = Math.abs(turn) < 0.05 ? "did not turn" : `turned ${turned}`;
    that(Math.abs(turnBetween(from.heading + degrees, to.heading)) <= within, seen, expected);
  }

  return {
    toGoForward: (px, within = 0.5) => goesTo(ahead(from, from.heading, px), within, `move ${figure(px)} px forward`),
    toGoBack: (px, within = 0.5) => goesTo(ahead(from, from.heading, -px), within, `move ${figure(px)} px back`),
    toGoBy({ x = 0, y = 0 }, within = 0.5) {
      const target = { x: from.x + x, y: from.y + y };
      goesTo(target, within, `move to ${place(target)}`, false);
    },
    toTurnLeft: (degrees, within = 0.5) => turns(degrees, within, `turn ${figure(degrees)}° left`),
    toTurnRight: (degrees, within = 0.5) => turns(-degrees, within, `turn ${figure(degrees)}° right`),
    toStayPut: (within = 0.5) => goesTo(from, within, "stay where it is"),
  };
}
