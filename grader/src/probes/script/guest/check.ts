import { describeEnd } from "../../../scene/wording.ts";
import { type CheckResult, pass } from "../../../scoring/check-result.ts";
import { read } from "./bridge.ts";
import { takeHeld } from "./expect.ts";
import type { Game } from "./game.ts";
import { openGame, takeNewestGame } from "./play.ts";
import { Verdict } from "./verdict.ts";

export interface CheckFixtures<Settings = Record<string, unknown>> {
  /** A fresh game, already started. It is only opened for a check that names it: `async ({ game }) => …`. */
  readonly game: Game;
  /** What the rubric gives under `with`. */
  readonly settings: Settings;
}

const bodies = new Map<string, (fixtures: CheckFixtures<never>) => unknown>();

/** Defines a check for the rubric to name. Its result is the one that `body` returns or, without one, its expectations'. */
export function check<Settings = Record<string, unknown>>(
  name: string,
  // biome-ignore lint/suspicious/noConfusingVoidType: a body may end without a return
  body: (fixtures: CheckFixtures<Settings>) => CheckResult | void | Promise<CheckResult | void>,
): void {
  if (typeof body !== "function") throw new Error("check() takes a name and a function.");
  if (bodies.has(name)) throw new Error(`The check "${name}" is defined twice.`);
  bodies.set(name, body);
  read("define", { name, stack: new Error().stack });
}

/** Makes `work` run once for each submission and list of arguments, so that checks can share what it saw. */
export function shared<Args extends unknown[], T>(work: (...args: Args) => Promise<T>): (...args: Args) => Promise<T> {
  const results = new Map<string, Promise<T>>();
  return (...args) => {
    const key = JSON.stringify(args);
    const result = results.get(key) ?? work(...args);
    results.set(key, result);
    return result;
  };
}

export async function runCheck(name: string, settings: unknown): Promise<CheckResult> {
  const body = bodies.get(name) as (fixtures: CheckFixtures<unknown>) => Promise<CheckResult | undefined>;
  takeHeld();
  takeNewestGame();
  const wantsGame = /^[^(]*\(\s*\{[^}]*\bgame\b/.test(String(body));
  const game = wantsGame ? await openGame({ title: name }) : undefined;
  await game?.start();
  try {
    const result = await body({
      settings,
      get game() {
        if (!game) throw new Error("Name the game in the check's parameter: async ({ game }) => { … }.");
        return game;
      },
    });
    if (result !== undefined) return result;
  } catch (thrown) {
    if (thrown instanceof Verdict) return withMoment(thrown.result);
    throw thrown;
  }
  const held = takeHeld();
  if (held.length === 0) throw new Error("It returned no result and expected nothing, so it could never fail.");
  return withMoment(pass(held.map(({ message }) => message).join(" "), held[0]?.evidence));
}

/** A result that points at no moment gets the last one of the check's playthrough. */
function withMoment(result: CheckResult): CheckResult {
  const game = takeNewestGame();
  if (!game || game.scene.index === 0 || result.evidence?.replay !== undefined) return result;
  const broke = result.credit < 1 && ["crashed", "stopped"].includes(game.scene.program.state);
  const end = broke ? (describeEnd(game.scene) ?? "") : "";
  const message = result.message.includes(end) ? result.message : `${result.message} ${end}`;
  return { ...result, message, evidence: { ...result.evidence, ...game.moment() } };
}
