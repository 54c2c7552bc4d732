import { decodeText, readTable } from "@playmark/grader/intake";
import { messageOf, PlaymarkError } from "@playmark/grader/package";
import { oneLine } from "@playmark/grader/report";
import { z } from "zod";

/** One mark as a file has it. */
export interface WrittenMark {
  submission: string;
  /** What was marked. */
  part: string;
  value: string;
  /** Its place, for messages. */
  where: string;
}

type MarksFile = { name: string; bytes: Uint8Array };

const SUBMISSION_HEADERS = ["submission", "id", "folder", "file", "name", "student", "studentid"];
const PART_HEADERS = ["criterion", "category"];
const VALUE_HEADERS = ["mark", "points", "outcome", "label", "score", "earned", "expected"];

const labelsSchema = z.array(
  z.object({ id: z.string(), labels: z.record(z.string(), z.union([z.string(), z.number(), z.null()])) }),
);

/** Names are compared without regard to case, spaces or punctuation. */
export function nameKey(name: string): string {
  return name
    .normalize("NFKC")
    .toLowerCase()
    .replace(/[^\p{L}\p{N}]/gu, "");
}

function readJson(name: string, text: string): WrittenMark[] {
  try {
    return labelsSchema.parse(JSON.parse(text)).flatMap(({ id, labels }) =>
      Object.entries(labels).map(([part, value]) => ({
        submission: id,
        part,
        value: String(value ?? ""),
        where: `${name}, ${id}`,
      })),
    );
  } catch (cause) {
    const problem =
      cause instanceof z.ZodError ? z.prettifyError(cause).split("\n", 2).join("") : oneLine(messageOf(cause));
    throw new PlaymarkError("usage", "bad-marks", `${name} must be a list of { "id", "labels" }. ${problem}`, {
      cause,
    });
  }
}

function readCsv({ name, bytes }: MarksFile, isPart: (name: string) => boolean): WrittenMark[] {
  const find = (cells: string[], names: string[]) =>
    names.map((each) => cells.map(nameKey).indexOf(each)).find((at) => at >= 0);
  const isLong = (cells: string[]) => [PART_HEADERS, VALUE_HEADERS].every((names) => find(cells, names) !== undefined);
  const { header, rows } = readTable(bytes, {
    name,
    isHeader: (cells) => isLong(cells) || (cells.length > 1 && cells.some(isPart)),
    expected: "submission and the ids of criteria, or with submission, criterion and mark",
  });
  const submissionAt =
    find(header, SUBMISSION_HEADERS) ?? header.findIndex((_, at) => rows.some(({ cells }) => cells[at]));
  const [partAt = 0, valueAt = 0] = [find(header, PART_HEADERS), find(header, VALUE_HEADERS)];
  return rows.flatMap(({ line, cells }) => {
    const row = { submission: cells[submissionAt] ?? "", where: `${name}:${line}` };
    if (cells.slice(header.length).some(Boolean)) {
      throw new PlaymarkError("usage", "bad-marks", `${row.where}: the row has more cells than the header.`);
    }
    if (isLong(header)) return [{ ...row, part: cells[partAt] ?? "", value: cells[valueAt] ?? "" }];
    return header.flatMap((part, at) => (at === submissionAt ? [] : [{ ...row, part, value: cells[at] ?? "" }]));
  });
}

/** Reads JSON labels, a table with a column for each criterion, or a table with a row for each mark. */
export function readMarkFile(file: MarksFile, isPart: (name: string) => boolean): WrittenMark[] {
  const text = decodeText(file.bytes);
  const marks = /^\s*[[{]/.test(text) || /\.json$/i.test(file.name) ? readJson(file.name, text) : readCsv(file, isPart);
  return marks.filter(({ value }) => value !== "");
}
