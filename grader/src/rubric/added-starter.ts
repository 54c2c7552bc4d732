import type { Rubric, RubricFile } from "./rubric.ts";
import { versionOf } from "./version.ts";

/** Where a rubric's `files` hold starter code that an assignment gave it. */
const FOLDER = "@starter";
const CODE_OR_GUIDE = /\.(py|java|md|markdown|txt|rst|html?)$/i;

export function splitAddedStarter(files: RubricFile[]): { own: RubricFile[]; starter: RubricFile[] } {
  const isAdded = ({ path }: RubricFile): boolean => path.startsWith(`${FOLDER}/`);
  return {
    own: files.filter((file) => !isAdded(file)),
    starter: files.filter(isAdded).map(({ path, bytes }) => ({ path: path.slice(FOLDER.length + 1), bytes })),
  };
}

/** The rubric with this starter code in place of its own, as another version. Its `files` load to that version again. */
export function withStarter(rubric: Rubric, starter: RubricFile[]): Rubric {
  const added = starter
    .filter(({ path }) => CODE_OR_GUIDE.test(path))
    .map(({ path, bytes }) => ({ path: `${FOLDER}/${path}`, bytes }));
  if (added.length === 0) return rubric;
  return { ...rubric, version: versionOf(added, rubric.version), starter: FOLDER, files: [...rubric.files, ...added] };
}
