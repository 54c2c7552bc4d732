import { read } from "./bridge.ts";
import type { GameError } from "./types.ts";

export interface Submission {
  /** The path of every file that was handed in. */
  readonly files: string[];
  /** The source files that belong to the game, as against notes and tests. */
  readonly sources: string[];
  /** The file that starts the game. */
  readonly entry?: string;
  /** Syntax or compile errors. */
  readonly loadErrors: GameError[];
  /** A file as text, or undefined where there is none. */
  read(path: string): string | undefined;
}

/** What the student handed in. */
export const submission: Submission = {
  ...read<Omit<Submission, "read">>("submission"),
  read: (path) => read("file", { path }),
};
