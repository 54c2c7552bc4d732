import { readdir, stat } from "node:fs/promises";
import { join, relative } from "node:path";
import type { Report } from "@playmark/grader";
import { githubAnnotations } from "@playmark/grader/report";

/** Puts the findings on their lines in GitHub's view of the commit. They go to stderr, so that stdout stays Markdown. */
export async function annotate(report: Report, path: string): Promise<void> {
  const inRepository = (file: string) => relative(process.env.GITHUB_WORKSPACE ?? ".", file);
  if (!(await stat(path)).isDirectory()) {
    // The lines of a file inside an archive can't be shown.
    if (/\.(pyw?|java|txt)$/i.test(path)) process.stderr.write(githubAnnotations(report, () => inRepository(path)));
    return;
  }
  // Intake takes wrapping folders off, so a report's path may be only the end of the real one.
  const files = (await readdir(path, { recursive: true })).sort((a, b) => a.length - b.length);
  const find = (file: string) => files.find((each) => `/${each}`.endsWith(`/${file}`)) ?? file;
  process.stderr.write(githubAnnotations(report, (file) => inRepository(join(path, find(file)))));
}
