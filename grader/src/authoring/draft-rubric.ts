import { Document, isMap, isSeq, visit } from "yaml";
import type { GradeOptions } from "../grading/with-submission.ts";
import type { SubmissionSource } from "../intake/submission.ts";
import { PlaymarkError } from "../package/index.ts";
import { inspect } from "./inspect.ts";
import type { DraftCheck, Inspection, Topic } from "./observation.ts";
import { holds, tryChecks } from "./try-checks.ts";

const SEEDS = 4;
const TITLES: Record<Topic, string> = {
  setup: "Set-up",
  keys: "Keys",
  motion: "Movement",
  edges: "Edges",
  rules: "Rules",
  text: "What the screen tells",
};
const HEADING = ` A draft, made by playing a solution, which passes every check below. Each check is worth one point.
 Drop what your task leaves free, set the points, and then run: playmark rubric test THIS_FILE --solution SOLUTION`;

interface Proposal {
  topic: Topic;
  check: DraftCheck;
  /** What was seen, where the check stands for it. */
  says?: string;
}

export interface Draft {
  yaml: string;
  /** What was seen, and no check in the draft asks for. */
  notes: string[];
}

function documentOf({ name, runtime, field, actors }: Inspection, proposals: Proposal[]) {
  const title = name.replace(/\.(py|zip|tar\.gz)$/i, "");
  const categories = Object.entries(TITLES).flatMap(([id, title]) => {
    const checks = proposals.filter(({ topic }) => topic === id).map(({ check }) => check);
    return checks.length > 0 ? [{ id, title, points: checks.length, checks }] : [];
  });
  return {
    format: 1,
    id:
      title
        .toLowerCase()
        .replace(/[^a-z0-9]+/g, "-")
        .replace(/^-|-$/g, "")
        .slice(0, 40) || "game",
    title: title || "Game",
    runtime,
    ...(field && { field }),
    actors: Object.fromEntries(actors.map((actor) => [actor.name, actor.description])),
    categories,
  };
}

function toYaml(document: object): string {
  const yaml = new Document(document, { aliasDuplicateObjects: false });
  yaml.commentBefore = HEADING;
  visit(yaml, {
    Pair(_, { key, value }, path) {
      const isSetting = path.filter(isSeq).length > 1 || String(key) === "field";
      const isActor = path.length === 4 && !path.some(isSeq);
      if (isMap(value) && (isSetting || isActor)) value.flow = true;
    },
  });
  return yaml.toString({ lineWidth: 0 });
}

/** Plays a solution, and drafts a rubric of the checks that it then passes, with no doubt, on several seeds. */
export async function draftRubric(source: SubmissionSource, options: GradeOptions = {}): Promise<Draft> {
  const inspection = await inspect(source, options);
  const observations = [
    ...inspection.observations,
    ...inspection.actors.flatMap(({ name, observations }) =>
      observations.map((each) => ({ ...each, says: each.says && `${name}: ${each.says}` })),
    ),
  ];
  const order = Object.keys(TITLES);
  let kept: Proposal[] = observations
    .flatMap(({ topic, says, checks }) => checks.map((check) => ({ topic, says, check })))
    .sort((a, b) => order.indexOf(a.topic) - order.indexOf(b.topic));
  const causes = new Map<string | undefined, string | undefined>();
  // Checks share their playthroughs, so dropping one can change how the rest are played: the count of clean seeds starts again.
  for (let clean = 0; clean < SEEDS && kept.length > 0; ) {
    const seed = (options.seed ?? 1) + clean;
    const findings = await tryChecks(source, documentOf(inspection, kept), { ...options, seed });
    const passed = kept.filter((_, at) => holds(findings[at]));
    for (const [at, { says }] of kept.entries()) if (!holds(findings[at])) causes.set(says, findings[at]?.message);
    clean = passed.length === kept.length ? clean + 1 : 0;
    kept = passed;
  }
  if (kept.length === 0) {
    throw new PlaymarkError(
      "submission",
      "nothing-to-check",
      "Playing the solution showed nothing that a built-in check can ask for.",
    );
  }
  const unchecked = observations.filter(({ says }) => says && !kept.some((proposal) => proposal.says === says));
  return {
    yaml: toYaml(documentOf(inspection, kept)),
    notes: unchecked.map(({ says }) => {
      const cause = causes.get(says);
      return `Not in the draft: ${says} ${cause ? `Its check found: ${cause}` : "No built-in check asks for that."}`;
    }),
  };
}
