import type { ProgramState, Scene } from "../../scene/index.ts";

export type Question = Extract<ProgramState, { state: "waiting" }>;

export interface Answering {
  /** The rubric's answers, which go before any guess. */
  answers: string[];
  /** How many of the likeliest answers to pass over. */
  skipAnswers: number;
  /** Only numbers are guessed, since the game crashed on a word. */
  numeric?: boolean;
}

const ASKS_FOR_A_MOVE = /\b(move|direction|command|forward|w\W*a\W*s\W*d)\b/i;
const ASKS_TO_BEGIN =
  /\b(name|start|begin|ready|continue|difficulty|level|choose|option|select|menu)\b|y(es)?\s*\/\s*n/i;

/** Games for two often refuse the same name twice. */
export const NAMES = ["Sam", "Kim", "Lee", "Ada"];

export const asksForName = (prompt: string): boolean => /\b(name|nom|nome|nombre del?|tu nombre)\b/i.test(prompt);

/** The line or dialog that the game waits for, if any. */
export function findQuestion({ program }: Scene): Question | undefined {
  return program.state === "waiting" && program.for !== "events" ? program : undefined;
}

/** What the game asks: its prompt or, where that is empty, the last line that it printed. */
export function wordsOfQuestion(scene: Scene): string | undefined {
  const prompt = findQuestion(scene)?.prompt;
  return prompt === undefined ? undefined : prompt.trim() || (scene.output.trim().split("\n").at(-1) ?? "");
}

/** A question apart from its numbers, which may change each time that it is asked. */
export const withoutNumbers = (words: string): string => words.replace(/[\d.]+/g, "");

export const asksForAMove = (words: string): boolean => ASKS_FOR_A_MOVE.test(words);

export const asksToBegin = (words: string): boolean => ASKS_TO_BEGIN.test(words) && !asksForAMove(words);

/** The choices that a prompt spells out: `'easy'`, `[e]`, `[Two players]`, `easy/hard`, `easy, medium or hard`. */
function offeredBy(prompt: string): string[] {
  const quoted = [...prompt.matchAll(/(?<!\w)['"[(<](\w+)['"\])>]|\[(\w+(?: \w+){1,4})\]/g)].map(
    ([, word, words]) => word ?? words ?? "",
  );
  const listed = [...prompt.matchAll(/\b\w+(?:(?: ?[/|] ?|,? or |, )\w+)+/g)].flatMap(([list]) =>
    list.split(/ ?[/|] ?|,? or |, /),
  );
  return [...quoted, ...listed].filter((word) => !/^(q|quit|exit|n|no|ok|cancel)$/i.test(word));
}

/** What a player might type, the likeliest first. */
export function likelyAnswers({ for: kind, prompt, min, max }: Question): string[] {
  const numbers = prompt.match(/\b\d\b/g) ?? [];
  const listed = prompt.match(/\b\d(?= ?(?:[=.):-]|for) ?\p{L})/gu) ?? [];
  if (kind === "number-dialog")
    return [...new Set([...listed, min ?? Math.min(1, max ?? 1), max ?? 5, ...numbers].map(String))];
  const offered = offeredBy(prompt);
  const guesses = [
    ...(asksForName(prompt) ? NAMES.slice(0, 1) : []),
    ...listed,
    ...(/\b(choose|choice|select)\b/i.test(prompt) ? numbers : []),
    ...offered,
    ...offered.map((word) => word.toLowerCase()),
    ...(/colou?r/i.test(prompt) ? ["green"] : []),
    ...(/\d|how many|number/i.test(prompt) ? [prompt.match(/[1-9]\d*/)?.[0] ?? "3", ...numbers] : []),
    ...(/difficult/i.test(prompt) ? ["easy"] : []),
    ...(/\benter to\b|press enter/i.test(prompt) ? [""] : []),
    ...(/\b(choose|choice|option|select|menu|level)\b/i.test(prompt) ? ["1"] : []),
    ...["yes", "y", "1", "easy", ""],
  ];
  return [...new Set(guesses)];
}

/** The rubric's answer, or else a guess: the next one each time that the same thing is asked. */
export function chooseAnswer(
  question: Question,
  { answers, skipAnswers, numeric }: Answering,
  asked: string[],
): string {
  const guesses = likelyAnswers(question).filter((guess) => !numeric || /^\d+$/.test(guess));
  const tries = skipAnswers + asked.filter((prompt) => prompt === question.prompt).length;
  const guess = guesses[tries % guesses.length] ?? "";
  const namesGiven = new Set(asked.filter((prompt) => asksForName(prompt) && prompt !== question.prompt)).size;
  return answers[asked.length] ?? (guess === NAMES[0] ? (NAMES[namesGiven % NAMES.length] as string) : guess);
}
