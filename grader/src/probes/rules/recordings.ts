import { actorsIn, type RuleEvent } from "../../rubric/rules/phrases.ts";
import { widthOf } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { isMover } from "../events/motion.ts";
import type { Recording, Role } from "../events/recording.ts";
import { attempt } from "../pilots/search/attempts.ts";
import { measureInputs } from "../pilots/search/measure.ts";
import { type SearchOptions, search } from "../pilots/search/search.ts";
import { findPrelude } from "./preludes.ts";
import type { Stage } from "./stage.ts";

const EXPLORING_SECONDS = 10;

/** Before there is a cast, all that moves and isn't as wide as the window is taken to matter. */
const MOVERS: Role = {
  key: "movers",
  includes: (thing, { field }) =>
    thing.player === undefined && thing.places.length > 1 && widthOf(thing.actor.extent) < widthOf(field) * 0.6,
};

async function explore(context: CheckContext): Promise<Recording[]> {
  const measured = await measureInputs(context);
  const players = measured.players.map(
    (_, player): Role => ({ key: `player ${player}`, player, includes: (thing) => thing.player === player }),
  );
  const order = {
    tactic: { do: "explore" },
    player: 0,
    roles: [MOVERS, ...players],
    seconds: EXPLORING_SECONDS,
    number: 0,
  } as const;
  const recordings = [measured.idle, ...measured.trials.map(({ recording }) => recording)];
  if (players.length === 0) return recordings;
  let made = await attempt(context, measured, { ...order, roles: [...order.roles] });
  // A player that dies before anything has come tells nothing of what would have.
  for (
    let number = 1;
    number <= 3 && made.endAt !== undefined && !made.recording.thingsOf(MOVERS).some(isMover);
    number++
  ) {
    made = await attempt(context, measured, {
      ...order,
      roles: [...order.roles],
      number,
      backUp: { attempt: made, seconds: number },
    });
  }
  return [...recordings, made.recording];
}

/** The recordings that are made for every rubric: with no input, with each input alone, and of a look around. */
export const firstRecordings = (context: CheckContext): Promise<Recording[]> => context.memoize(explore);

/** The recordings in which an event of play may be, the cheapest first. New play brings `first` about before it. */
export async function* recordingsFor(
  stage: Stage,
  event: RuleEvent,
  options?: SearchOptions,
  first?: RuleEvent,
): AsyncGenerator<Recording> {
  const { context, cast, atAGlance, isGuess, onShort } = stage;
  const measured = await measureInputs(context);
  const known = await firstRecordings(context);
  // The trials share a seed with the idle recording, so they would only repeat what it shows.
  for (const recording of new Set([measured.idle, known.at(-1) as Recording])) yield recording;
  if (atAGlance || actorsIn(event).some((name) => !cast.roles.has(name))) return;
  const prelude = first && (await findPrelude(stage, first));
  for await (const { recording } of search(context, measured, cast, event, { ...options, prelude, isGuess, onShort }))
    yield recording;
}
