import type { Side } from "../checks/settings.ts";

// The phrases that rules are written in, each with its meaning. The parser, the types and docs/rule-phrases.md all come
// from these tables. A word in capitals is a slot, which `Slots` names.

export type Direction = "left" | "right" | "up" | "down";

/** What the grader itself does. */
export const INPUT_PHRASES = {
  "press any": "Any key that the game listens for.",
  "press KEYS":
    "One key, or several with `/` between them, of which one will do. It is tapped or held, as the game needs.",
  "click nothing": "A click on a spot with no actor.",
  "click anywhere": "A click on any spot in the window.",
  "click cell CELL": "A click on one cell of the board.",
  "click cells CELLS": "Clicks on those cells, in that order. The effect is looked for after the last.",
  "click empty cell": "A click on a cell of the board that has no mark.",
  "click taken cell": "A click on a cell of the board that has a mark.",
  "click A": "A click on the actor. The pointer arrives first, as a real one does.",
  "point DIR": "The pointer moves that way.",
  wait: "No input for a while.",
} as const;

/** What the grader brings about by playing. */
export const PLAY_PHRASES = {
  "A touches B": "They meet squarely, so that any reasonable hit test counts it. If B is A, it runs into its own body.",
  "A passes B": "A gets by B, or B goes by A, and they don't touch.",
  "A reaches SIDE": "It comes to that side of the field.",
  "A leaves": "It goes wholly out of the field.",
  "COUNT in a row": "That many like marks stand side by side on the board. Either player's will do.",
  "COUNT in a column": "That many like marks stand one above the other.",
  "COUNT in a diagonal": "That many like marks stand in a slanting line. Both slants are tried.",
  "cells fill up": "Every cell of the board is marked, with no line of like marks.",
} as const;

/** What a player would see happen. Each can also be used as an event. */
export const EFFECT_PHRASES = {
  "game ends": "Play stops, the game says that it is over, or it starts again.",
  "game goes on": "It doesn't end.",
  "game says something": "New words show.",
  "game says WORDS": "These words newly show, free in case and punctuation.",
  "game shows a win": "New words, a stroke, a highlight or a rising tally show, as they don't after an ordinary move.",
  "game shows a draw": "The game ends, and doesn't say what it says after a win.",
  "nothing changes": "The window shows what it would have shown without the event.",
  "cell CELL changes": "That cell of the board looks different.",
  "that cell changes": "The cell that was clicked looks different.",
  "no mark is made": "No mark is added to the board or replaced. Clearing the board for a new game makes no mark.",
  "marks alternate": "Two kinds of mark take turns, whether a person or the computer makes the second.",
  "turn stays": "The next mark is of the kind that was due before the event.",
  "A moves": "It changes its place.",
  "A moves DIR": "It goes that way.",
  "A moves DIR by AMOUNT": "It goes that many pixels, in all or in each step.",
  "A moves towards B": "It heads for the nearest B.",
  "A moves away from B": "It heads away from the nearest B.",
  "A speeds up": "It goes faster than before.",
  "A speeds up DIR":
    "It gains speed in that direction, or a key slows it as it goes the other way. `speeds up down` is gravity.",
  "A stops": "It comes to rest.",
  "A bounces": "It turns back.",
  "A appears": "A new one shows, or an old one comes into the field again.",
  "A appears at random": "New ones show in different places.",
  "A vanishes": "It is removed, hidden, painted over, or parked out of sight.",
  "A jumps": "It is at once somewhere else in the field.",
  "A grows": "It gets longer or larger.",
  "A changes": "It looks different.",
  "N rises": "The number goes up.",
  "N rises by AMOUNT": "It goes up by just that much.",
  "N falls": "The number goes down.",
  "N falls by AMOUNT": "It goes down by just that much.",
  "N is AMOUNT": "It has that value.",
} as const;

/** The field that each slot fills in a parsed phrase. */
export interface Slots {
  A: { actor: string };
  B: { other: string };
  N: { number: string };
  DIR: { direction: Direction };
  SIDE: { side: Side };
  KEYS: { keys: string[] };
  CELL: { cell: number };
  CELLS: { cells: number[] };
  COUNT: { count: number };
  AMOUNT: { amount: number };
  WORDS: { words: string };
}

type SlotsOfWord<Word> = Word extends keyof Slots ? Slots[Word] : unknown;
type SlotsOf<Form> = Form extends `${infer Word} ${infer Rest}` ? SlotsOfWord<Word> & SlotsOf<Rest> : SlotsOfWord<Form>;

/** `ship moves left` is `{ form: "A moves DIR", actor: "ship", direction: "left" }`. */
type Parsed<Form> = Form extends string ? { form: Form } & SlotsOf<Form> : never;

export type InputPhrase = Parsed<keyof typeof INPUT_PHRASES>;
export type PlayPhrase = Parsed<keyof typeof PLAY_PHRASES>;
export type EffectPhrase = Parsed<keyof typeof EFFECT_PHRASES>;
export type Phrase = InputPhrase | PlayPhrase | EffectPhrase;

/** `times` is set by `EVENT 3 times`. */
export type RuleEvent = Phrase & { times?: number };
/** `eventually` is set by `EFFECT sooner or later`. */
export type RuleEffect = EffectPhrase & { eventually?: boolean };

export const isInput = (phrase: Phrase): phrase is InputPhrase => Object.hasOwn(INPUT_PHRASES, phrase.form);
/** Whether the phrase is an input that can be given at once. A click on a thing can't: the thing must be found first. */
export const isBareInput = (phrase: Phrase): boolean => isInput(phrase) && phrase.form !== "click A";
export const isEffect = (phrase: Phrase): phrase is EffectPhrase => Object.hasOwn(EFFECT_PHRASES, phrase.form);

/** Whether the phrase speaks of a board, which is an actor with a `grid`. */
export function needsBoard({ form }: Phrase): boolean {
  return /\b(cells?|marks?|turn|COUNT|win|draw)\b/.test(form);
}

/** The actors that a phrase names. */
export function actorsIn(phrase: Phrase): string[] {
  return [...("actor" in phrase ? [phrase.actor] : []), ...("other" in phrase ? [phrase.other] : [])];
}
