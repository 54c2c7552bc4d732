// The first module to run. It takes chance and the clock out of the language, and exports what the host calls.
import { read } from "./bridge.ts";
import { runCheck } from "./check.ts";

export { deliver } from "./bridge.ts";

const draws: number[] = [];
Math.random = () => {
  if (draws.length === 0) draws.push(...read<number[]>("random"));
  return draws.pop() as number;
};

const RealDate = Date;
function StoppedDate(...args: [number] | []): Date | string {
  return new.target ? Reflect.construct(RealDate, args.length > 0 ? args : [0]) : new RealDate(0).toUTCString();
}
Object.assign(StoppedDate, { prototype: RealDate.prototype, now: () => 0, parse: Date.parse, UTC: Date.UTC });
RealDate.prototype.constructor = StoppedDate;

function log(...values: unknown[]): void {
  read("log", { text: values.map((value) => (typeof value === "string" ? value : JSON.stringify(value))).join(" ") });
}
Object.assign(globalThis, { Date: StoppedDate, console: { log, warn: log, error: log } });

export async function run(json: string): Promise<string> {
  const { name, settings } = JSON.parse(json);
  draws.length = 0;
  return JSON.stringify(await runCheck(name, settings));
}
