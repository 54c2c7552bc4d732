import { Composer, type CST, isAlias, isMap, isNode, isScalar, isSeq, Lexer, LineCounter, Parser } from "yaml";
import { type Path, type Problem, problemsError, quote } from "./problem.ts";

const DEEPEST = 40;
/** Some 5,000 checks. Parsing costs time for each token, and a megabyte can hold a million. */
const MOST_TOKENS = 100_000;
/** How much larger than its text a document may grow through aliases. Each value counts 10, and each character 1. */
const ALIAS_ALLOWANCE = 1_000_000;
const BARE_COLOR = /^[^#]*[:,[]\s+(#(?:[0-9a-f]{6}|[0-9a-f]{3}))\s*(?:$|[,}\]#])/i;

export interface YamlDocument {
  value: unknown;
  /** Throws one error that names the line of each problem. */
  refuse(problems: Problem[]): never;
}

/** Parses YAML or JSON into plain data, and remembers where each value stood. */
export function parseYaml(file: string, text: string): YamlDocument {
  const counter = new LineCounter();
  const sourceLines = text.split("\n");
  const lineAt = (offset: number) => Math.max(1, counter.linePos(offset).line);
  const stop = (offset: number, message: string): never => {
    throw problemsError(file, [{ line: lineAt(offset), message }]);
  };

  const composer = new Composer({ uniqueKeys: false, schema: "core", resolveKnownTags: false });
  const [document, ...others] = composer.compose(tokensOf(text, counter, stop), true, text.length);
  const second = others.find((other) => !isScalar(other.contents));
  if (second) stop(second.range[0], "a second document starts here. A rubric is one document.");
  const [error] = [...(document?.errors ?? []), ...(document?.warnings ?? [])];
  if (error) {
    const line = lineAt(error.pos[0]);
    const culprit = sourceLines.slice(0, line).findLastIndex((source) => BARE_COLOR.test(source));
    const advice = bareColorAdvice(sourceLines[culprit]);
    if (advice) throw problemsError(file, [{ line: culprit + 1, message: advice }]);
    stop(error.pos[0], `this isn't valid ${/\.json$/i.test(file) ? "JSON" : "YAML"}. ${error.message.slice(0, 200)}.`);
  }

  const offsets = new WeakMap<object, Map<PropertyKey, number>>();
  const value = plainData(document?.contents, { offsets, stop, size: text.length * 6 + ALIAS_ALLOWANCE });

  function lineOf(path: Path): number {
    let [inner, offset] = [value, 0];
    for (const key of path) {
      const next = typeof inner === "object" && inner ? offsets.get(inner)?.get(key) : undefined;
      if (next === undefined) break;
      [inner, offset] = [(inner as Record<PropertyKey, unknown>)[key], next];
    }
    return lineAt(offset);
  }

  return {
    value,
    refuse(problems) {
      const placed = problems.map(({ path, message }) => {
        const line = lineOf(path);
        return { line, message: bareColorAdvice(sourceLines[line - 1]) ?? message };
      });
      throw problemsError(file, placed);
    },
  };
}

type Stop = (offset: number, message: string) => never;

const TOO_DEEP = `this is nested more than ${DEEPEST} levels deep.`;

/** Watches the depth while it parses: the composer recurses, so it must never see a deep document. */
function* tokensOf(text: string, counter: LineCounter, stop: Stop): Generator<CST.Token> {
  const parser = new Parser(counter.addNewLine);
  counter.addNewLine(0);
  let count = 0;
  for (const lexeme of new Lexer().lex(text)) {
    if (++count > MOST_TOKENS)
      stop(parser.offset, `the rubric is too long: it has over ${MOST_TOKENS} words and signs.`);
    yield* parser.next(lexeme);
    if (parser.stack.length > DEEPEST + 2) stop(parser.offset, TOO_DEEP);
  }
  yield* parser.end();
}

function bareColorAdvice(line: string | undefined): string | undefined {
  const color = BARE_COLOR.exec(line?.slice(0, 500) ?? "")?.[1];
  return color && `YAML reads ${color} as a comment. Put it in quotes: "${color}".`;
}

function plainData(
  root: unknown,
  { offsets, stop, size }: { offsets: WeakMap<object, Map<PropertyKey, number>>; stop: Stop; size: number },
): unknown {
  const anchors = new Map<string, unknown>();
  const targets = new Map<unknown, unknown>();
  const startOf = (node: unknown) => (isNode(node) ? (node.range?.[0] ?? 0) : 0);
  let left = size;

  /** `alias` is where the outermost alias stands, while one is being expanded. */
  function convert(node: unknown, depth: number, alias?: number): unknown {
    left -= 10 + (isScalar(node) ? (node.source?.length ?? 0) : 0);
    if (left < 0) stop(alias ?? startOf(node), "aliases make this rubric far larger than its text (a YAML bomb).");
    if (depth > DEEPEST) stop(alias ?? startOf(node), TOO_DEEP);
    if (isAlias(node)) {
      if (!targets.has(node)) targets.set(node, anchors.get(node.source));
      const target = targets.get(node) ?? stop(startOf(node), `no anchor &${node.source} comes before this alias.`);
      return convert(target, depth + 1, alias ?? startOf(node));
    }
    if (isNode(node) && node.anchor && alias === undefined) anchors.set(node.anchor, node);
    if (isSeq(node)) {
      const list = node.items.map((item) => convert(item, depth + 1, alias));
      offsets.set(list, new Map(node.items.map((item, index) => [index, startOf(item)])));
      return list;
    }
    if (!isMap(node)) return isScalar(node) ? node.value : null;

    const own = new Map<string, unknown>();
    const merged: [string, unknown][] = [];
    const places = new Map<PropertyKey, number>();
    for (const { key, value } of node.items) {
      if (!isScalar(key)) return stop(startOf(key), "a key must be a plain word.");
      const name = key.source ?? String(key.value);
      left -= name.length;
      if (own.has(name)) stop(startOf(key), `the key ${quote(name)} is given twice.`);
      if (name === "__proto__") stop(startOf(key), `${quote(name)} can't be a key.`);
      const converted = convert(value, depth + 1, alias);
      if (name === "<<") {
        for (const part of [converted].flat().reverse()) {
          if (typeof part !== "object" || !part) return stop(startOf(key), "<< merges keys: give it an alias of some.");
          for (const entry of Object.entries(part)) merged.push(entry);
        }
        continue;
      }
      // As a number, 3.10 would be 3.1.
      const isVersion = depth === 0 && name === "runtimeVersion" && typeof converted === "number" && isScalar(value);
      own.set(name, isVersion ? value.source : converted);
      places.set(name, startOf(key));
    }
    const map = Object.fromEntries([...merged, ...own]);
    offsets.set(map, places);
    return map;
  }
  return convert(root, 0);
}
