import { posix } from "node:path";
import { messageOf, PlaymarkError } from "../package/index.ts";

/** The paths that a relative import may mean, the likeliest first. */
export function importCandidates(importer: string, specifier: string): string[] {
  const path = posix.join(posix.dirname(importer), specifier);
  return [path, path.replace(/\.js$/, ".ts"), `${path}.ts`, `${path}.js`, `${path}/index.ts`];
}

export function relativeImportsOf(source: string): { specifier: string; line: number }[] {
  return source.split("\n").flatMap((text, index) => {
    if (/^\s*(\/\/|\/?\*)/.test(text)) return [];
    const matches = text.matchAll(/\b(?:from|import)[ (]{0,4}["'](\.\.?\/[^"']{0,500})["']/g);
    return [...matches].map(([, specifier = ""]) => ({ specifier, line: index + 1 }));
  });
}

/** The names given to `check()`, read without running anything. Undefined where a script works some of them out. */
export function findCheckNames(sources: string[]): string[] | undefined {
  const calls = sources.flatMap((source) => [
    ...source.matchAll(/\bcheck(?:\s+as\b|\s*(?:<[^()]{0,300}>)?\(\s*(?:(["'`])([^"'`$\\\n]{0,200})\1\s*,)?)/g),
  ]);
  const names = calls.flatMap((call) => call[2] ?? []);
  return names.length === calls.length ? names : undefined;
}

/** A script as a JavaScript module, with every line where it was. */
export async function scriptCompiler(): Promise<(path: string, source: string) => string> {
  const { transform } = await import("sucrase");
  return (path, source) => {
    try {
      if (path.endsWith(".json")) return `export default ${JSON.stringify(JSON.parse(source))};`;
      return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
    } catch (cause) {
      const line = (cause as { loc?: { line: number } }).loc?.line ?? 1;
      const problem = messageOf(cause).replace(/ \(\d+:\d+\)$/, "");
      throw new PlaymarkError("rubric", "bad-script", `${path}:${line}: syntax error: ${problem}`, { cause });
    }
  };
}
