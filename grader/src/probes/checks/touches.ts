import { type Actor, contains, describeEnd, distance, grow, place } from "../../scene/index.ts";
import { fail, graderTrouble, partly, pass, unsure } from "../../scoring/index.ts";
import type { CheckRunner } from "../check-context.ts";
import { endsByCrash } from "../events/game-end.ts";
import { findShown, type Occurrence, show, wasTaken } from "../events/occurrence.ts";
import { touchWithDraws } from "../pilots/chase.ts";
import { isSteered, longestStepPx } from "../play/pieces.ts";
import { findOtherSides } from "../play/sideways.ts";
import { surveyPlay } from "../play/survey.ts";
import { isSameKind } from "../sight/kinds.ts";
import { longerSideOf, shownActors } from "../sight/space.ts";
import { mayBeNextItem } from "../sight/successor.ts";
import { judgeEach, withEvent } from "./with-event.ts";
import { doubtInOneMode } from "./with-pieces.ts";
import { doubtIf, lower } from "./wording.ts";

/** Scripted random numbers that show the corners of the range from which a new place is chosen. */
const EXTREME_DRAWS = [0.99999, 0];
/** Less extreme numbers, which still choose the last cell of a board, but not the last pixel. */
const RARE_DRAWS = [0.99, 0.01];

/** No meal adds as much to a body as this way is long. */
const LONG_WAY = { widths: 8, px: 150 };

const describeStop = ({ after }: Occurrence): string => `the game ends. ${describeEnd(after) ?? ""}`.trim();

export const checkBounces: CheckRunner<"bounces"> = async (context, { actor, off }) => {
  const result = await withEvent(context, { actor, touches: off }, (happening) => {
    const [first] = happening.occurrences;
    if (first.bounced === undefined)
      return graderTrouble(`${happening.when}, the grader could not tell which way it went on.`, show(first));
    return judgeEach(happening, "it bounces back", ({ bounced }) =>
      bounced ? undefined : "it goes through. It should bounce back.",
    );
  });
  // A bounce is the same at any side, so a person may accept it in a game that is turned sideways.
  const { side } = context.rubric.actors[off] ?? {};
  return doubtIf(result.credit < 1 && !!side && !!findOtherSides(await surveyPlay(context), side), result);
};

/** What took the touched actor's place: itself somewhere else, or a new one. */
function findNextItem({ before, after, other, actor }: Occurrence): Actor | undefined {
  const isLikely = (each: Actor) => other && mayBeNextItem(each, before.actors, other, actor);
  const visible = after.actors.filter((each) => each.visible);
  const [same, born] = [visible.find(({ id }) => id === other?.id), shownActors(after).filter(isLikely)];
  const newcomer = born.find((each) => other && isSameKind(each, other)) ?? born[0];
  return same && contains(grow(after.window.view, 100), same) ? same : newcomer;
}

/** A window's title bar and borders differ from system to system, so what they alone may hide counts as inside. */
function landsOutside(occurrence: Occurrence, part: "middle" | "whole"): boolean {
  const next = findNextItem(occurrence);
  if (!next) return false;
  const { view, frameMarginPx = 0 } = occurrence.after.window;
  const slackPx = part === "middle" ? 0.5 : longerSideOf(next.extent) / 2 - 1;
  return !contains(grow(view, frameMarginPx + slackPx), next);
}

export const checkCollects: CheckRunner<"collects"> = (context, { actor, touches, item: fate }) =>
  withEvent(context, { actor, touches }, async (happening) => {
    const { part, other, when } = happening;
    const name = lower(other.title);
    const should = `It should ${{ moves: "move to another place", vanishes: "vanish", either: "vanish or move" }[fate ?? "either"]}.`;
    const hasMoved = ({ other: touched = other.actor, after }: Occurrence): boolean => wasTaken(touched, after, 0);
    const moves = happening.occurrences.filter(hasMoved).length;
    const usuallyMoves = moves >= 3 && moves === happening.occurrences.length - 1;
    const result = judgeEach(happening, `${name} ${fate ?? "is taken"}`, (occurrence) => {
      const { before, after, other: touched = other.actor, ending } = occurrence;
      if (ending) return describeStop(occurrence);
      const ownWayPx =
        ((other.motion?.stepPx ?? 0) * (after.frame - before.frame)) / (other.motion?.framesPerStep ?? 1);
      // On a small board, a random place is now and then the old one.
      const hasGrown = !!occurrence.body && occurrence.body.after.parts > occurrence.body.before.parts;
      if (hasGrown && !hasMoved(occurrence) && usuallyMoves && fate === "moves") return undefined;
      if (!wasTaken(touched, after, ownWayPx / 2)) return `${name} stays. ${should}`;
      if (fate === "vanishes" && findShown(after, touched)) return `${name} moves. ${should}`;
      return fate === "moves" && !findNextItem(occurrence) ? `${name} is gone for good. ${should}` : undefined;
    });
    if (result.credit < 1 || fate !== "moves" || other.motion) return result;
    const touchesWith = async (draws: number[]): Promise<Occurrence[]> => {
      const found: Occurrence[] = [];
      for (const draw of isSteered(part) ? draws : [])
        found.push(...(await context.memoize(touchWithDraws, part.index, other.index, draw)));
      return found;
    };
    const all = [...happening.occurrences, ...(await touchesWith(EXTREME_DRAWS))];
    const astray = all.find((occurrence) => landsOutside(occurrence, "middle"));
    if (astray) {
      const message = `${when}, ${name} can move to ${place(findNextItem(astray) as Actor)}, which is outside the window.`;
      // A person may let it pass where a part still shows, or where only the rarest draws hide all of it.
      const usual = [...happening.occurrences, ...(await touchesWith(RARE_DRAWS))];
      const review = !usual.some((occurrence) => landsOutside(occurrence, "whole"));
      return { ...partly(message, astray.game.moment(astray.after)), review };
    }
    const places = all.flatMap((occurrence) => findNextItem(occurrence) ?? []);
    const isFixed = places.length > 2 && places.every((each) => distance(each, places[0] as Actor) < 1);
    return isFixed ? partly(`${when}, ${name} always moves to ${place(places[0] as Actor)}.`, result.evidence) : result;
  });

/** Whether later touches show that the body did grow at this touch, and the new segment was only hidden. */
function wasPartHidden(occurrence: Occurrence, all: Occurrence[]): boolean {
  const parts = occurrence.body?.before.parts ?? 0;
  const later = all
    .slice(all.indexOf(occurrence) + 1)
    .flatMap(({ game, body }) => (game === occurrence.game && body ? body : []));
  const catchesUp = later.some(({ before }, touchesBetween) => before.parts > parts + touchesBetween);
  // Many games always draw the first segment under the head, so the first growth never shows.
  const growsAfterFirst =
    parts === 0 && later.length > 1 && later.every(({ before, after }) => after.parts > before.parts);
  return catchesUp || growsAfterFirst;
}

/** Whether the body gained all the way from each touch to the next, as one does whose tail is never taken off. */
function growsAllTheTime(occurrences: Occurrence[]): boolean {
  const ways = occurrences.slice(1).flatMap(({ game, actor, body }, at) => {
    const earlier = occurrences[at] as Occurrence;
    const px = distance(actor, earlier.actor);
    const isLong = px > Math.max(longerSideOf(actor.extent) * LONG_WAY.widths, LONG_WAY.px);
    const gainPx = (body?.before.lengthPx ?? 0) - (earlier.body?.before.lengthPx ?? 0);
    return game === earlier.game && isLong ? { px, gainPx } : [];
  });
  return ways.length > 1 && ways.every(({ px, gainPx }) => gainPx >= px);
}

export const checkGrows: CheckRunner<"grows"> = (context, { actor, touches, by }) =>
  withEvent(context, { actor, touches }, (happening) => {
    const { part, occurrences } = happening;
    if (!occurrences[0].body)
      return fail(`${part.title} doesn't keep going when it is steered, so it has no trail.`, show(occurrences[0]));
    const should = `It should grow${by ? ` by ${by}` : ""}.`;
    if (growsAllTheTime(occurrences))
      return fail(
        `${part.title} grows at every step. It should grow only when it touches ${lower(happening.other.title)}.`,
        show(occurrences[0]),
      );
    const result = judgeEach(happening, `it grows${by ? ` by ${by}` : ""}, and its body follows it`, (occurrence) => {
      const { body, ending } = occurrence;
      if (ending || !body) return describeStop(occurrence);
      const [gain, added] = [body.after.parts - body.before.parts, body.after.others - body.before.others];
      if (gain <= 0 && wasPartHidden(occurrence, occurrences)) return undefined;
      if (gain <= 0 && added > 0) return "a part is added, but it doesn't follow in line behind the head.";
      if (gain <= 0) return `it stays as long as it was. ${should}`;
      return by !== undefined && gain !== by ? `it grows by ${gain}. ${should}` : undefined;
    });
    // Parts that are less than a pixel apart are drawn on each other, and can't be counted.
    const hasAdded = occurrences.some(({ body }) => body && body.after.others > body.before.others);
    return doubtIf(result.credit < 1 && hasAdded && longestStepPx(part) <= 1, result);
  });

export const checkEnds: CheckRunner<"ends"> = (context, { game: wanted, lives, ...event }) =>
  withEvent(context, event, ({ occurrences, when, survey }) => {
    const isFinal = ({ ending }: Occurrence): boolean => (lives > 1 ? ending === "stops" : ending !== undefined);
    const at = occurrences.findIndex(isFinal);
    const occurrence = occurrences[at];
    const should = `It should ${wanted === "restarts" ? "start again" : "end"}${lives > 1 ? ` after ${lives} times` : ""}.`;
    if (!occurrence && occurrences.length < lives) {
      return graderTrouble(
        `${when}, the game goes on, but that was seen only ${occurrences.length} times.`,
        show(occurrences[0]),
      );
    }
    if (!occurrence) return doubtInOneMode(fail(`${when}, the game goes on. ${should}`, show(occurrences[0])), survey);
    const evidence = show(occurrence);
    if (endsByCrash(occurrence)) return partly(`${when}, ${describeStop(occurrence)}`, evidence);
    if (occurrence.isOnlyShortened)
      return unsure(partly(`${when}, it loses its body, but runs on. ${should}`, evidence));
    const seen = `${when}, the game ${occurrence.ending === "stops" ? "ends" : "starts again"}`;
    if (at + 1 !== lives) return unsure(partly(`${seen}, after ${at + 1} of these. ${should}`, evidence));
    return wanted && wanted !== occurrence.ending ? partly(`${seen}. ${should}`, evidence) : pass(`${seen}.`, evidence);
  });
