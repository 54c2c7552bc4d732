import { loadRubric } from "../../../rubric/index.ts";
import { findCheckNames } from "../../../rubric/script-source.ts";

const IMPORTS =
  'import { blocked, check, expect, fail, partly, pass, play, shared, submission, unsure } from "playmark/probe";';

/** A rubric with one 2-point category for each check of `script`, whose first line is line 1 of probes.ts. */
export function scriptRubric(script: string, more: { top?: object; files?: Record<string, string> } = {}) {
  const categories = findCheckNames([script])?.map((name) => ({
    id: name,
    points: 2,
    checks: [{ script: { name, with: { size: 3 } } }],
  }));
  const document = JSON.stringify({ runtime: "python-turtle", scripts: "probes.ts", categories, ...more.top });
  const files = { "rubric.json": document, "probes.ts": IMPORTS + script, ...more.files };
  return loadRubric({ files: Object.entries(files).map(([path, text]) => ({ path, bytes: Buffer.from(text) })) });
}
