import { readSubmission } from "@playmark/grader/intake";
import { type Limits, messageOf } from "@playmark/grader/package";
import type { Rubric } from "@playmark/grader/rubric";
import { type ComparedWork, rankSimilar, type SimilarPair } from "@playmark/grader/source";
import { FileStore } from "../storage/file-store.ts";

// A class's index takes hundreds of megabytes, so each comparison has a process of its own, which gives them back as
// it ends. It parses students' code and never runs it.

export interface ComparisonTask {
  folder: string;
  limits: Limits;
  rubric: Pick<Rubric, "files" | "starter" | "starterFingerprints">;
  submissions: { id: string; name: string; upload_digest: string }[];
}

export type ComparisonAnswer = { pairs: SimilarPair[] } | { failure: string };

async function* worksOf({ folder, limits, submissions }: ComparisonTask): AsyncIterable<ComparedWork> {
  const store = new FileStore(folder);
  for (const { id, name, upload_digest } of submissions) {
    yield { id, files: (await readSubmission({ name, bytes: await store.get(upload_digest) }, limits)).files };
  }
}

process.once("disconnect", () => process.exit());
process.once("message", async (task: ComparisonTask) => {
  const answer: ComparisonAnswer = await rankSimilar(worksOf(task), { rubric: task.rubric }).then(
    (pairs) => ({ pairs }),
    (error) => ({ failure: messageOf(error) }),
  );
  process.send?.(answer, () => process.disconnect());
});
