/** Whose fault it is. A wrong game is nobody's error: it is a result. */
export type Owner = "submission" | "rubric" | "usage" | "system";

export class PlaymarkError extends Error {
  constructor(
    readonly owner: Owner,
    readonly code: string,
    message: string,
    options?: ErrorOptions,
  ) {
    super(message, options);
    this.name = "PlaymarkError";
  }
}

export function messageOf(error: unknown): string {
  return error instanceof Error ? error.message : String(error);
}
