import { createHash } from "node:crypto";
import { readdirSync, readFileSync } from "node:fs";
import { join, relative } from "node:path";
import { packageFile } from "@playmark/grader/package";
import { z } from "zod";

const NOT_SHIPPED = /\.test\.|(^|\/)(testing|__pycache__|node_modules|\.[^/]+)(\/|$)/;

/** The package's version with a digest of the grader's source, so that no report of an older grader is reused for new work. */
export function readGraderVersion(): string {
  const manifest = JSON.parse(readFileSync(packageFile("package.json"), "utf8"));
  const root = packageFile("grader/src");
  const paths = readdirSync(root, { recursive: true, withFileTypes: true })
    .filter((entry) => entry.isFile())
    .map((entry) => relative(root, join(entry.parentPath, entry.name)))
    .filter((path) => !NOT_SHIPPED.test(path))
    .sort();
  const hash = createHash("sha256");
  for (const path of paths) hash.update(`${path}\n`).update(readFileSync(join(root, path)));
  return `${z.object({ version: z.string() }).parse(manifest).version}+${hash.digest("hex").slice(0, 10)}`;
}
