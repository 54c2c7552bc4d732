import { writeFileSync } from "node:fs";
import { packageFile } from "@playmark/grader/package";
import { GENERATED_FILES } from "./generated-files.ts";

for (const [path, make] of Object.entries(GENERATED_FILES)) writeFileSync(packageFile(path), make());
