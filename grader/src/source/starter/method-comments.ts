import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { type CheckResult, fail, partly, pass } from "../../scoring/check-result.ts";
import { type Comment, commentsAbove, commentsInside, commentsOf, paragraphsOf } from "../comments.ts";
import { headingOf, type Method, methodsOf, selectMethods, titleOf } from "../methods.ts";
import type { ParsedFile } from "../syntax-tree.ts";
import { tokensOf } from "../tokens.ts";
import { counted, listed, pointingAt } from "../wording.ts";
import { wordsOf, wordsOfName } from "../words.ts";
import type { Starter } from "./starter.ts";

type Quality = "explains" | "restates" | "absent";

const statusWords = new Set(
  "todo done complete completed finished fixed works working wip placeholder replace replaced phase step base now already edited updated".split(
    " ",
  ),
);
const fillerWords = new Set(
  (
    "a an the this that it its is are be to of in on at for from with and or if then else we i my method function code " +
    "get set return call check loop param here below above"
  ).split(" "),
);
const least = { wordsOfComment: 3, wordsOfMethod: 4, wordsBeyondCode: 2, foreignHints: 3 };

export function checkMethodsCommented(
  files: ParsedFile[],
  starter: Starter,
  settings: CheckSettings<"methods-commented">,
): CheckResult {
  const all = methodsOf(files);
  const comments = new Map(files.map((file) => [file, commentsOf(file)]));
  const groups =
    settings.methods?.map((selector) => selectMethods(all, selector)) ??
    all.filter(isSizeable).map((method) => [method]);
  const written = groups.flatMap((group) => {
    const method = group.find((one) => !starter.gaveMethod(one));
    const paragraphs = group.flatMap(({ node, file }) => {
      const inFile = comments.get(file) ?? [];
      return paragraphsOf([...commentsAbove(node, inFile), ...commentsInside(node, inFile)]);
    });
    return method
      ? [
          {
            method,
            quality: qualityOf(
              method,
              paragraphs.map((lines) => starter.ownWords(lines)),
            ),
          },
        ]
      : [];
  });
  if (written.length === 0)
    return fail("You haven't written any of the methods yet, so there is nothing to comment on.");

  const those = (quality: Quality) => written.filter((one) => one.quality === quality).map(({ method }) => method);
  const [absent, restating] = [those("absent"), those("restates")];
  const commented = written.length - absent.length;
  const creditFor = (count: number) =>
    count === written.length ? 1 : count / written.length >= settings.partShare ? 0.5 : 0;
  const credit = Math.min(creditFor(commented), restating.length * 2 > written.length ? 0.5 : 1);
  const message = [
    `A comment of your own is on ${commented} of the ${counted(written.length, "method")} that you wrote.`,
    ...(absent.length > 0 ? [`Explain your approach in ${listed(absent.map(titleOf))}.`] : []),
    ...(restating.length > 0
      ? [`The comments in ${listed(restating.map(titleOf))} say little more than the code.`]
      : []),
  ].join(" ");
  const evidence = pointingAt([...absent, ...restating].map(headingOf));
  const result = credit === 1 ? pass(message, evidence) : partly(message, evidence, credit);
  if (credit > 0 && hasForeignHints([...comments.values()], starter)) {
    return {
      ...result,
      message: `${message} Some comments seem to come from another version of the starter.`,
      review: true,
    };
  }
  return { ...result, review: creditFor(commented) !== creditFor(commented - restating.length) };
}

/** Getters and setters need no comment. */
function isSizeable({ node }: Method): boolean {
  const statements = node
    .child("body")
    ?.walk()
    .filter(({ type }) => /_statement$|_declaration$|^switch_expression$/.test(type));
  return (statements?.length ?? 0) > 1;
}

function qualityOf({ node }: Method, ownWords: string[][]): Quality {
  const paragraphs = ownWords.map((words) => words.filter((word) => !statusWords.has(word) && !/^\d+$/.test(word)));
  const words = paragraphs.filter(({ length }) => length > 1).flat();
  const isComment =
    paragraphs.some(({ length }) => length >= least.wordsOfComment) || new Set(words).size >= least.wordsOfMethod;
  if (!isComment) return "absent";
  const stem = (word: string) => word.replace(/(ing|ed|es|s|e)$/, "");
  const known = new Set([...fillerWords, ...tokensOf(node).flatMap((token) => wordsOfName(token.node.text))].map(stem));
  return new Set(words.map(stem).filter((word) => !known.has(word))).size >= least.wordsBeyondCode
    ? "explains"
    : "restates";
}

/** Several long TODO notes that the starter doesn't have are more likely a teacher's than a student's. */
function hasForeignHints(comments: Comment[][], starter: Starter): boolean {
  const hints = comments.flatMap(paragraphsOf).filter(([first]) => first?.startsWith("TODO"));
  const foreign = hints.filter((lines) => {
    const own = starter.ownWords(lines);
    return own[0] === "todo" && own.length > 10 && own.length * 2 > wordsOf(lines.join(" ")).length;
  });
  return starter.hasCode && foreign.length >= least.foreignHints;
}
