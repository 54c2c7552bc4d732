import { execFile } from "node:child_process";
import { lstat, readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join } from "node:path";
import { promisify } from "node:util";
import { type Limits, limitSetting, PlaymarkError } from "@playmark/grader/package";
import { unreadable } from "../user-files.ts";

export interface Packed {
  files: { path: string; bytes: Buffer }[];
  /** What the sender should know of what was left out. */
  notes: string[];
  /** HEAD, if the files are in a repository that has a commit. */
  commit?: string;
  /** Where the files' paths start, from the repository's root. */
  prefix: string;
}

const SOURCE = /\.(pyw?|java)$/i;
const NOT_WORK = /^(\..*|node_modules|__pycache__|__MACOSX|site-packages|playmark\.mjs)$/;

/** `undefined` outside a repository. Any other failure must not end in sending files that git would have left out. */
async function git(folder: string, ...args: string[]): Promise<string | undefined> {
  const options = { cwd: folder, maxBuffer: 2 ** 28, env: { ...process.env, LC_ALL: "C" } };
  try {
    return (await promisify(execFile)("git", args, options)).stdout;
  } catch (cause) {
    const { code, stderr = "" } = cause as { code?: string | number; stderr?: string };
    if (code === "ENOENT" || (code === 1 && !stderr) || stderr.includes("not a git repository")) return undefined;
    throw new PlaymarkError("usage", "git-failed", `git failed: ${stderr.trim()}`, { cause });
  }
}

async function listWithGit(folder: string, ...flags: string[]): Promise<string[] | undefined> {
  const listing = await git(folder, "ls-files", "-z", ...flags);
  // A file with a conflict is listed once for each side.
  return listing === undefined ? undefined : [...new Set(listing.split("\0").filter(Boolean))];
}

async function listFolder(root: string, limits: Limits): Promise<string[]> {
  const paths: string[] = [];
  const folders = [""];
  for (const folder of folders) {
    for (const child of await readdir(join(root, folder), { withFileTypes: true })) {
      if (NOT_WORK.test(child.name)) continue;
      if (child.isDirectory()) folders.push(`${folder}${child.name}/`);
      else paths.push(`${folder}${child.name}`);
    }
    if (paths.length > limits.files) break;
  }
  return paths.sort();
}

function some(paths: string[]): string {
  return paths.slice(0, 5).join(", ") + (paths.length > 5 ? ` and ${paths.length - 5} more` : "");
}

/** A file as it is; of a folder in a repository, the tracked files as they are on disk; of any other, all the work. */
export async function pack(path: string, limits: Limits): Promise<Packed> {
  const isFolder = (await stat(path).catch((cause) => Promise.reject(unreadable(path, cause)))).isDirectory();
  const folder = isFolder ? path : dirname(path);
  const tracked = isFolder ? await listWithGit(folder) : undefined;
  const paths = tracked ?? (isFolder ? await listFolder(folder, limits) : [basename(path)]);
  const refuse = (problem: string) => new PlaymarkError("usage", "bad-path", `${JSON.stringify(path)} ${problem}`);
  if (paths.length > limits.files) throw refuse(`has over ${limits.files} files (${limitSetting("files")}).`);

  const files: Packed["files"] = [];
  const skipped: string[] = [];
  let size = 0;
  for (const each of paths) {
    const found = await (isFolder ? lstat : stat)(join(folder, each)).catch(() => undefined);
    size += found?.size ?? 0;
    if (size > limits.uploadMb * 2 ** 20) throw refuse(`is over ${limits.uploadMb} MB (${limitSetting("uploadMb")}).`);
    if (!found?.isFile()) skipped.push(each);
    else
      files.push({
        path: each,
        bytes: await readFile(join(folder, each)).catch((cause) => Promise.reject(unreadable(each, cause))),
      });
  }
  if (files.length === 0) throw refuse(tracked ? "has no file that git tracks. Run git add first." : "has no files.");

  const others = (tracked && (await listWithGit(folder, "--others", "--exclude-standard"))) ?? [];
  const forgotten = others.filter((each) => SOURCE.test(each));
  const notes = [
    ...(forgotten.length > 0 ? [`Left out, since git doesn't track them: ${some(forgotten)}.`] : []),
    ...(skipped.length > 0 ? [`Left out, as links, submodules or deleted files: ${some(skipped)}.`] : []),
  ];
  const commit = (await git(folder, "rev-parse", "--quiet", "--verify", "HEAD"))?.trim();
  return { files, notes, commit, prefix: (await git(folder, "rev-parse", "--show-prefix"))?.trim() ?? "" };
}
