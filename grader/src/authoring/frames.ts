import type { CheckContext } from "../probes/check-context.ts";
import { gapOf } from "../probes/events/motion.ts";
import { type Cast, lastOfPlay } from "../probes/events/named-things.ts";
import { placeAt, type Recording } from "../probes/events/recording.ts";
import type { Game } from "../probes/game.ts";
import { attemptsSoFar } from "../probes/pilots/search/attempts.ts";
import { measureInputs } from "../probes/pilots/search/measure.ts";
import { surveyPlay } from "../probes/play/survey.ts";
import { findPlayers } from "../probes/play/turns/players.ts";
import type { Playthrough } from "../probes/playthrough.ts";
import { surveyBoard } from "../probes/rules/board/survey.ts";
import { findCasting, rulesOf } from "../probes/rules/casting.ts";
import { firstRecordings } from "../probes/rules/recordings.ts";
import { readAgain } from "../probes/sight/counters.ts";
import { groupBy, minBy } from "../probes/statistics.ts";
import type { ShownThing, SolutionView } from "../report/solution-view.ts";
import { type Actor, type Box, boxOf, contains, middleOf, type Scene, unite } from "../scene/index.ts";
import { wholeSceneAt } from "../scene/merge-changes.ts";
import { describeLooks } from "./observation.ts";

// Finds a few frames of a game that show what the grader takes each of a rubric's actors and numbers to be.

interface Sighting extends Omit<ShownThing, "places"> {
  box: Box;
}

interface Frame {
  game: Game;
  scene: Scene;
  sightings: Sighting[];
}

const MOST_FRAMES = 3;
/** So many moments of each recording are looked at. */
const SAMPLES = 60;
const MOST_BOXES = 80;

const keyOf = ({ list, name }: Sighting): string => `${list} ${name}`;

function sightingOf(name: string, actor: Actor, box = boxOf(actor)): Sighting {
  return { list: "actors", name, looks: describeLooks(actor), box };
}

function frameAt(recording: Recording, at: number, { roles, numbers }: Cast): Frame {
  const scene = recording.scene(at);
  const actors = [...roles].flatMap(([name, role]) =>
    recording
      .shownOf(role, at)
      .map((thing) => sightingOf(name, thing.actor, placeAt(thing, at).box))
      .filter(({ box }) => contains(recording.field, middleOf(box)))
      .slice(0, MOST_BOXES),
  );
  const counters = [...numbers].flatMap(([name, counter]): Sighting[] => {
    const now = readAgain(counter, scene);
    if (!now) return [];
    const looks = now.icons ? "a row of icons" : `in "${now.text.text.trim()}"`;
    return [{ list: "numbers", name, looks, box: now.box }];
  });
  return { game: recording.game, scene, sightings: [...actors, ...counters] };
}

async function framesInRealTime(context: CheckContext): Promise<Frame[]> {
  const { cast } = await findCasting(context);
  const recordings = new Set([...(await firstRecordings(context)), ...attemptsSoFar(await measureInputs(context))]);
  return [...recordings].flatMap((recording) => {
    const last = lastOfPlay(recording, cast);
    const stride = Math.ceil((last + 1) / SAMPLES);
    return Array.from({ length: Math.ceil(last / stride) }, (_, count) => frameAt(recording, count * stride, cast));
  });
}

async function framesInTurns(context: CheckContext): Promise<Frame[]> {
  const players = await context.memoize(findPlayers);
  if (!players) return [];
  const { session } = players.presses;
  const sightings = [...players.pieces].map(([name, { index }]) =>
    sightingOf(name, session.actor(index, session.opening)),
  );
  return [{ game: session.game, scene: session.opening, sightings }];
}

async function framesOfBoard(context: CheckContext, name: string): Promise<Frame[]> {
  const [first] = (await surveyBoard(context)).games;
  if (!first || first.cells.length === 0) return [];
  const { recording, cells, moves } = first;
  const board: Sighting = { list: "actors", name, looks: `${cells.length} cells`, box: cells.reduce(unite) };
  return [{ game: recording.game, scene: recording.scene(moves[1]?.until ?? 0), sightings: [board] }];
}

async function allFrames(context: CheckContext): Promise<Frame[]> {
  const { rubric } = context;
  const board = Object.keys(rubric.actors).find((name) => rubric.actors[name]?.grid !== undefined);
  if (board !== undefined) return framesOfBoard(context, board);
  const isInTurns = rulesOf(rubric).length === 0 && (await surveyPlay(context)).pace === "turns";
  return isInTurns ? framesInTurns(context) : framesInRealTime(context);
}

/** How close two different actors come. */
function leastGapIn({ sightings }: Frame): number {
  const actors = sightings.filter(({ list }) => list === "actors");
  const gaps = actors.flatMap((a) => actors.filter((b) => a.name < b.name).map((b) => gapOf(a.box, b.box)));
  return gaps.reduce((least, gap) => Math.min(least, gap), Number.MAX_SAFE_INTEGER);
}

/** Again and again, takes the frame with the most things that no earlier choice shows, and with those furthest apart. */
function chooseFrames(frames: Frame[]): Frame[] {
  const chosen: Frame[] = [];
  while (chosen.length < MOST_FRAMES) {
    const shown = new Set(chosen.flatMap(({ sightings }) => sightings.map(keyOf)));
    const gainOf = ({ sightings }: Frame) => new Set(sightings.map(keyOf).filter((key) => !shown.has(key))).size;
    const most = Math.max(0, ...frames.map(gainOf));
    if (most === 0) break;
    const fullest = frames.filter((frame) => gainOf(frame) === most);
    chosen.push(minBy(fullest, (frame) => -leastGapIn(frame)) as Frame);
  }
  return chosen;
}

export async function findFrames(context: CheckContext): Promise<Pick<SolutionView, "frames" | "things">> {
  const { actors, numbers } = context.rubric;
  const hasNames = Object.keys({ ...actors, ...numbers }).length > 0;
  const frames = hasNames && context.loadErrors.length === 0 ? chooseFrames(await allFrames(context)) : [];
  const placed = frames.flatMap(({ sightings }, frame) => sightings.map((sighting) => ({ ...sighting, frame })));
  const things = [...groupBy(placed, keyOf).values()].map((group): ShownThing => {
    const { list, name, looks } = group[0] as Sighting;
    return { list, name, looks, places: group.map(({ frame, box }) => ({ frame, box })) };
  });
  return {
    frames: frames.map(({ game, scene }) => wholeSceneAt((game as Playthrough).paint.changes, scene.index)),
    things,
  };
}
