import { existsSync, readdirSync } from "node:fs";
import { readdir, readFile, stat } from "node:fs/promises";
import { basename, dirname, join, posix } from "node:path";
import { decodeText, isArchive, readArchive } from "../intake/index.ts";
import { type Limits, PlaymarkError, packageFile } from "../package/index.ts";
import { findNearest, quote } from "./form/problem.ts";
import type { RubricFile } from "./rubric.ts";
import { refuseLargeRubric, type Shelf, shelfInMemory, shelfOnDisk } from "./shelf.ts";

/** A built-in rubric's id or a path on this machine; one uploaded file or archive; or the files of a folder. */
export type RubricSource = string | { name: string; bytes: Uint8Array } | { files: RubricFile[] };

export interface OpenedSource {
  /** The name of the YAML or JSON file. */
  name: string;
  text: string;
  shelf: Shelf;
}

export function builtInRubricIds(): string[] {
  const root = packageFile("rubrics");
  return readdirSync(root)
    .filter((name) => existsSync(join(root, name, "rubric.yaml")))
    .sort();
}

export async function openSource(source: RubricSource, limits: Limits): Promise<OpenedSource> {
  if (typeof source === "string") return openPath(source, limits);
  if ("files" in source) return openShelf("The upload", source.files, limits);
  return openBytes(source.name, source.bytes, shelfInMemory([]), limits);
}

async function openPath(given: string, limits: Limits): Promise<OpenedSource> {
  const ids = builtInRubricIds();
  const path = ids.includes(given) ? packageFile("rubrics", given) : given;
  const stats = await stat(path).catch(() => undefined);
  if (!stats) {
    const near = findNearest(given, ids);
    const advice = near ? `Did you mean ${quote(near)}?` : `The built-in ones are: ${ids.join(", ")}.`;
    throw new PlaymarkError(
      "rubric",
      "rubric-not-found",
      `"${given}" is no file, folder or built-in rubric. ${advice}`,
    );
  }
  if (stats.isDirectory()) {
    const shelf = shelfOnDisk(path, limits);
    return openDocument(await findDocument(given, await readdir(path), shelf, limits), shelf, limits);
  }
  if (stats.size > limits.uploadMb * 1024 * 1024) refuseLargeRubric(basename(path), stats.size, limits);
  const bytes = await readFile(path).catch((cause) => {
    throw new PlaymarkError("rubric", "rubric-unreadable", `"${given}" can't be read (${cause.code}).`, { cause });
  });
  return openBytes(basename(path), bytes, shelfOnDisk(dirname(path), limits), limits);
}

async function openBytes(name: string, bytes: Uint8Array, shelf: Shelf, limits: Limits): Promise<OpenedSource> {
  if (isArchive(bytes)) return openShelf(name, await readArchive({ name, bytes }, limits, "rubric"), limits);
  return openDocument({ path: name.split(/[\\/]/).at(-1) || "rubric.yaml", bytes }, shelf, limits);
}

/** The rubric's folder is the shallowest one with a document, so a wrapping folder changes nothing. */
async function openShelf(name: string, all: RubricFile[], limits: Limits): Promise<OpenedSource> {
  const depthOf = ({ path }: RubricFile) => path.split("/").length;
  const documents = all.length === 1 ? all : all.filter(({ path }) => DOCUMENT.test(path));
  const [first, ...others] = documents.toSorted((a, b) => depthOf(a) - depthOf(b));
  const folder = posix.dirname(first?.path ?? "");
  const rival = first && others.find((file) => depthOf(file) === depthOf(first) && posix.dirname(file.path) !== folder);
  if (rival) throw severalDocuments(name, [first.path, rival.path]);
  const prefix = folder === "." ? "" : `${folder}/`;
  const files = all
    .filter(({ path }) => path.startsWith(prefix))
    .map(({ path, bytes }) => ({ path: path.slice(prefix.length), bytes }));
  const shelf = shelfInMemory(files);
  const names = files.filter((file) => depthOf(file) === 1).map(({ path }) => path);
  return openDocument(await findDocument(name, names, shelf, limits), shelf, limits);
}

const DOCUMENT = /\.(ya?ml|json)(\.txt)?$/i;

async function findDocument(where: string, names: string[], shelf: Shelf, limits: Limits): Promise<RubricFile> {
  const named = names.filter((name) => /^rubric\.(ya?ml|json)$/i.test(name));
  const candidates = named.length > 0 ? named : names.filter((name) => DOCUMENT.test(name));
  const found: RubricFile[] = [];
  for (const name of candidates) {
    const file = (await shelf(name)).find(({ path }) => path === name);
    if (!file) continue;
    refuseLargeRubric(name, file.size, limits);
    const bytes = await file.read();
    if (candidates.length === 1 || /\bcategories"?\s*:/.test(decodeText(bytes))) found.push({ path: name, bytes });
  }
  const [document] = found;
  if (!document) throw new PlaymarkError("rubric", "rubric-not-found", `${where} has no rubric.yaml or rubric.json.`);
  if (found.length === 1) return document;
  throw severalDocuments(
    where,
    found.map(({ path }) => path),
  );
}

function severalDocuments(where: string, paths: string[]): PlaymarkError {
  const message = `${where} holds more than one rubric: ${paths.slice(0, 5).map(quote).join(", ")}. Give only one.`;
  return new PlaymarkError("rubric", "several-rubrics", message);
}

function openDocument({ path, bytes }: RubricFile, shelf: Shelf, limits: Limits): OpenedSource {
  refuseLargeRubric(path, bytes.length, limits);
  const text = decodeText(bytes);
  if (text.includes("\0") || text.startsWith("%PDF")) {
    throw new PlaymarkError("rubric", "bad-rubric", `${path}: this isn't text. A rubric is YAML, JSON or a zip.`);
  }
  return { name: path, text, shelf };
}
