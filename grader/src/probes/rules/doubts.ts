import { isDeepStrictEqual } from "node:util";
import { actorsIn } from "../../rubric/rules/phrases.ts";
import { phrasesOf, type Rule } from "../../rubric/rules/rule.ts";
import {
  type Box,
  boundsOf,
  boxOf,
  contains,
  encloses,
  grow,
  middleOf,
  overlaps,
  type Scene,
  widthOf,
} from "../../scene/index.ts";
import { isInWindow } from "../../scene/legible-texts.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import { gapOf, isMover } from "../events/motion.ts";
import { roleOf } from "../events/named-things.ts";
import { changesByItself, placeAt, type Recording, type Role, type Thing } from "../events/recording.ts";
import { nameOf } from "../pilots/search/controller.ts";
import { type Measured, measureInputs } from "../pilots/search/measure.ts";
import { boundKeys, invitesStart } from "../play/opening.ts";
import { hasBoard } from "../play/roles.ts";
import { surveyStart } from "../play/survey.ts";
import { hasCaption } from "../sight/series.ts";
import { shorterSideOf } from "../sight/space.ts";
import { lettersOf } from "../sight/texts.ts";
import type { BoardGame } from "./board/board-game.ts";
import { surveyBoard } from "./board/survey.ts";
import { rulesOf } from "./casting.ts";
import { judge, namesIn } from "./judge.ts";
import { firstRecordings } from "./recordings.ts";
import type { Stage } from "./stage.ts";

const FEWEST_BLOCKS = 4;
/** What is wider than this share of the field is a backdrop or the ground. */
const SCENERY_SHARE = 0.6;
const LEAST_SECONDS_ALONE = 9;

/**
 * Whether an unfinished game draws nothing but a backdrop, its players and the things of `roles`, and so can hide no other
 * actor. Where there is no player, it must not listen for anything that might lead on.
 */
async function showsOnly(context: CheckContext, roles: Role[]): Promise<boolean> {
  const { players, idle } = await measureInputs(context);
  const last = idle.scene(idle.last);
  const mayLeadOn = boundKeys(last).length > 0 || last.controls.clicks || last.texts.length > 0;
  if (players.length === 0 && (mayLeadOn || last.shapes.length > 0)) return false;
  return (await firstRecordings(context)).every(
    (recording) =>
      recording.things.every(
        (thing) => thing.player !== undefined || roles.some((role) => role.includes(thing, recording)),
      ) &&
      recording.scenes.every((scene) => loosePaintIn(scene).length <= 1 && canPlayOn(scene)) &&
      !invitesStart(recording.scene(recording.last)),
  );
}

/** The shapes that show no actor. A library that retains its shapes also lists those that do. */
function loosePaintIn({ shapes, actors }: Scene): Box[] {
  const isOfActor = (box: Box) => actors.some((actor) => encloses(grow(boxOf(actor), 2), box));
  return shapes.filter((shape) => !(shape.retained && isOfActor(boundsOf(shape)))).map(boundsOf);
}

/** Whether each key that the game listens for was tried, and no words or pictures could tell of another way to begin. */
function leavesNothingToTry({ idle, trials }: Measured): boolean {
  const scene = idle.scene(idle.last);
  const tried = ["*", ...trials.map(({ button }) => nameOf(button))];
  const hasPictures = scene.actors.some(({ image }) => image) || scene.shapes.some(({ form }) => form === "image");
  const hasWords = scene.texts.some(({ text }) => !/\d/.test(text));
  const takesAnyInput =
    scene.controls.clicks || [...scene.controls.pressKeys, ...scene.controls.releaseKeys].includes("*");
  return !(hasPictures && takesAnyInput) && !hasWords && boundKeys(scene).every((key) => tried.includes(key));
}

/** Whether the player was in play for a good while, and all else stood still with no way left to set it going. */
async function playsAlone(context: CheckContext): Promise<boolean> {
  const recordings = await firstRecordings(context);
  const longest = recordings.at(-1) as Recording;
  const isNarrow = (box: Box) => widthOf(box) < widthOf(longest.field) * SCENERY_SHARE;
  const othersIn = ({ things }: Recording) =>
    things.filter(({ player, actor }) => player === undefined && isNarrow(actor.extent));
  const paintIn = (scene: Scene) => loosePaintIn(scene).filter(isNarrow);
  const staysPut = ({ first, last, places }: Thing) => first === 0 && last === longest.last && places.length === 1;
  const firstPaint = paintIn(longest.scene(0));
  // Something waiting outside the window might enter under another version of the game's library, which rounds steps
  // differently. So it can't be called absent.
  const { actors, window } = longest.scene(0);
  if (![...firstPaint, ...actors.map(boxOf)].every((box) => overlaps(box, window.view))) return false;
  const steered = longest.things.find((thing) => thing.player !== undefined && thing.last === longest.last);
  if (!steered) return false;
  const measured = await measureInputs(context);
  // A player that goes by itself halts when the game is over. Any other may have had nothing to move for.
  const playedUntil = measured.players.some(({ drifts }) => drifts) ? placeAt(steered, longest.last).at : longest.last;
  return (
    longest.seconds(steered.first, playedUntil) >= LEAST_SECONDS_ALONE &&
    (othersIn(longest).length === 0 || leavesNothingToTry(measured)) &&
    othersIn(longest).every(staysPut) &&
    !recordings.flatMap(othersIn).some(isMover) &&
    longest.scenes.every((scene) => !invitesStart(scene) && isDeepStrictEqual(paintIn(scene), firstPaint))
  );
}

/** Whether the game listens for nothing and moves nothing, so that its first screen is all that there is of it. */
async function isLifeless(context: CheckContext): Promise<boolean> {
  const { idle } = await measureInputs(context);
  const listens = ({ controls }: Scene) =>
    controls.clicks || controls.pointer || controls.pressKeys.length + controls.releaseKeys.length > 0;
  const isBare = (scene: Scene) => scene.program.state === "running" && scene.texts.length === 0 && !listens(scene);
  return idle.things.length > 0 && idle.scenes.every(isBare) && !idle.things.some(isMover);
}

/** Whether the game surely has no such actor. One that might come late counts as absent only if the window is bare. */
export async function isSurelyAbsent({ context, cast }: Stage, name: string): Promise<boolean> {
  const wanted = context.rubric.actors[name];
  if (!wanted || wanted.grid !== undefined || cast.roles.has(name)) return false;
  if ((wanted.moving || wanted.controlled) && (await isLifeless(context))) return true;
  if (wanted.moving && !wanted.controlled && (await playsAlone(context))) return true;
  const standsFromStart = wanted.swarm === true && wanted.moving === false;
  const single = [...cast.roles].filter(([other]) => !context.rubric.actors[other]?.swarm).map(([, role]) => role);
  const { idle } = await measureInputs(context);
  return showsOnly(context, standsFromStart ? single.filter((role) => idle.shownOf(role, 0).length <= 1) : []);
}

/** Whether an input changed shapes that aren't tracked as a thing, such as a ship drawn as a few separate lines. */
function movesUnseenPaint({ idle, trials }: Measured): boolean {
  const paintAt = (recording: Recording, at: number) => recording.scene(at).shapes.map(({ points }) => points);
  return trials.some(({ recording }) => {
    const at = Math.min(recording.last, idle.last);
    const [paint, undisturbed] = [paintAt(recording, at), paintAt(idle, at)];
    return paint.length === undisturbed.length && !isDeepStrictEqual(paint, undisturbed);
  });
}

/**
 * Whether a resting player is one of many like blocks close together. A moving head with a body doesn't count.
 */
function isDrawnInBlocks({ idle, players }: Measured): boolean {
  const things = idle.shown[0] ?? [];
  const player = things.find((thing) => thing.player !== undefined && !players[thing.player]?.drifts);
  if (!player) return false;
  const { box } = placeAt(player, 0);
  const isNear = (other: Thing): boolean => gapOf(box, placeAt(other, 0).box) <= shorterSideOf(box);
  return things.filter((other) => other.kind === player.kind && isNear(other)).length >= FEWEST_BLOCKS;
}

/** Whether a rule's event is about things that do none of what the rubric says they always do, and so may be something else. */
export async function mayBeMiscast(stage: Stage, rule: Rule): Promise<boolean> {
  const named = "events" in rule ? rule.events.flatMap((event) => actorsIn(event)) : [];
  const swarms = named.filter((name) => stage.context.rubric.actors[name]?.swarm);
  for (const always of rulesOf(stage.context.rubric)) {
    if (always.form !== "always" || always.parts.length < 2) continue;
    if (!namesIn(always).every((name) => swarms.includes(name))) continue;
    if ((await judge(stage, always)).every(({ credit }) => credit === 0)) return true;
  }
  return false;
}

function isCutOff({ cells, recording }: BoardGame): boolean {
  const { view, surround = view } = recording.scene(0).window;
  return cells.some((cell) => !contains(surround, middleOf(cell)));
}

/** A game that takes clicks and raises no error, but marks few cells, is more often misread than broken. */
async function findBoardDoubt(context: CheckContext): Promise<string | undefined> {
  const { games } = await surveyBoard(context);
  if (games.some(isCutOff)) return "A part of the board lies outside the window. It may fit with its author's fonts.";
  const moves = games.flatMap((game) => game.moves);
  const isDeaf = moves.filter(({ made }) => made.length > 0).length * 2 < moves.length;
  const scenes = games.flatMap(({ recording }) => recording.scenes);
  const mayWork = scenes.some((scene) => scene.controls.clicks || invitesStart(scene));
  return isDeaf && mayWork && scenes.every(({ errors }) => errors.length === 0)
    ? "Few clicks made a mark, so the grader may not have got past a menu or found the cells."
    : undefined;
}

/** A game that only answers clicks is in play, however still, once it shows every actor and number and offers no start. */
function showsWholeCast({ context: { rubric }, cast }: Stage, idle: Recording): boolean {
  const numbers = Object.keys(rubric.numbers);
  const hasAll =
    Object.keys(rubric.actors).every((name) => cast.roles.has(name)) && numbers.every((name) => cast.numbers.has(name));
  return hasAll && numbers.length > 0 && !invitesStart(idle.scene(idle.last));
}

/** Whether the game writes one of a rule's numbers outside the window, which may be larger on its author's desktop. */
function writesOutside({ context, cast }: Stage, rule: Rule, { idle }: Measured): boolean {
  const scene = idle.scene(idle.last);
  const outside = scene.texts.filter((text) => !isInWindow(text, scene) && /\d/.test(text.text));
  return namesIn(rule).some((name) => {
    const [wanted, counter] = [context.rubric.numbers[name], cast.numbers.get(name)];
    const captions = wanted?.captions ?? [name];
    if (!wanted || (counter && hasCaption(counter, captions))) return false;
    return outside.some(({ text }) => captions.some((word) => lettersOf(text).includes(lettersOf(word))));
  });
}

/** Whether the first screen has a text field for which the grader had no answer. */
async function leftFieldEmpty(context: CheckContext): Promise<boolean> {
  const [first] = (await surveyStart(context)).passage.screens;
  return (first?.controls.emptyFields?.length ?? 0) > 0;
}

/** Why a rule's failure may be the grader's own, as a sentence: it may have been playing the wrong screen or mode. */
export async function findDoubt(stage: Stage, rule: Rule): Promise<string | undefined> {
  const { context, cast } = stage;
  const actors = Object.values(context.rubric.actors);
  if (await leftFieldEmpty(context)) return "The grader left a text field empty, which the game may need filled in.";
  if (hasBoard(context.rubric)) return findBoardDoubt(context);
  const wanted = actors.filter(({ controlled }) => controlled).length;
  const measured = await measureInputs(context);
  const { players, idle, setup } = measured;
  const isLively = wanted > 0 ? idle.things.some(isMover) : changesByItself(idle) || showsWholeCast(stage, idle);
  if (writesOutside(stage, rule, measured))
    return "The game writes the number outside the window, which may be larger on its author's desktop.";
  if ((await showsOnly(context, [])) || (await isLifeless(context))) return undefined;
  if (players.length === 0 && !isLively)
    return "Nothing moved and no key did anything, so the grader may not have found its way into play.";
  if (players.length === 0 && wanted > 0 && setup.entry.gestures.length > 0)
    return "Nothing answered the controls, so the grader may have made a wrong choice on its way into play.";
  if (players.length === 0 && wanted > 0 && movesUnseenPaint(measured))
    return "The keys change lines in the window that the grader doesn't see as a thing, and these may be the player.";
  if (isDrawnInBlocks(measured))
    return "The game draws its things block by block, and the grader may have taken the blocks for things.";
  const isAboutPlayer = phrasesOf(rule)
    .flatMap(({ phrase }) => actorsIn(phrase))
    .some((name) => roleOf(cast, name).player !== undefined);
  if (isAboutPlayer && wanted > 0 && players.length > wanted)
    return "More things answered input than the rubric has players, so the grader may have steered the wrong one.";
  return undefined;
}
