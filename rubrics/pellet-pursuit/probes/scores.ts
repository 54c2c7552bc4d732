import {
  type CheckResult,
  check,
  fail,
  type Java,
  JavaError,
  type JavaValue,
  partly,
  pass,
  shared,
  unsure,
} from "playmark/probe";
import { attempt, Bench, sourceCode } from "./project.ts";

/** A score and its level. */
type Entry = readonly [number, number];

interface Node {
  score: number;
  level: number;
  left: Node | null;
  right: Node | null;
}

const withLevels = (scores: number[]) => scores.map((score, at): Entry => [score, 1 + (at % 3)]);
const MIXED = withLevels([500, 200, 900, 100, 300, 700, 1200, 250, 800, 40, 15000]);
const ORDERS = [MIXED, withLevels([10, 20, 30, 40, 50, 60, 70]), withLevels([70, 60, 50, 40, 30, 20, 10])];
const TIES = withLevels([300, 300, 100, 500, 500, 300]);
const DEEPEST = 30;
/** The game's own name for it, so that code which ignores its `path` works here as it does there. */
const FILE = "scores.txt";

const listed = (entries: readonly Entry[]) =>
  entries.map(([score, level]) => `${score} (level ${level})`).join(", ") || "nothing";
const sorted = (entries: readonly Entry[]) => [...entries].sort((a, b) => a[0] - b[0] || a[1] - b[1]);
const scoresOf = (entries: readonly Entry[]) => entries.map(([score]) => score).join(", ") || "nothing";

function inOrder(node: Node | null | undefined): Entry[] {
  return node?.score === undefined ? [] : [...inOrder(node.left), [node.score, node.level], ...inOrder(node.right)];
}

/** A right tree, linked by hand, so that a fault in insert doesn't count twice. */
function treeOf(java: Java, entries: readonly Entry[]): JavaValue {
  const nodeOf = ([first, ...rest]: readonly Entry[]): JavaValue | null =>
    first
      ? java.new("ScoreNode", ...first).set({
          left: nodeOf(rest.filter(([score]) => score < first[0])),
          right: nodeOf(rest.filter(([score]) => score >= first[0])),
        })
      : null;
  return java.new("ScoreTree").set({ root: nodeOf(entries) });
}

async function inserted(java: Java, entries: readonly Entry[]): Promise<Entry[]> {
  const tree = java.new("ScoreTree");
  for (const entry of entries) tree.call("insert", ...entry);
  return inOrder(await tree.get("root").read<Node | null>(DEEPEST));
}

check("insert", () =>
  Bench.open("Scores are inserted", async ({ java }) => {
    for (const entries of [...ORDERS, TIES]) {
      const held = await inserted(java, entries);
      const after = `After inserting ${scoresOf(entries)}, the tree`;
      if (held.length === 0) return fail(`${after} is still empty.`);
      const evidence = { expected: listed(sorted(entries)), seen: listed(held) };
      if (held.length !== entries.length)
        return partly(`${after} holds ${held.length} of those ${entries.length} scores.`, evidence);
      if (scoresOf(held) !== scoresOf(sorted(entries)))
        return partly(
          `${after} reads ${scoresOf(held)} from left to right. Lower scores belong on the left.`,
          evidence,
        );
      if (listed(sorted(held)) !== listed(sorted(entries)))
        return partly(`${after} has the scores, but not with their levels.`, evidence);
    }
    return pass("insert keeps every score with its level, lower ones to the left.");
  }),
);

check("collect-descending", () =>
  Bench.open("The top scores", async ({ java }) => {
    for (const entries of [...ORDERS, TIES]) {
      const tree = treeOf(java, entries);
      const counts = Array.from({ length: entries.length + 1 }, (_, at) => [entries.length + 1 - at]);
      const { values, error } = await java.sweep<(Node | null)[] | null>(
        counts,
        (count) => tree.call("getTopScores", count),
        1,
      );
      for (const [at, top] of values.entries()) {
        const count = counts[at]?.[0];
        const expected = scoresOf(sorted(entries).reverse().slice(0, count));
        const seen = Array.isArray(top) ? top.map((node) => node?.score).join(", ") : "";
        if (seen === expected) continue;
        const message = `getTopScores(${count}) on a tree of ${entries.length} scores gave ${seen || "nothing"}. It should give ${expected}.`;
        return values.some((list) => list?.length) ? partly(message) : fail(message);
      }
      if (error) return values.length > 0 ? { ...error.result, credit: 0.5 } : error.result;
    }
    return pass("getTopScores gives the highest scores first, and no more than were asked for.");
  }),
);

/** The file's text after saving, if there is a file. */
async function saved(java: Java, entries: readonly Entry[]): Promise<string | undefined> {
  treeOf(java, entries).call("saveToFile", FILE);
  await java.run();
  const text = await attempt(() => java.class("java.nio.file.Files").call("readString", FILE).read<string>());
  return text instanceof JavaError ? undefined : text;
}

const numbersIn = (text = "") =>
  text.split("\n").flatMap((line) => (/\d/.test(line) ? [(line.match(/\d+/g) ?? []).join(" ")] : []));

/** Saves two trees to one file. The file is left for the next playthrough. */
const trySaving = shared(() =>
  Bench.open("Scores are saved", async ({ java }): Promise<{ result: CheckResult; text?: string }> => {
    const text = await attempt(async () => {
      java.class("java.nio.file.Files").call("deleteIfExists", FILE);
      await saved(java, TIES);
      return saved(java, MIXED);
    });
    if (text instanceof JavaError) return { result: text.result };
    if (text === undefined) return { result: fail("saveToFile wrote no file at the path that it was given.") };
    const expected = sorted(MIXED).map((entry) => entry.join(" "));
    const lines = numbersIn(text);
    const evidence = { expected: expected.join("\n"), seen: text.slice(0, 500) };
    if (String([...lines].sort()) === String([...expected].sort()))
      return { result: pass("saveToFile replaces the file with one line for each score."), text };
    if (lines.length === 0)
      return { result: partly("saveToFile made the file, but no score is in it. Is the writer closed?", evidence) };
    const why =
      lines.length > expected.length
        ? "It should replace the file, not add to it."
        : 'Each line should be "<score> <level>".';
    return {
      result: partly(`After saving ${expected.length} scores, the file has ${lines.length} lines. ${why}`, evidence),
    };
  }),
);

/** Without insert nothing can be seen to load, so the code is all there is to go by. */
function estimateLoading(): CheckResult {
  const body = /void\s+loadFromFile\s*\([\s\S]*?(?=\b(?:public|private|protected)\b|$)/.exec(sourceCode())?.[0] ?? "";
  if (!/\binsert\s*\(/.test(body)) return fail("loadFromFile puts no score into the tree.");
  return unsure(pass("loadFromFile calls insert, but what it loads can't be seen until insert works."));
}

const tryFiles = shared(async () => {
  const saving = await trySaving();
  const loading = await attempt(() =>
    Bench.open("A fresh run loads the scores", ({ java }) => tryLoading(java, saving.text), true),
  );
  return { saving: saving.result, loading: loading instanceof JavaError ? loading.result : loading };
});

async function tryLoading(java: Java, savedText: string | undefined): Promise<CheckResult> {
  const load = async () => {
    const tree = java.new("ScoreTree");
    tree.call("loadFromFile", FILE);
    return sorted(inOrder(await tree.get("root").read<Node | null>(DEEPEST)));
  };
  const files = java.class("java.nio.file.Files");
  // What the student's own save wrote, so that a format of their own is no fault.
  const text =
    savedText ??
    `${sorted(MIXED)
      .map((entry) => entry.join(" "))
      .join("\n")}\n`;
  if (savedText === undefined) files.call("writeString", FILE, text);
  const entries = numbersIn(text).map((line): Entry => [Number(line.split(" ")[0]), Number(line.split(" ")[1])]);
  const expected = await attempt(async () => sorted(await inserted(java, entries)));
  if (expected instanceof JavaError || expected.length === 0) return estimateLoading();
  const loaded = await load();
  const evidence = { expected: listed(expected), seen: listed(loaded) };
  if (loaded.length === 0) return fail(`A fresh run loaded nothing from a file of ${entries.length} scores.`, evidence);
  if (evidence.seen !== evidence.expected)
    return partly(`A fresh run loaded other scores or levels than the file holds.`, evidence);
  files.call("writeString", FILE, `${text.trimEnd()}\n${text}`);
  const twice = await load();
  if (twice.length > loaded.length)
    return partly(
      `From a file with each of ${entries.length} lines twice, ${twice.length} scores were loaded. Repeated lines should be skipped.`,
    );
  files.call("deleteIfExists", FILE);
  const absent = await attempt(load);
  if (absent instanceof JavaError)
    return partly(`There was no file yet. ${absent.result.message}`, absent.result.evidence);
  return pass("A fresh run reads the saved scores, skips repeated lines, and copes with a missing file.");
}

check("save", async () => (await tryFiles()).saving);
check("load", async () => (await tryFiles()).loading);
