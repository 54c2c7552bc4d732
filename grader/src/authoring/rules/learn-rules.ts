import type { CheckContext } from "../../probes/check-context.ts";
import { findCountChanges } from "../../probes/events/counts.ts";
import { type Cast, endOf, lastOfPlay } from "../../probes/events/named-things.ts";
import type { Recording } from "../../probes/events/recording.ts";
import { nameOf } from "../../probes/pilots/search/controller.ts";
import { type Measured, measureInputs } from "../../probes/pilots/search/measure.ts";
import { boundKeys } from "../../probes/play/opening.ts";
import { findCounters } from "../../probes/rules/number-candidates.ts";
import { firstRecordings } from "../../probes/rules/recordings.ts";
import { legibleTexts } from "../../probes/sight/texts.ts";
import { describeActor, describeRule, nameByLooks, type Observation, type Seen } from "../observation.ts";
import { learnInputs } from "./input-rules.ts";
import { ifThen, Learner, type Lesson } from "./learner.ts";
import { nameKinds, nameNumbers, withoutTwins } from "./names.ts";
import { learnClicks, learnPlay } from "./play-rules.ts";
import { findKinds } from "./things.ts";

const MOST_NUMBERS = 4;
const STAND_IN = /\b(thing|number)-\d+\b/g;

export function observationOf({ topic, criterion, rule }: Lesson): Observation {
  return { topic, criterion, says: describeRule(rule), checks: [{ rule }] };
}

/** Puts names in place of the stand-ins, all through a value. */
function withNames<T>(value: T, names: ReadonlyMap<string, string>): T {
  return JSON.parse(JSON.stringify(value).replace(STAND_IN, (standIn) => names.get(standIn) ?? standIn));
}

/** The counters under their stand-in names, less limits such as the 5 of "2/5". Those that were seen to change come first. */
function findNumbers(recordings: Recording[], roles: Cast["roles"]): Cast["numbers"] {
  const counters = findCounters(recordings, (recording) => lastOfPlay(recording, { roles, numbers: new Map() })).filter(
    ({ caption }) => caption !== "/",
  );
  const changing = counters.filter((counter) => recordings.some((each) => findCountChanges(each, counter).length > 0));
  const ordered = [...new Set([...changing, ...counters])].slice(0, MOST_NUMBERS);
  return new Map(ordered.map((counter, index) => [`number-${index + 1}`, counter]));
}

function unexplainedInputs({ idle, trials, setup, players }: Measured, explained: Set<string>): string[] {
  const gestures = setup.entry.gestures.flatMap((gesture) => ("waitMs" in gesture ? [] : gesture));
  const starters = [...gestures, ...(setup.serve ? [setup.serve] : [])].map(nameOf);
  const turners = players.flatMap(({ controls }) => controls.filter(({ does }) => does === "turn"));
  const names = trials.map(({ button }) => nameOf(button)).filter((name) => !explained.has(name));
  const roleOf = (name: string): string => {
    if (starters.includes(name)) return "starts play. The grader finds that out in each game, so it needs no rule.";
    const turns = turners.some(({ button }) => nameOf(button) === name);
    return turns ? 'turns the player. The check "turns" asks for that.' : "was tried, and no rule says what it does.";
  };
  const untried = boundKeys(idle.scene(idle.last)).filter(
    (key) => key !== "*" && trials.every(({ button }) => nameOf(button) !== key),
  );
  return [
    ...names.map((name) => `${name === "click" ? "A click" : `The key "${name}"`} ${roleOf(name)}`),
    ...untried.map((key) => `The key "${key}" wasn't tried, since it may leave, pause or restart the game.`),
  ];
}

/** Finds a solution's things and numbers, guesses rules about them, and gives those that held in this context's seed. */
export async function learnRules(context: CheckContext, announce: (what: string) => void): Promise<Seen> {
  announce("the keys and the pointer");
  const measured = await measureInputs(context);
  const recordings = await firstRecordings(context);
  const kinds = await findKinds(context, recordings);
  const roles = new Map(kinds.map(({ name, group }) => [name, group]));
  const cast: Cast = { roles, numbers: findNumbers(recordings, roles) };
  const workingNames = new Map([
    ...kinds.map(({ name, isPlayer, group }) => [name, isPlayer ? "player" : nameByLooks(group.actor)] as const),
    ...[...cast.numbers].map(([name, { caption }]) => [name, caption || "a number"] as const),
  ]);
  const learner = new Learner({ context, cast }, ({ criterion }) =>
    announce(`"${withNames(criterion, workingNames)}"`),
  );
  const stocks = [...cast.numbers].filter(([, { value }]) => value > 0).map(([name]) => name);
  const lineup = { learner, kinds, numbers: [...cast.numbers.keys()], stocks };

  const explained = await learnInputs(learner, kinds, measured);
  const takesClicks = measured.trials.some(({ button }) => "click" in button);
  if (takesClicks && !explained.has("click") && !measured.setup.serve && (await learnClicks(lineup))) {
    explained.add("click");
  }
  await learnPlay(lineup);
  const isTimed = !learner.knowsEnding && measured.players.length === 0;
  if (isTimed) await learner.learn({ topic: "rules", criterion: "game ends" }, ifThen("wait", "game ends", 60));

  const kept = withoutTwins(kinds, learner.lessons);
  const twins = kinds.filter(({ name }) => !kept.some((kind) => kind.name === name));
  const namesNoTwin = (value: unknown) => !twins.some(({ name }) => JSON.stringify(value).includes(name));
  const lessons = learner.lessons.filter(namesNoTwin);
  const actors = nameKinds(kept, lessons, measured.idle.field);
  const numbers = nameNumbers(cast.numbers, lessons);
  const names = new Map([
    ...actors.map(({ kind, name }) => [kind.name, name] as const),
    ...numbers.map(({ standIn, name }) => [standIn, name] as const),
  ]);
  const mentioned = new Set(JSON.stringify(lessons).match(STAND_IN));
  const hasEnded = recordings.some((recording) => endOf(recording, cast));
  const unexplained = [
    ...unexplainedInputs(measured, explained),
    ...learner.unexplained.filter(namesNoTwin),
    ...[...names.keys()].filter((name) => !mentioned.has(name)).map((name) => `No rule was found about "${name}".`),
    ...(hasEnded && !learner.knowsEnding ? ["The game was seen to end, and no rule says why."] : []),
  ];
  const observationsAbout = (name?: string) => lessons.filter(({ about }) => about === name).map(observationOf);
  const scene = measured.idle.scene(0);
  const named = withNames(
    {
      actors: actors.map(({ kind: { name: standIn, group }, name, description }) => ({
        name,
        description,
        says: describeActor(group.actor, group.atOnce, group.start),
        observations: observationsAbout(standIn),
      })),
      observations: observationsAbout(undefined),
      unexplained,
    },
    names,
  );
  return {
    ...named,
    numbers: numbers.map(({ name, description, counter }) => ({
      name,
      description,
      says: counter.icons ? "a row of icons" : `in "${counter.text.text.trim()}"`,
    })),
    window: scene.window,
    texts: legibleTexts(scene).map(({ text }) => text),
  };
}
