import { execFileSync } from "node:child_process";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { dirname, join } from "node:path";
import { packageFile } from "@playmark/grader/package";

const ENTRY = "probes/script/guest/index.ts";
const HEADER = '// The types of "playmark/probe". Made from its source by `npm run generate`.';

interface Declaration {
  name: string;
  /** With its comment, and with a NUL where `export` goes. */
  text: string;
}

function declarationsIn(file: string): Declaration[] {
  const statements = readFileSync(file, "utf8").matchAll(
    /^(\/\*\*(?:(?!\*\/)[\s\S])*\*\/\n)?(?:export )?((?:declare )?(?:abstract )?(?:function|const|class|interface|type) (\w+).*\n(?:[ })\]].*\n)*)/gm,
  );
  return [...statements].map(([, comment = "", code = "", name = ""]) => ({ name, text: `${comment}\0${code}` }));
}

/** One file with what the probe API exports, and with the types that those mention. */
export function probeTypes(): string {
  const folder = mkdtempSync(join(tmpdir(), "probe-types-"));
  try {
    const config = {
      extends: packageFile("infra/build/tsconfig.library.json"),
      files: [packageFile("grader/src", ENTRY)],
    };
    writeFileSync(
      join(folder, "tsconfig.json"),
      JSON.stringify({ ...config, compilerOptions: { outDir: folder, types: [] } }),
    );
    execFileSync(packageFile("node_modules/.bin/tsc"), ["-p", folder], { stdio: "inherit" });

    const exported = new Set<string>();
    const declarations: Declaration[] = [];
    const lines = readFileSync(packageFile("grader/src", ENTRY), "utf8").matchAll(/^export ([^;]*) from "(.*)\.ts";/gm);
    for (const [, names = "", path = ""] of lines) {
      const found = declarationsIn(join(folder, dirname(ENTRY), `${path}.d.ts`));
      declarations.push(...found);
      for (const name of names.includes("*") ? found.map((one) => one.name) : (names.match(/\w+/g) ?? []))
        exported.add(name);
    }
    const needed = new Set(declarations.filter(({ name }) => exported.has(name)));
    for (const { text } of needed) {
      const mentioned = new Set(text.split("\0")[1]?.match(/\b[A-Z]\w*/g));
      for (const other of declarations) if (mentioned.has(other.name)) needed.add(other);
    }
    return [HEADER, ...[...needed].map(({ text }) => text.replace("\0", "export "))].join("\n");
  } finally {
    rmSync(folder, { recursive: true });
  }
}
