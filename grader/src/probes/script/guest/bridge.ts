// The one way out of QuickJS: JSON to the host and JSON back. The host trusts none of it.

interface Globals {
  playmarkHost?: (json: string) => string;
}

const host = (globalThis as Globals).playmarkHost as (json: string) => string;
delete (globalThis as Globals).playmarkHost;

interface Reply {
  value?: unknown;
  error?: string;
}

/** Asks for something that the host already has. */
export function read<T>(op: string, details: object = {}): T {
  const { value, error } = JSON.parse(host(JSON.stringify({ op, ...details }))) as Reply;
  if (error !== undefined) throw new Error(error);
  return value as T;
}

const waiting: ((reply: Reply) => void)[] = [];

/** Asks for something that takes the game's time. The host answers in the order of asking. */
export function ask<T>(op: string, details: object = {}): Promise<T> {
  read("ask", { request: { op, ...details } });
  return new Promise((resolve) => {
    waiting.push(({ value }) => resolve(value as T));
  });
}

export function deliver(json: string): void {
  waiting.shift()?.(JSON.parse(json));
}
