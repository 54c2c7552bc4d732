import { lstat, readFile, realpath } from "node:fs/promises";
import { join } from "node:path";
import { clutterFinder } from "../intake/clutter.ts";
import { listFolder } from "../intake/folder.ts";
import { type Limits, limitSetting, PlaymarkError } from "../package/index.ts";
import type { RubricFile } from "./rubric.ts";

interface ShelvedFile {
  path: string;
  size: number;
  read(): Promise<Uint8Array>;
}

/** The files beside a rubric's document. It gives the one at `path`, or all in the folder there. */
export type Shelf = (path: string) => Promise<ShelvedFile[]>;

export function shelfInMemory(files: RubricFile[]): Shelf {
  return async (wanted) =>
    files
      .filter(({ path }) => path === wanted || path.startsWith(`${wanted}/`))
      .map(({ path, bytes }) => ({ path, size: bytes.length, read: async () => bytes }));
}

/** Follows no link, so that a rubric from someone else can't pull in other files of this machine. */
export function shelfOnDisk(folder: string, limits: Limits): Shelf {
  return async (wanted) => {
    const root = await realpath(folder);
    const place = join(root, wanted);
    if ((await realpath(place).catch(() => undefined)) !== place) return [];
    const shelved = (path: string, size: number) => ({ path, size, read: () => readFile(join(root, path)) });
    const stats = await lstat(place);
    if (!stats.isDirectory()) return stats.isFile() ? [shelved(wanted, stats.size)] : [];
    const { entries } = await listFolder(wanted, place, limits);
    const clutterOf = clutterFinder(entries.map(({ path }) => path));
    return entries
      .filter(({ kind, path }) => kind === "file" && !clutterOf(path))
      .map(({ path, size }) => shelved(`${wanted}/${path}`, size));
  };
}

export function refuseLargeRubric(name: string, sizeBytes: number, limits: Limits): void {
  if (sizeBytes <= limits.rubricMb * 1024 * 1024) return;
  const limit = `The limit is ${limits.rubricMb} MB (${limitSetting("rubricMb")}).`;
  throw new PlaymarkError("rubric", "rubric-too-large", `${name}: the rubric is too large. ${limit}`);
}
