import type { SourcePlace } from "../../../scene/index.ts";
import { ORIGIN } from "../page-link.ts";

/** The call in the student's code that drew something. The host's tracker takes that as its first clue. */
export interface Site {
  id: number;
  source?: SourcePlace;
}

/** Enough to get past a library such as p5, to the student's call and its caller. */
const STACK_FRAMES = 12;
const STACK_LINE = /https:\/\/game\.invalid\/([^\s?#]*?)(?:[?#]\S*?)?:(\d+):\d+/g;

/** FNV-1a, as a positive 31-bit number. */
export function hashOf(text: string): number {
  let hash = 0x811c9dc5;
  for (let at = 0; at < text.length; at += 1) hash = Math.imul(hash ^ text.charCodeAt(at), 0x01000193);
  return hash >>> 1;
}

/** The part of V8's description of a call that is cheap to read. */
interface StackFrame {
  getFileName(): string | null;
  getPosition(): number;
}

const joinPositions = (_: Error, frames: StackFrame[]): string =>
  frames.map((frame) => `${frame.getFileName()}:${frame.getPosition()}`).join();

/** Equal for equal stacks. It costs far less than the stack's text, for which V8 looks up every name and line. */
function keyOfStack(): string {
  const before = Reflect.get(Error, "prepareStackTrace");
  Reflect.set(Error, "prepareStackTrace", joinPositions);
  const key = new Error().stack ?? "";
  Reflect.set(Error, "prepareStackTrace", before);
  return key;
}

export class CallSites {
  private readonly ownFiles = new Map<string, string>();
  private readonly sites = new Map<string, Site>();

  constructor(ownPaths: string[]) {
    for (const path of ownPaths) this.ownFiles.set(encodeURI(path).toLowerCase(), path);
    Error.stackTraceLimit = STACK_FRAMES;
  }

  /** For the call that is running now. */
  current(): Site {
    const key = keyOfStack();
    let site = this.sites.get(key);
    if (!site) {
      // One helper may draw the board, the player and the food, so the helper's caller counts too.
      const [call, caller] = this.ownCalls(new Error().stack ?? "");
      site = { id: hashOf(`${call?.text} ${caller?.text}`), source: call?.place };
      this.sites.set(key, site);
    }
    return site;
  }

  /** The innermost place of a stack trace that is in the student's own files. */
  findPlace(stack: string): SourcePlace | undefined {
    return this.ownCalls(stack)[0]?.place;
  }

  private ownCalls(stack: string): { text: string; place: SourcePlace }[] {
    return [...stack.matchAll(STACK_LINE)].flatMap(([text, path = "", line]) => {
      const asked = (path === "" || path.endsWith("/") ? `${path}index.html` : path).toLowerCase();
      const file = this.ownFiles.get(asked) ?? [...this.ownFiles].find(([own]) => own.endsWith(`/${asked}`))?.[1];
      return file ? [{ text: text.slice(ORIGIN.length), place: { file, line: Number(line) } }] : [];
    });
  }
}
