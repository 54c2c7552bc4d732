import type { GradeOptions } from "../grading/with-submission.ts";
import type { SubmissionSource } from "../intake/submission.ts";
import { side } from "../rubric/checks/settings.ts";
import type { DraftCheck, Inspection, Observation, SeenActor } from "./observation.ts";
import { holds, tryChecks } from "./try-checks.ts";

const MAX_PLAYERS = 2;
const MAX_OTHERS = 3;
const USUAL_RISES = [1, 2, 5, 10, 100];

/** A rule that a game may have about an actor. Of its checks, the most exact comes first. */
interface Guess {
  about: SeenActor;
  checks: DraftCheck[];
}

function numberChanges(event: object): DraftCheck[][] {
  const rises = [...USUAL_RISES.map((by) => ({ scores: { ...event, by } })), { scores: { ...event } }];
  return [rises, [{ scores: { ...event, by: -1 } }]];
}

function guessesAbout(about: SeenActor, players: SeenActor[]): Guess[] {
  const { moving, swarm } = about.description;
  const touches = players.flatMap(({ name }): DraftCheck[][] => {
    const event = { actor: name, touches: about.name };
    return [
      ...(moving && !swarm ? [[{ bounces: { actor: about.name, off: name } }]] : []),
      [{ collects: event }],
      [{ grows: { ...event, by: 1 } }, { grows: event }],
      ...numberChanges(event),
      [{ ends: event }],
    ];
  });
  const arrivals = moving ? side.options.flatMap((reaches) => numberChanges({ actor: about.name, reaches })) : [];
  return [...touches, ...arrivals].map((checks) => ({ about, checks }));
}

/** Adds what happens in a real-time game when things meet or reach a side: of the usual rules, those that the solution passes. */
export async function withRules(
  source: SubmissionSource,
  inspection: Inspection,
  options: GradeOptions,
): Promise<Inspection> {
  const { runtime, actors } = inspection;
  const players = actors.filter(({ description }) => description.controlled).slice(0, MAX_PLAYERS);
  const others = actors.filter(({ description }) => !description.controlled).slice(0, MAX_OTHERS);
  const guesses = others.flatMap((other) => guessesAbout(other, players));
  const checks = guesses.flatMap((guess) => guess.checks);
  if (checks.length === 0) return inspection;
  const document = {
    runtime,
    actors: Object.fromEntries(actors.map(({ name, description }) => [name, description])),
    categories: guesses.map((guess, at) => ({ id: `guess-${at}`, points: 1, checks: guess.checks })),
  };
  const findings = await tryChecks(source, document, options);
  const confirm = (guess: Guess): Observation[] =>
    guess.checks
      .flatMap((check): Observation[] => {
        const finding = findings[checks.indexOf(check)];
        return holds(finding) ? [{ topic: "rules", says: finding?.message, checks: [check] }] : [];
      })
      .slice(0, 1);
  return {
    ...inspection,
    actors: actors.map((actor) => ({
      ...actor,
      observations: [...actor.observations, ...guesses.filter(({ about }) => about === actor).flatMap(confirm)],
    })),
  };
}
