import type { Rubric } from "../../rubric/rubric.ts";
import type { Rule } from "../../rubric/rules/rule.ts";
import type { CheckContext } from "../check-context.ts";
import { type Cast, lastOfPlay } from "../events/named-things.ts";
import type { Recording } from "../events/recording.ts";
import { attemptsSoFar } from "../pilots/search/attempts.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { hasBoard } from "../play/roles.ts";
import type { Counter } from "../sight/counters.ts";
import { mean, minBy, sum } from "../statistics.ts";
import { surveyBoard } from "./board/survey.ts";
import { findOptions, isWithin, type Option } from "./casting-options.ts";
import { judge, namesIn } from "./judge.ts";
import { findCounters, isRowOfActors, rankCounters } from "./number-candidates.ts";
import { firstRecordings } from "./recordings.ts";
import type { Verdict } from "./stage.ts";

// Gives the rubric's names to the game's things. The descriptions narrow it down to a few castings. Those are compared
// by how well the rules hold: first on existing recordings (`atAGlance`), then by new play. Other castings than the
// best get new play only where the best leaves a rule unmet.

export interface Casting {
  cast: Cast;
  /** Other castings that fit as well. A rule that they judge otherwise is in doubt. */
  rivals: Cast[];
}

const CLOSE_FIT = 0.75;
const MOST = { glances: 8, retrials: 3 };
/** One more part of a rule that holds outweighs this much of a fit to the descriptions. */
const FIT_PER_PART = 4;

export function rulesOf({ categories }: Rubric): Rule[] {
  const checks = categories.flatMap(({ criteria }) => criteria).flatMap((criterion) => criterion.checks);
  return checks.filter(({ kind }) => kind === "rule").map(({ settings }) => settings as Rule);
}

const worthOf = (verdicts: Verdict[]): number =>
  sum(verdicts.map(({ credit, unseen, unsure }) => (unseen ? 0 : unsure ? credit * 0.75 : credit)));

class Director {
  constructor(
    private readonly context: CheckContext,
    private readonly rules: Rule[],
    private readonly recordings: Recording[],
  ) {}

  async worth(cast: Cast, atAGlance: boolean, rules = this.rules): Promise<number> {
    let worth = 0;
    for (const rule of rules) worth += worthOf(await judge({ context: this.context, cast, atAGlance }, rule));
    return worth;
  }

  /** Gives each number in turn the counter under which its rules hold best. */
  async castNumbers(roles: Cast["roles"], atAGlance: boolean, recordings = this.recordings): Promise<Cast> {
    const { rubric } = this.context;
    const bare = { roles, numbers: new Map<string, Counter>() };
    const counters = findCounters(recordings, (recording) => lastOfPlay(recording, bare));
    const numbers = new Map<string, Counter>();
    // A counter is reserved only if it earns credit for a number. Otherwise a later number may still use it.
    const useful = new Set<Counter>();
    for (const name of Object.keys(rubric.numbers)) {
      const own = this.rules.filter((rule) => namesIn(rule).includes(name));
      const free = rankCounters(rubric, name, counters, recordings).filter((counter) => !useful.has(counter));
      let best: { counter: Counter; worth: number } | undefined;
      for (const counter of free) {
        const worth = await this.worth({ roles, numbers: new Map([...numbers, [name, counter]]) }, atAGlance, own);
        if (!best || worth > best.worth) best = { counter, worth };
        if (worth >= sum(own.map(({ parts }) => parts.length))) break;
      }
      if (best && (best.worth > 0 || !isRowOfActors(best.counter, roles, recordings))) numbers.set(name, best.counter);
      if (best && best.worth > 0) useful.add(best.counter);
    }
    return { roles, numbers };
  }

  async isMixed(cast: Cast): Promise<boolean> {
    for (const rule of this.rules) {
      if ((await judge({ context: this.context, cast }, rule)).some(({ credit }) => credit > 0 && credit < 1))
        return true;
    }
    return false;
  }

  /** For each name, the credits of the rules that have it. */
  private async creditsByName(cast: Cast): Promise<Map<string, number[]>> {
    const credits = new Map<string, number[]>();
    for (const rule of this.rules) {
      const credit = mean((await judge({ context: this.context, cast }, rule)).map((verdict) => verdict.credit));
      for (const name of namesIn(rule)) credits.set(name, [...(credits.get(name) ?? []), credit]);
    }
    return credits;
  }

  async unmetNames(cast: Cast): Promise<string[]> {
    return [...(await this.creditsByName(cast))].flatMap(([name, credits]) => (mean(credits) < 1 ? name : []));
  }

  /**
   * The names that may stand for the wrong things: their rules earn half credit or less, or one earns partial credit.
   */
  async doubtedNames(cast: Cast): Promise<string[]> {
    return [...(await this.creditsByName(cast))].flatMap(([name, credits]) =>
      mean(credits) <= 0.5 || credits.some((credit) => credit > 0 && credit < 1) ? name : [],
    );
  }
}

async function castByPlay(
  context: CheckContext,
  rules: Rule[],
  recordings: Recording[],
  playerCount: number,
): Promise<Casting> {
  const director = new Director(context, rules, recordings);
  const options = findOptions(context.rubric, recordings, playerCount).slice(0, MOST.glances);
  const glances: { option: Option; merit: number }[] = [];
  for (const option of options) {
    const worth = options.length === 1 ? 0 : await director.worth(await director.castNumbers(option.roles, true), true);
    glances.push({ option, merit: option.fit + (worth * FIT_PER_PART) / 2 });
  }
  const meritOf = (option: Option) => glances.find((glance) => glance.option === option)?.merit ?? 0;
  const tryOut = async (option: Option) => {
    const cast = await director.castNumbers(option.roles, false);
    return { option, cast, worth: await director.worth(cast, false) };
  };
  const [first, ...others] = glances.sort((a, b) => b.merit - a.merit).map(({ option }) => option) as [
    Option,
    ...Option[],
  ];
  const tried = [await tryOut(first)];
  const bestOf = () =>
    minBy(tried, ({ option, worth }) => -worth * FIT_PER_PART - option.fit) as (typeof tried)[number];
  // Play a few of the other castings, but only those that recast a name whose rules don't hold under the best so far.
  for (const option of others) {
    const best = bestOf();
    const doubted = await director.doubtedNames(best.cast);
    const changed = [...option.roles].filter(([name, role]) => role.key !== best.option.roles.get(name)?.key);
    // A part of a group does no better than the whole, unless the whole did well only at times.
    const isNarrower =
      changed.every(([name, role]) => isWithin(role, best.option.roles.get(name))) &&
      !(await director.isMixed(best.cast));
    // Of two kinds that behave alike, as fruit and bombs do, a single rule may be all that tells which is meant.
    const unmet = await director.unmetNames(best.cast);
    const isAsLikely = meritOf(option) > meritOf(best.option) - CLOSE_FIT;
    const mayDoBetter = changed.some(([name]) => doubted.includes(name) || (isAsLikely && unmet.includes(name)));
    if (tried.length > MOST.retrials || isNarrower || !mayDoBetter) continue;
    tried.push(await tryOut(option));
  }
  const best = bestOf();
  const rivals = tried.filter(
    (each) =>
      each !== best && Math.abs(each.worth - best.worth) < 0.01 && best.option.fit - each.option.fit < CLOSE_FIT,
  );
  return { cast: best.cast, rivals: rivals.map(({ cast }) => cast) };
}

async function castOnce(context: CheckContext, rules: Rule[]): Promise<Casting> {
  const { actors, numbers } = context.rubric;
  const hasThings = Object.values(actors).some(({ grid }) => grid === undefined);
  if (hasBoard(context.rubric) && !hasThings && Object.keys(numbers).length === 0)
    return { cast: { roles: new Map(), numbers: new Map() }, rivals: [] };
  const measured = await measureInputs(context);
  const onBoard = hasBoard(context.rubric) ? (await surveyBoard(context)).games.map(({ recording }) => recording) : [];
  const recordings = [...(await firstRecordings(context)), ...onBoard];
  const casting = await castByPlay(context, rules, recordings, measured.players.length);
  const { roles, numbers: counters } = casting.cast;
  const unmet = await new Director(context, rules, recordings).unmetNames(casting.cast);
  const lacking = unmet.filter((name) => !roles.has(name) && !counters.has(name) && actors[name]?.grid === undefined);
  if (lacking.length === 0) return casting;
  // What was missing may have shown later in play.
  const later = attemptsSoFar(measured).filter((recording) => !recordings.includes(recording));
  const all = [...recordings, ...later.slice(0, 12)];
  const again = lacking.some((name) => name in actors)
    ? await castByPlay(context, rules, all, measured.players.length)
    : { ...casting, cast: await new Director(context, rules, all).castNumbers(roles, false) };
  return again.cast.roles.size + again.cast.numbers.size > roles.size + counters.size ? again : casting;
}

/** The casting under which the rules fit the game best. By default they are all the rules of the rubric. */
export function findCasting(context: CheckContext, rules = rulesOf(context.rubric)): Promise<Casting> {
  return context.memoize(castOnce, rules);
}
