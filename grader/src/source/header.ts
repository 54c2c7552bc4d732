import type { CheckSettings } from "../rubric/checks/catalog.ts";
import { type CheckResult, fail, pass, unsure } from "../scoring/check-result.ts";
import { type Comment, commentsAbove, commentsOf, isDocstring } from "./comments.ts";
import type { ParsedFile, SyntaxNode } from "./syntax-tree.ts";
import { listed, pointingAt } from "./wording.ts";
import { wordsOfName } from "./words.ts";

type Detail = CheckSettings<"header-comment">["needs"][number];

const nameLabel =
  /(?:^|[,;|] *|\b(?:student|full|first|last|my) )(?:names?|authors?|students?|programmer|nom|nombre|autor|auteur) *[:=-] *\p{L}|@author +\p{L}/iu;
const byLine =
  /(?:^[Bb]y|\b(?:[Mm]ade|[Ww]ritten|[Cc]reated|[Cc]oded|[Ss]ubmitted|[Pp]rogrammed) [Bb]y|name is):? +\p{L}|\bby \p{Lu}\p{Ll}+ \p{Lu}/u;
const capitalisedWords = /^\p{Lu}[\p{L}'.-]*(?: (?:van|von|de|der|da|al|bin|\p{Lu}[\p{L}'.-]*)){1,3}$/u;
const titleWord =
  /^(assignment|lab|project|homework|exercise|game|python|java|program|computer|science|university|course|tutorial|section|fall|winter|spring|imports?|modules?|libraries|constants?|globals?|variables?|functions?|the|your|here|name|student|id|number)$/;
const patterns: Record<Exclude<Detail, "name">, RegExp> = {
  id: /\d{5,}|\b(?:id|ucid|number|no)\b\.? *[:#] *\w*\d/i,
  email: /\w@\w+\.\w/,
  date: /\b(?:19|20)\d\d\b|\b\d\d?[/.-]\d\d?[/.-]\d\d\b/,
};
const described: Record<Detail, string> = {
  name: "your name",
  id: "your student ID",
  email: "your email address",
  date: "the date",
};
const longestLineTested = 300;

/** The comments at the top of a file: before its imports, or after them and before any other code. */
export function headerOf(file: ParsedFile): Comment[] {
  const comments = commentsOf(file);
  const firstCode = file.root.parts.find(
    (node) => !isDocstring(node) && !/import|package/.test(node.type) && !isCredit(node),
  );
  const isOwnLine = ({ span }: SyntaxNode) => file.text.slice(span.start - span.column, span.start).trim() === "";
  const before = comments.filter(
    ({ node }) => node.span.start < (firstCode?.span.start ?? file.text.length) && isOwnLine(node),
  );
  // What stands right over the first function explains that function, unless it is the student's details.
  const overCode = firstCode ? commentsAbove(firstCode, before) : [];
  const touching = overCode.filter(({ node }, at) => node.span.endLine + overCode.length - at === firstCode?.span.line);
  const hasDetails = touching.some(({ lines }) => lines.some((line) => isLabelledName(line) || patterns.id.test(line)));
  return hasDetails ? before : before.slice(0, before.length - touching.length);
}

function isCredit(node: SyntaxNode): boolean {
  return /^__(author|email|date|version|student\w*)__ *=/.test(node.text);
}

function isLabelledName(line: string): boolean {
  return (nameLabel.test(line) || byLine.test(line)) && !/your name|name here/i.test(line);
}

export function checkHeaderComment(file: ParsedFile, { needs }: CheckSettings<"header-comment">): CheckResult {
  const header = headerOf(file);
  const credits = file.root.parts.filter(isCredit).map(({ text }) => text.replace(/^__(\w+)__ *= *["']/, "$1: "));
  const lines = [...header.flatMap((comment) => comment.lines), ...credits].map((line) =>
    line.slice(0, longestLineTested),
  );
  const has = (detail: Exclude<Detail, "name">) => lines.some((line) => patterns[detail].test(line));
  // No pattern knows every name, so an ID or an address is taken to come with one.
  const isSigned = lines.some(isLabelledName) || has("id") || has("email");
  const looksSigned = isSigned || hasBareName(lines, file);
  const missing = needs.filter((detail) => (detail === "name" ? !looksSigned : !has(detail)));
  const evidence = pointingAt(
    header.length > 0 ? header.map(({ node }) => node) : [{ place: { file: file.path, line: 1 } }],
  );
  if (missing.length > 0) {
    return fail(
      `${file.path} should start with a comment that gives ${listed(missing.map((detail) => described[detail]))}.`,
      evidence,
    );
  }
  const result = pass(`${file.path} starts with your details.`, evidence);
  return needs.includes("name") && !isSigned ? unsure(result) : result;
}

/** Whether some part of a line is capitalised words that are neither a title nor names from the code. */
function hasBareName(lines: string[], file: ParsedFile): boolean {
  const codeWords = new Set([file.path, ...file.root.all("identifier").map(({ text }) => text)].flatMap(wordsOfName));
  return lines
    .flatMap((line) => line.split(/[,;|:#()\t]| - | {2,}/))
    .map((part) => part.trim())
    .some(
      (part) =>
        capitalisedWords.test(part) && !wordsOfName(part).some((word) => codeWords.has(word) || titleWord.test(word)),
    );
}
