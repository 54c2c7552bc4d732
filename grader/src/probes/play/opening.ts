import type { Step } from "../../runtimes/protocol.ts";
import { type Box, contains, middleOf, type Point, type Scene, type Text } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { legibleTexts } from "../sight/texts.ts";
import type { Answering } from "./answers.ts";
import { ASIDE, ESCAPE_STARTS, INVITATION, isStartLabel, KEY_WORDS, START_PICTURE, START_WORDS } from "./menu-words.ts";

/**
 * A `brief` key or click takes one frame, where the usual four would leave the player no room to steer. What is `typed`
 * comes before the key, and after a click on its `field`. A key comes `after` those that move a selection, and a click
 * after one on each of its `choices`.
 */
export type Gesture =
  | { key: string; brief?: true; typed?: string; field?: Point; after?: string[] }
  | { click: Point; brief?: true; choices?: Point[] }
  | { waitMs: number };

/** When one screen on the way into play was ready for the player, as it was first seen. */
export interface KnownScreen {
  frame: number;
  /** The program waited there, so a playthrough can't run past it. */
  waits: boolean;
}

/** A way from a program's start towards play. It holds for every playthrough of a submission. */
export interface Opening extends Answering {
  gestures: Gesture[];
  /** The screens before each gesture and after the last, as far as they are known. */
  screens: KnownScreen[];
  /**
   * How many questions to answer at most. `all` answers every one, and `all-but-moves` every one that doesn't ask for a
   * move. By default, once actors are shown, a question is answered only if it sounds like part of the opening.
   */
  questions?: number | "all" | "all-but-moves";
  /** How long to wait for a game to listen, where it may never do so. By default, as long as any set-up takes. */
  patience?: { frames: number; ms: number };
  /** Groups of ids of actors that the keys have shown to be parts of one thing. */
  joined?: number[][];
  /** Each try has a seed of its own. */
  attempt: number;
}

export function plainOpening(answers: readonly string[]): Opening {
  return { answers: [...answers], skipAnswers: 0, gestures: [], screens: [], attempt: 0 };
}

export const MOVING_KEYS = ["Up", "Down", "Left", "Right", "w", "s", "a", "d"];
export const isQuitKey = (key: string): boolean => /^(q|x|Escape)$/i.test(key);

const MAX_WAITING_FRAMES = 6000;
/** A word or two may be a button, unless it leads away from the game. */
const LABEL = /^\s*\p{L}+( \p{L}+)?\s*$/u;
const NAMED_KEY = /\b(?:press|hit|push|type)\W{1,3}(?!a key)([a-z\d])\b/i;
const RANGE_OF_DIGITS = /\b1 ?(-|to) ?\d\b/;
const USUAL_START_KEYS = ["space", "Return", "s", "1", "p", "e", "y", "Up", "w"];

export function boundKeys({ controls }: Scene): string[] {
  return [...new Set([...controls.pressKeys, ...controls.releaseKeys])];
}

export const hasKeysToMoveBy = (scene: Scene): boolean =>
  boundKeys(scene).filter((key) => MOVING_KEYS.includes(key)).length >= 2;

/** The keys that a game listens for, those among `usual` first. A game that takes any key gets all of `usual`. */
export function usualFirst(bound: string[], usual: string[]): string[] {
  const first = bound.includes("*") ? usual : usual.filter((key) => bound.includes(key));
  return [...new Set([...first, ...bound])].filter((key) => key !== "*");
}

export const keyDown = (key: string): Step => ({ do: "key", key, down: true });
export const keyUp = (key: string): Step => ({ do: "key", key, down: false });

export async function makeGesture(game: Game, gesture: Gesture): Promise<void> {
  const pause: Step = { do: "run", ms: 1000, frames: 2 };
  if ("waitMs" in gesture)
    await game.perform([{ do: "run", ms: gesture.waitMs, frames: MAX_WAITING_FRAMES, untilWaiting: true }]);
  else {
    for (const click of ("click" in gesture && gesture.choices) || []) await makeGesture(game, { click });
    for (const key of ("key" in gesture && gesture.after) || []) await makeGesture(game, { key });
    if ("key" in gesture && gesture.field) await makeGesture(game, { click: gesture.field });
    if ("key" in gesture && gesture.typed) await game.type(gesture.typed);
    const [during, after] = gesture.brief ? [{ ...pause, frames: 1 }] : [pause, pause];
    const steps: Step[] =
      "click" in gesture
        ? [{ do: "click", ...gesture.click }, during]
        : [keyDown(gesture.key), during, keyUp(gesture.key)];
    await game.perform(after ? [...steps, after] : steps);
  }
}

/** Whether the words on the screen are those of a menu: "Press space to start", or a button named "Play". */
export function invitesStart(scene: Scene): boolean {
  return legibleTexts(scene).some(({ text }) => INVITATION.test(text));
}

/** The buttons that the runtime knows of, with the words on each. */
function labelledButtons({ controls, texts }: Scene): { click: Point; label: string }[] {
  const wordsIn = (button: Box) => texts.filter(({ box }) => contains(button, middleOf(box))).map(({ text }) => text);
  return (controls.buttons ?? []).map((button) => ({ click: middleOf(button), label: wordsIn(button).join(" ") }));
}

/** The place of a real button that says "Start" or the like, if the screen has only one. */
export function findStartButton(scene: Scene): Point | undefined {
  const [button, another] = labelledButtons(scene).filter(({ label }) => INVITATION.test(label) && !ASIDE.test(label));
  return another ? undefined : button?.click;
}

/** What a player might do to get on from this screen, the likeliest first. */
export function likelyGestures(scene: Scene): Gesture[] {
  const wordsOf = (texts: readonly Text[]) =>
    new Set(texts.flatMap(({ text }) => text.toLowerCase().match(/\w+/g) ?? []));
  const [words, besideStart] = [wordsOf(scene.texts), wordsOf(scene.texts.filter(({ text }) => isStartLabel(text)))];
  for (const [key, name] of Object.entries(KEY_WORDS))
    if (scene.texts.some(({ text }) => name.test(text))) words.add(key);
  const rank = (key: string): number => {
    if (key === "Escape" && scene.texts.some(({ text }) => ESCAPE_STARTS.test(text))) return -20;
    if (isQuitKey(key)) return 100;
    const usual = USUAL_START_KEYS.indexOf(key);
    const unusual = /^(Shift|Control|KP_Enter)/.test(key) ? 15 : 20;
    const isNamed = words.has(key.toLowerCase()) && !/^(Up|Down|Left|Right)$/.test(key);
    return (usual >= 0 ? usual : unusual) - (isNamed ? 20 : 0) - (isNamed && besideStart.has(key) ? 10 : 0);
  };
  const named = scene.texts.flatMap(({ text }) => NAMED_KEY.exec(text)?.[1]?.toLowerCase() ?? []);
  const anyKey = [...named, ...(words.has("return") ? ["Return", "space"] : ["space"])];
  // A game that reads a digit by its character has no key for it in its code.
  const digit = boundKeys(scene).length > 0 && scene.texts.some(({ text }) => RANGE_OF_DIGITS.test(text)) ? ["1"] : [];
  const keys = [...new Set([...boundKeys(scene).flatMap((key) => (key === "*" ? anyKey : key)), ...digit])];
  const pressed = keys.sort((a, b) => rank(a) - rank(b)).map((key) => ({ key }));
  if (!scene.controls.clicks) return pressed.slice(0, 6);
  // "Play" is a likelier button than "Player 1".
  const labels = scene.texts
    .filter(({ text }) => START_WORDS.test(text) || INVITATION.test(text))
    .sort((a, b) => Number(INVITATION.test(b.text)) - Number(INVITATION.test(a.text)))
    .map(({ box }) => middleOf(box));
  const pictured = scene.actors.filter(({ visible, image, shape }) => visible && image && START_PICTURE.test(shape));
  labels.push(...pictured.map(({ x, y }) => ({ x, y })));
  const others = scene.texts.filter(({ text }) => LABEL.test(text) && !START_WORDS.test(text) && !ASIDE.test(text));
  const things = scene.actors.filter(({ visible }) => visible).map(({ x, y }) => ({ x, y }));
  const unknown = labelledButtons(scene).filter(
    ({ label }) => ![START_WORDS, INVITATION, ASIDE].some((words) => words.test(label)),
  );
  // The middle of the window comes first, but any real button is likelier than a thing or a word that may be one.
  const places = [...labels.slice(0, 3), middleOf(scene.window.view), ...unknown.slice(0, 3).map(({ click }) => click)];
  places.push(...(things.length <= 4 ? things : []), ...others.slice(0, 3).map(({ box }) => middleOf(box)));
  return [...pressed.slice(0, 5), ...places.map((click) => ({ click }))];
}
