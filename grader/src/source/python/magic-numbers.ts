import type { CheckSettings } from "../../rubric/checks/catalog.ts";
import { type CheckResult, fail, pass, unsure } from "../../scoring/check-result.ts";
import type { SyntaxNode } from "../syntax-tree.ts";
import { linesOf, listed, pointingAt } from "../wording.ts";
import { isPoorName } from "./names.ts";
import { calledName, makesValue, type PythonProgram } from "./program.ts";

/** `incidental`: bare, but it only sets how something looks, or is an index. */
type Standing = "named" | "poorly-named" | "incidental" | "bare";

const valueParts = [
  ...["unary_operator", "binary_operator", "parenthesized_expression", "expression_list"],
  ...["tuple", "list", "set", "dictionary", "pair", "keyword_argument", "argument_list"],
];
const looks =
  /^(speed|pensize|width|shapesize|turtlesize|round|delay|tracer|colormode|color|pencolor|fillcolor|bgcolor)$/;

export function checkNoMagicNumbers(program: PythonProgram, settings: CheckSettings<"no-magic-numbers">): CheckResult {
  const ownNames = new Set(
    program.files
      .flatMap(({ root }) => root.all("function_definition", "class_definition"))
      .map((node) => node.child("name")?.text),
  );
  const byValue = new Map<SyntaxNode, Standing | undefined>();
  const numbers = program.files
    .flatMap(({ root }) => root.all("integer", "float"))
    .filter((digits) => !program.isGiven(digits))
    .map((digits) => (digits.parent?.is("unary_operator") ? digits.parent : digits))
    .filter((number) => !settings.allow.includes(Number(number.text.replace(/[_\s]/g, ""))) && !isRoot(number))
    .map((number) => ({ text: number.text, place: number.place, standing: standingOf(number, ownNames, byValue) }));
  const those = (...standings: Standing[]) => numbers.filter(({ standing }) => standings.includes(standing));
  const shown = (some: typeof numbers) => `${listed(some.map(({ text }) => text))} (${linesOf(some)})`;

  const bare = settings.strict ? those("bare", "incidental") : those("bare");
  if (bare.length > 0) {
    const advice = "Put each in a constant whose name says what it means.";
    return fail(`The code has numbers with no name: ${shown(bare)}. ${advice}`, pointingAt(bare));
  }
  const poor = those("poorly-named");
  if (poor.length > 0) {
    const result = fail(`Some numbers have names that don't say what they mean: ${shown(poor)}.`, pointingAt(poor));
    return poor.length > 1 ? result : unsure(result);
  }
  if (
    those("named").length === 0 &&
    !program.files.some(({ root }) => root.all("integer", "float").some(program.isGiven))
  )
    return fail("The program has no named constants.");
  const incidental = those("incidental");
  if (incidental.length === 0) return pass("Every number that needs a name has one.");
  return unsure(
    pass(`The numbers that matter have names. These could too: ${shown(incidental)}.`, pointingAt(incidental)),
  );
}

/** `** 0.5` is how a square root is written. */
function isRoot(number: SyntaxNode): boolean {
  const exponent = number.parent?.is("parenthesized_expression") ? number.parent : number;
  return Number(number.text) === 0.5 && exponent.parent?.child("operator")?.text === "**";
}

function standingOf(
  number: SyntaxNode,
  ownNames: Set<string | undefined>,
  byValue: Map<SyntaxNode, Standing | undefined>,
): Standing {
  let value = number;
  while (value.parent && (value.parent.is(...valueParts) || (value.parent.is("call") && makesValue(value.parent)))) {
    value = value.parent;
  }
  // A table of thousands of numbers is judged once.
  if (!byValue.has(value)) byValue.set(value, findStandingOfValue(value));
  const standing = byValue.get(value);
  if (standing) return standing;

  const call = number.ancestor("call");
  const keyword = number.ancestor("keyword_argument", "call")?.child("name")?.text;
  if (call && keyword && ownNames.has(calledName(call))) return "named";
  const isFontSize = number.parent?.is("tuple", "list") && number.parent.parts[0]?.is("string");
  const setsLooks =
    call && number.parent?.is("argument_list", "tuple", "keyword_argument") && looks.test(calledName(call));
  return isFontSize || setsLooks || number.role === "subscript" ? "incidental" : "bare";
}

function findStandingOfValue(value: SyntaxNode): Standing | undefined {
  const holder = value.parent;
  const target = holder?.is("assignment")
    ? holder.child("left")
    : holder?.type.endsWith("default_parameter") && holder.child("name");
  return target && isDefinitionOfConstant(target, value) ? standingByName(target) : undefined;
}

/** `margin = 10` names a number. In a function `top = height - 10` doesn't: it names something else. */
function isDefinitionOfConstant(target: SyntaxNode, value: SyntaxNode): boolean {
  if (target.is("subscript")) return false;
  const mentions = value.all("identifier").filter(({ role }) => role !== "name" && role !== "function");
  if (mentions.length === 0 || target.text === target.text.toUpperCase()) return true;
  // The entries of a table may stand beside names: `font = (family, 12, style)`.
  if (value.is("tuple", "list", "dictionary", "expression_list") && value.all("binary_operator").length === 0)
    return true;
  return (
    !target.ancestor("function_definition", "while_statement", "for_statement") && value.all("call").every(makesValue)
  );
}

function standingByName(target: SyntaxNode): Standing {
  const names = target.all("identifier").filter(({ role }) => role !== "object");
  if (names.some(({ text }) => isPoorName(text) || /^[ijkn]$/i.test(text))) return "poorly-named";
  return names.some(({ text }) => text.length === 1) ? "incidental" : "named";
}
