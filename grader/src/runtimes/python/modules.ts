import { posix } from "node:path";
import type { SubmissionFile } from "../../intake/submission.ts";

export type GameLibrary = "turtle" | "pygame" | "tkinter";

/** What can be told of a Python file by its lines. One that Python itself could not parse still gets an answer. */
export interface PythonModule {
  path: string;
  text: string;
  /** Without comments, and with every string emptied. */
  code: string;
  /** The top-level names of all that it imports. */
  packages: Set<string>;
  /** The submission's own files that it imports. */
  imports: PythonModule[];
}

const COMMENT_OR_STRING = /#.*|"""[\s\S]*?(?:"""|$)|'''[\s\S]*?(?:'''|$)|"(?:\\.|[^"\\\n])*"?|'(?:\\.|[^'\\\n])*'?/g;
const IMPORT = /(?:^|[;:])[ \t]*(?:from[ \t]+([\p{L}\w.]+)[ \t]+)?import\b[ \t]*(\([^()]*\)|[^\n;]*)/gmu;

/** `from a import b` may mean the module `a.b`, so both are given. */
function importedNames(code: string): string[] {
  return [...code.matchAll(IMPORT)].flatMap(([, from, list = ""]) => {
    const names = list.split(",").flatMap((item) => /[\p{L}\w.]+/u.exec(item) ?? []);
    return from ? [from, ...names.map((name) => (from.endsWith(".") ? from + name : `${from}.${name}`))] : names;
  });
}

/** Python looks beside the entry file, and editors add the folders above it. */
function resolve(name: string, importer: string, modules: Map<string, PythonModule>): PythonModule[] {
  const parts = name.split(".").filter(Boolean);
  const dots = name.length - name.replace(/^\.+/, "").length;
  const folders = importer.split("/").slice(0, dots > 1 ? -dots : -1);
  for (let depth = folders.length; depth >= (dots ? folders.length : 0); depth -= 1) {
    const find = (count: number) => {
      const stem = posix.join(...folders.slice(0, depth), ...parts.slice(0, count));
      return modules.get(`${stem}.py`) ?? modules.get(posix.join(stem, "__init__.py"));
    };
    if (find(parts.length)) return [0, ...parts.keys()].flatMap((at) => find(at + 1) ?? []);
  }
  return [];
}

/** A file that adds folders to `sys.path` may import a module from any of them. */
function resolveAnywhere(
  name: string,
  { code, packages }: PythonModule,
  modules: Map<string, PythonModule>,
): PythonModule[] {
  if (!packages.has("sys") || !/\bpath\.(append|insert)\(/.test(code)) return [];
  return [...modules.values()].filter(({ path }) => posix.basename(path) === `${name}.py`).slice(0, 1);
}

export function readModules(files: SubmissionFile[]): PythonModule[] {
  const modules = new Map<string, PythonModule>();
  for (const { path, text } of files) {
    if (text === undefined || !/\.pyw?$/i.test(path)) continue;
    const code = text.replace(COMMENT_OR_STRING, (found) => (found.startsWith("#") ? "" : '""'));
    modules.set(path, { path, text, code, packages: new Set(), imports: [] });
  }
  for (const module of modules.values()) {
    const names = new Set(importedNames(module.code));
    module.packages = new Set([...names].map((name) => name.split(".")[0] ?? ""));
    const imports = [...names].flatMap((name) => {
      const found = resolve(name, module.path, modules);
      return found.length > 0 ? found : resolveAnywhere(name, module, modules);
    });
    module.imports = [...new Set(imports)].filter((other) => other !== module);
  }
  return [...modules.values()];
}

/** The module, and all that it imports directly or through others. */
export function withImports(module: PythonModule): PythonModule[] {
  const reached = new Set([module]);
  for (const { imports } of reached) for (const other of imports) reached.add(other);
  return [...reached];
}

/** An editor such as Mu runs it with no import. It then uses a `screen` or an `Actor` that it never made. */
function isPygameZero({ code }: PythonModule): boolean {
  return /^def (draw|update)\(/m.test(code) && /\bscreen\.(draw|blit|fill|clear)\b|\bActor\(/.test(code);
}

/** Turtle and tkinter games import pygame for its sound, and editors add stray turtle imports to pygame games. The window decides. */
export function libraryOf(modules: PythonModule[]): GameLibrary | undefined {
  const uses = (name: string) => modules.some(({ packages }) => packages.has(name));
  if (uses("pygame") && modules.some(({ code }) => code.includes("set_mode"))) return "pygame";
  if (uses("pgzrun") || uses("pgzero")) return "pygame";
  if (uses("turtle")) return "turtle";
  if (modules.some(isPygameZero)) return "pygame";
  if (["tkinter", "Tkinter", "customtkinter"].some(uses)) return "tkinter";
  return uses("pygame") ? "pygame" : undefined;
}
