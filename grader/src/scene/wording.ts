import type { Point } from "./items.ts";
import type { GameError, Scene } from "./scene.ts";

/** A measured number as a finding shows it: `30`, `28.3`. */
export function figure(value: number): string {
  return String(Math.round(value * 10) / 10 + 0);
}

export function place({ x, y }: Point): string {
  return `(${figure(x)}, ${figure(y)})`;
}

export function describeError({ message, source }: GameError): string {
  return source ? `${message} (${source.file}, line ${source.line})` : message;
}

/** Why the program is over, as a sentence, or nothing while it is alive. */
export function describeEnd({ program }: Scene): string | undefined {
  if (program.state === "ended") return "The program ended.";
  if (program.state === "crashed") return `The program crashed with ${describeError(program.error)}.`;
  if (program.state !== "stopped") return undefined;
  return `The program was stopped: ${describeError(program.error).replace(/\.$/, "")}.`;
}
