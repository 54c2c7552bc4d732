import type { Side } from "../../rubric/checks/settings.ts";
import { type Actor, describeEnd } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { findContacts } from "../events/contacts.ts";
import type { Occurrence, Outcome } from "../events/occurrence.ts";
import { castPieces } from "../play/cast.ts";
import { canBeSteered, findAtStart, hasControls, slides } from "../play/pieces.ts";
import { findRivals, MAX_RIVALS } from "../play/rivals.ts";
import type { Part } from "../play/roles.ts";
import { guardedSide } from "../play/roles.ts";
import type { Survey } from "../play/survey.ts";
import { isSameKind } from "../sight/kinds.ts";
import { longerSideOf, shorterSideOf } from "../sight/space.ts";
import { isAlwaysLost } from "./always-lost.ts";
import { hunt } from "./hunt.ts";
import { pursue } from "./pursuit.ts";
import { playRally } from "./rally.ts";
import { findVisits } from "./sides.ts";

function outcomeOf(occurrences: Occurrence[], { game, ready }: Survey, isOurs: boolean, message = ""): Outcome {
  return { occurrences, obstacle: { message, evidence: game.moment(ready), isOurs } };
}

/** Names an actor that doesn't move, if there is one. It is then the game's fault that the event can't happen. */
function findFault(parts: Part[]): string | undefined {
  const idle = parts.every(({ role, motion }) => role !== "controlled" && !motion);
  const culprit = parts.find(({ stuck }) => stuck) ?? (idle ? parts[0] : undefined);
  return culprit && `${culprit.title} doesn't move.`;
}

const describeLoss = async (context: CheckContext, ball: Part): Promise<string | undefined> =>
  (await isAlwaysLost(context, ball)) ? "It is always lost before it gets there." : undefined;

export async function reachSide(context: CheckContext, survey: Survey, part: Part, side: Side): Promise<Outcome> {
  const occurrences = (await findVisits(context, part, side)).map(
    ({ game, before, after, spot, mode, next, isStaged }): Occurrence => ({
      game,
      before,
      at: spot.scene,
      after,
      actor: spot.actor,
      isStaged,
      bounced: mode === "bounce",
      ending: mode !== "end" ? undefined : next ? "restarts" : "stops",
    }),
  );
  const fault = findFault([part]) ?? (occurrences.length === 0 ? await describeLoss(context, part) : undefined);
  return outcomeOf(occurrences, survey, !fault, fault);
}

/** A steered actor runs into its own body, which it first grows on any of the rubric's other actors. */
async function touchItself(context: CheckContext, survey: Survey, part: Part): Promise<Outcome> {
  if (!canBeSteered(part)) return outcomeOf([], survey, false, `${part.title} can't be steered.`);
  let outcome = outcomeOf([], survey, true, "Nothing was found that makes it grow.");
  let hasGrown = false;
  const cast = castPieces(context.rubric, survey);
  const rivals = [...cast.keys()].flatMap((name) =>
    findRivals(context.rubric, survey, cast, name).slice(0, MAX_RIVALS),
  );
  for (const prey of [...cast.values(), ...rivals].filter((piece) => !hasControls(piece))) {
    const { bite, grew, occurrences, obstacle } = await context.memoize(hunt, part.index, prey.index);
    if (bite) return { occurrences: [bite] };
    hasGrown ||= grew;
    outcome =
      occurrences.length > 0
        ? outcomeOf([], survey, false, "It grows no body to run into.")
        : { occurrences, obstacle };
  }
  return hasGrown
    ? outcomeOf([], survey, true, "No turn led it into its body, which may have been too short.")
    : outcome;
}

async function meetInRally(context: CheckContext, survey: Survey, ball: Part, other: Part): Promise<Outcome> {
  const guarded = survey.pieces.filter(hasControls).map((player) => guardedSide(player, survey.ready.window.view));
  const own = other.side;
  let end: string | undefined;
  // First defend every side. Then let the ball past each other paddle, as the next serve may go towards `other`.
  for (const open of [null, ...guarded.filter((side) => side !== own)]) {
    const rally = await context.memoize(playRally, ball.index, open, 0);
    const { id } = findAtStart(other, survey, rally.ready) ?? other.actor;
    const known = [ball, ...survey.pieces.filter(hasControls)].map(
      (piece) => findAtStart(piece, survey, rally.ready)?.id,
    );
    const isOther = (actor: Actor): boolean =>
      other.swarm ? isSameKind(actor, other.actor) && !known.includes(actor.id) : actor.id === id;
    const occurrences = findContacts(rally, isOther, other.swarm);
    if (occurrences.length > 0) return { occurrences };
    if (rally.game.scene.program.state === "crashed") end = describeEnd(rally.game.scene);
  }
  end ??= await describeLoss(context, ball);
  return outcomeOf([], survey, !end, end);
}

/** Two actors that are to touch. `player` is the one with controls, if either has any. */
interface Encounter {
  context: CheckContext;
  survey: Survey;
  player: Part;
  target: Part;
  /** Whichever of the two moves by itself and is the only one of its kind. */
  ball?: Part;
}

/** A way of playing towards a touch. It is chosen by how the actors move and are controlled. */
interface Pilot {
  suits(encounter: Encounter): boolean;
  fly(encounter: Encounter): Promise<Outcome>;
}

const roams = (player: Part): boolean => hasControls(player) && canBeSteered(player) && !slides(player);

/** A bar that the rubric gives a side to guard is a paddle, even if it can also move away from that side. */
const isPaddle = (player: Part, { rubric }: CheckContext): boolean =>
  slides(player) ||
  (longerSideOf(player.actor.extent) > shorterSideOf(player.actor.extent) * 2 &&
    Object.values(rubric.actors).some(({ side, controlled }) => controlled && side === player.side));

const isIntercepted = ({ context, player, ball }: Encounter): boolean =>
  ball !== undefined && (!hasControls(player) || isPaddle(player, context));

/** An item that falls straight at a lone player may vanish when caught, before any frame shows the contact. */
const fallsStraight = ({ ball, survey }: Encounter): boolean =>
  Math.round(ball?.motion?.direction ?? 1) % 90 === 0 && survey.pieces.filter(hasControls).length === 1;

/** Steers an actor that keeps going into its target. */
const STEER: Pilot = {
  suits: ({ context, player }) => roams(player) && !isPaddle(player, context),
  fly: ({ context, player, target }) => context.memoize(hunt, player.index, target.index),
};

/** Slides the paddles into the way of a ball, which sooner or later touches the other actor. */
const INTERCEPT: Pilot = {
  suits: isIntercepted,
  fly: ({ context, survey, player, target, ball }) =>
    ball === player ? meetInRally(context, survey, player, target) : meetInRally(context, survey, target, player),
};

/** Moves an actor by its keys or the pointer to its target, or into the target's path. */
const PURSUE: Pilot = {
  suits: (encounter) =>
    hasControls(encounter.player) &&
    !roams(encounter.player) &&
    (!isIntercepted(encounter) || fallsStraight(encounter)),
  fly: async ({ context, survey, player, target }) => {
    const kind = { many: target.swarm, color: target.color !== undefined };
    return outcomeOf(await context.memoize(pursue, player.index, target.index, kind), survey, true);
  },
};

const PILOTS = [STEER, INTERCEPT, PURSUE];

/** Tries each pilot that suits, until one brings the two together or finds that the game doesn't let them meet. */
export async function bringTogether(context: CheckContext, survey: Survey, part: Part, other: Part): Promise<Outcome> {
  if (part.index === other.index) return touchItself(context, survey, part);
  const fault = findFault([part, other]);
  if (fault) return outcomeOf([], survey, false, fault);
  const [player, target] = hasControls(part) || !hasControls(other) ? [part, other] : [other, part];
  const ball = [part, other].find(({ role, swarm }) => role === "free" && !swarm);
  const encounter = { context, survey, player, target, ball };
  let outcome = outcomeOf([], survey, false, `${player.title} answers no key.`);
  for (const pilot of PILOTS.filter(({ suits }) => suits(encounter))) {
    outcome = await pilot.fly(encounter);
    if (outcome.occurrences.length > 0 || !outcome.obstacle?.isOurs) break;
  }
  return outcome;
}
