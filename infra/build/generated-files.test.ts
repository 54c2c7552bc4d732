import { readFileSync } from "node:fs";
import { packageFile } from "@playmark/grader/package";
import { expect, test } from "vitest";
import { GENERATED_FILES } from "./generated-files.ts";

test.each(Object.entries(GENERATED_FILES))("%s is current", (path, make) => {
  expect(readFileSync(packageFile(path), "utf8"), "Run `npm run generate`.").toBe(make());
});
