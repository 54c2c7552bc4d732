import { PlaymarkError, type Rubric } from "@playmark/grader";
import { nameKey, readMarkFile } from "./mark-files.ts";

/** Something that can be marked. */
export interface Part {
  kind: "criterion" | "category" | "total";
  id: string;
  title: string;
  max: number;
}

export type Label = "full" | "partial" | "none" | "not-full" | "unclear";

export interface KnownMark {
  part: Part;
  expected: number | Label;
}

export interface KnownMarks {
  bySubmission: Map<string, KnownMark[]>;
  /** The columns or labels that name nothing in the rubric. */
  unknownParts: string[];
}

const LABELS = new Map<string, Label>([
  ...["full", "go", "pass", "yes"].map((word) => [word, "full"] as const),
  ...["none", "blocked", "fail", "no"].map((word) => [word, "none"] as const),
  ...["notfull", "nogo"].map((word) => [word, "not-full"] as const),
  ...["unclear", "manual", "na", ""].map((word) => [word, "unclear"] as const),
  ["partial", "partial"],
]);

/** A category may share its id with a criterion. Then a verdict is the category's, and any other mark the criterion's. */
function partFinder({ categories }: Rubric): (name: string, value?: string) => Part | undefined {
  const parts: Part[] = [
    ...categories
      .flatMap(({ criteria }) => criteria)
      .map(({ id, title, hundredths }) => ({ kind: "criterion" as const, id, title, max: hundredths / 100 })),
    ...categories.map(({ id, title, hundredths }) => ({ kind: "category" as const, id, title, max: hundredths / 100 })),
    { kind: "total", id: "total", title: "Total", max: Number.POSITIVE_INFINITY },
  ];
  return (name, value = "") => {
    const isVerdict = ["go", "nogo"].includes(nameKey(value));
    const ordered = isVerdict ? [...parts.filter(({ kind }) => kind === "category"), ...parts] : parts;
    return (
      ordered.find(({ id }) => id === name) ??
      ordered.find(({ id }) => nameKey(id) === nameKey(name)) ??
      ordered.find(({ title }) => nameKey(title) === nameKey(name))
    );
  };
}

function expectedOf(value: string, part: Part, where: string): KnownMark["expected"] {
  const refuse = (problem: string) =>
    new PlaymarkError("usage", "bad-marks", `${where}: "${value}" for ${part.id} ${problem}`);
  const [, digits] =
    /^\+?((?:\d+(?:[.,]\d*)?|[.,]\d+)(?:e[+-]?\d+)?)(?:\s*\/\s*[\d.,]+)?$/i.exec(value.normalize("NFKC")) ?? [];
  if (digits === undefined) {
    const label = LABELS.get(nameKey(value));
    if (label) return label;
    throw refuse("is no mark. Write points, or full, partial, none, not-full or unclear.");
  }
  const points = Number(digits.replace(",", "."));
  // Where there are no points to give, 1 and 0 stand for met and not met.
  if (part.max === 0) return points > 0 ? "full" : "not-full";
  if (points > part.max) throw refuse(`is over its ${part.max} points.`);
  return points;
}

export function readKnownMarks(file: { name: string; bytes: Uint8Array }, rubric: Rubric): KnownMarks {
  const findPart = partFinder(rubric);
  const bySubmission = new Map<string, KnownMark[]>();
  const unknownParts = new Set<string>();
  for (const { submission, part: name, value, where } of readMarkFile(file, (name) => findPart(name) !== undefined)) {
    const part = findPart(name, value);
    if (!part) {
      unknownParts.add(name);
      continue;
    }
    if (!submission) throw new PlaymarkError("usage", "bad-marks", `${where}: the row names no submission.`);
    const expected = expectedOf(value, part, where);
    const marks = bySubmission.get(submission) ?? [];
    const earlier = marks.find((mark) => mark.part === part);
    if (earlier && earlier.expected !== expected) {
      throw new PlaymarkError("usage", "bad-marks", `${where}: ${submission} has two different marks for ${part.id}.`);
    }
    if (!earlier) bySubmission.set(submission, [...marks, { part, expected }]);
  }
  if (bySubmission.size === 0) {
    throw new PlaymarkError("usage", "bad-marks", `${file.name} has no mark for any criterion of ${rubric.id}.`);
  }
  return { bySubmission, unknownParts: [...unknownParts] };
}
