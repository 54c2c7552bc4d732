import { expect, test } from "vitest";
import { chooseAnswer, likelyAnswers } from "./answers.ts";

test.each([
  ["What is your name?", "Sam"],
  ["Pick a difficulty (easy/medium/hard)", "easy"],
  ["Type 'q' to quit or 'go' to play", "go"],
  ["Ready? (y/n)", "y"],
  ["Don't be shy. What colour is your turtle?", "green"],
  ["Your pace? 1 = Slow, 2 = Brisk, 3 = Wild", "1"],
  ["Who plays? [Just me] [Two of us]", "Just me"],
  ["How many lives?", "3"],
])("the first answer to %j is %j", (prompt, answer) => {
  expect(likelyAnswers({ state: "waiting", for: "line", prompt })[0]).toBe(answer);
});

test("a number dialog gets answers within its range", () => {
  expect(likelyAnswers({ state: "waiting", for: "number-dialog", prompt: "", min: 6, max: 12 })).toEqual(["6", "12"]);
});

test("a second player is given another name than the first", () => {
  const answering = { answers: [], skipAnswers: 0 };
  const answerTo = (prompt: string, asked: string[]) =>
    chooseAnswer({ state: "waiting", for: "dialog", prompt }, answering, asked);
  expect([answerTo("Nom 1 ?", []), answerTo("Nom 2 ?", ["Nom 1 ?"])]).toEqual(["Sam", "Kim"]);
});
