import type { SourcePlace } from "../../../scene/index.ts";
import { ORIGIN } from "../page-link.ts";

/** The call in the student's code that drew something. The host's tracker takes that as its first clue. */
export interface Site {
  id: number;
  source?: SourcePlace;
  /** The student's functions that it lies in, the innermost first. */
  functions?: string[];
  /** Its place in its file, and the calls that led to its function. */
  position?: number;
  callers?: string;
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

/** Of V8's description of a call. The lines and columns are dear to read. */
interface StackFrame {
  getFileName(): string | null;
  getPosition(): number;
  getLineNumber(): number;
  getColumnNumber(): number;
  getEnclosingLineNumber(): number;
  getEnclosingColumnNumber(): number;
}

/** It costs far less than the stack's text, for which V8 looks up every name and line. */
function readStack(): StackFrame[] {
  const before = Reflect.get(Error, "prepareStackTrace");
  Reflect.set(Error, "prepareStackTrace", (_: Error, frames: StackFrame[]) => frames);
  const frames = new Error().stack as unknown as StackFrame[];
  Reflect.set(Error, "prepareStackTrace", before);
  return frames;
}

const keyOf = (frames: StackFrame[]): string =>
  frames.map((frame) => `${frame.getFileName()}:${frame.getPosition()}`).join();
const textOf = (frame: StackFrame): string =>
  `${frame.getFileName()}:${frame.getLineNumber()}:${frame.getColumnNumber()}`;
const functionOf = (frame: StackFrame): string =>
  `${frame.getFileName()}:${frame.getEnclosingLineNumber()}:${frame.getEnclosingColumnNumber()}`;

export class CallSites {
  private readonly ownFiles = new Map<string, string>();
  private readonly sites = new Map<string, Site>();
  private readonly framePainters = new Set<string>();

  constructor(ownPaths: string[]) {
    for (const path of ownPaths) this.ownFiles.set(encodeURI(path).toLowerCase(), path);
    Error.stackTraceLimit = STACK_FRAMES;
  }

  /** For the call that is running now. */
  current(): Site {
    const frames = readStack();
    const key = keyOf(frames);
    const site = this.sites.get(key) ?? this.siteOf(frames);
    this.sites.set(key, site);
    return site;
  }

  /** The running functions begin a frame, mostly by wiping it. So they draw the whole picture, and no single thing. */
  noteStartOfFrame(): void {
    for (const name of this.current().functions ?? []) this.framePainters.add(name);
  }

  /** Whether one run of a function that draws a single thing went from one site to the next. A loop begins anew. */
  areOfOneCall(first: Site, next: Site): boolean {
    const [inner = ""] = next.functions ?? [];
    const isSameRun = first.functions?.[0] === inner && first.callers === next.callers;
    return (
      isSameRun && !!next.callers && (first.position ?? 0) < (next.position ?? 0) && !this.framePainters.has(inner)
    );
  }

  /** The innermost place of a stack trace that is in the student's own files. */
  findPlace(stack: string): SourcePlace | undefined {
    return this.ownCalls(stack)[0]?.place;
  }

  private siteOf(frames: StackFrame[]): Site {
    const own = frames.filter((frame) => this.ownCalls(textOf(frame)).length > 0);
    // One helper may draw the board, the player and the food, so the helper's caller counts too.
    const [call, caller] = this.ownCalls(own.map(textOf).join("\n"));
    return {
      id: hashOf(`${call?.text} ${caller?.text}`),
      source: call?.place,
      functions: own.map(functionOf),
      position: own[0]?.getPosition(),
      // A library's calls take up more or less of the stack, so only the nearest callers are always in it.
      callers: keyOf(own.slice(1, 3)),
    };
  }

  private ownCalls(stack: string): { text: string; place: SourcePlace }[] {
    return [...stack.matchAll(STACK_LINE)].flatMap(([text, path = "", line]) => {
      const asked = (path === "" || path.endsWith("/") ? `${path}index.html` : path).toLowerCase();
      const file = this.ownFiles.get(asked) ?? [...this.ownFiles].find(([own]) => own.endsWith(`/${asked}`))?.[1];
      return file ? [{ text: text.slice(ORIGIN.length), place: { file, line: Number(line) } }] : [];
    });
  }
}
