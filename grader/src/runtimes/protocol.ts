/**
 * The driver protocol: one JSON object a line, requests on the driver's stdin and one reply to each on its stdout.
 * The driver keeps those two for itself; what the game prints goes into scene changes, or else to stderr.
 *
 *   (driver starts)     ◄ ready
 *   load   files      ► ◄ loaded     writes the files to scratch space and compiles them
 *   store  files      ► ◄ stored     only for a large submission: adds the files that didn't fit in `load`
 *   start  seed       ► ◄ played     ends any playthrough and begins a fresh program; game time is 0 and it has not run
 *   play   steps      ► ◄ played     any number of times
 *   calls  batch      ► ◄ called     in runtimes that can call the game's own methods
 *
 * Where a playthrough's process dies in the middle of a request, the driver replies `died` and serves the next `start`.
 * The driver is told no rubric, points or expected value, and nothing that it sends is trusted.
 */
import { z } from "zod";
import { gameErrorSchema, sceneChangeSchema } from "../scene/index.ts";

export type Button = "left" | "right";

/** Only `run` lets the game's code run, and only `run` answers with scene changes. */
export type Step =
  /** Queues a key event, for the game to take when it next handles events. */
  | { do: "key"; key: string; down: boolean }
  /** Queues a press and release of the key for each character, with the text that it types. A newline is Return. */
  | { do: "type"; text: string }
  /** Queues a move of the pointer, to a place in the scene's units. With a button held, that is a drag. */
  | { do: "pointer"; x: number; y: number }
  /** Queues a press or release where the pointer is. A driver may spread events of the pointer over several frames. */
  | { do: "button"; button: Button; down: boolean }
  /** Short for `pointer`, and then a press and release of the left button. */
  | { do: "click"; x: number; y: number }
  /** Answers the line or dialog that the game is waiting for, if any; `null` cancels a dialog. */
  | { do: "answer"; text: string | null }
  /** Puts an actor elsewhere, drawing nothing and leaving all else as it was. */
  | { do: "stage"; actor: number; x?: number; y?: number; heading?: number }
  /** Gives the game's random numbers a new seed from here on, and drops any scripted ones. */
  | { do: "reseed"; seed: number }
  /** Scripts the game's next random draws, each from 0 up to 1. Seeded ones follow them. */
  | { do: "random"; values: number[] }
  /**
   * Runs until `ms` of game time have passed, `frames` more frames were shown, the program is over, or it waits for a
   * line or dialog. A program that is idle, waiting for events, ends the run at once with `untilWaiting`; otherwise time
   * passes, and every 1/60 s of it counts as a frame. The answer is one change at the end and, with `eachFrame`, one for
   * each frame before it. With `actorsOnly`, a driver may save time by leaving texts and shapes for a later run to describe.
   */
  | { do: "run"; ms: number; frames?: number; untilWaiting?: boolean; eachFrame?: boolean; actorsOnly?: boolean };

export interface SentFile {
  path: string;
  base64: string;
}

export type Request =
  | {
      op: "load";
      files: SentFile[];
      /** The file that starts the game, in runtimes that start from one. */
      entry?: string;
      /** The files to compile, in runtimes that compile. */
      sources?: string[];
      /** Places are in pixels, even where the game has set units of its own. */
      inPixels?: boolean;
      limits: { stallCpuMs: number; outputBytes: number };
    }
  /** Appends each to the file of its path. The driver keeps no copy of these to put back. */
  | { op: "store"; files: SentFile[] }
  | {
      op: "start";
      /** A whole number below 2^32. */
      seed: number;
      /** Keep what the last playthrough wrote, in place of a clean copy of the files. */
      keepFiles: boolean;
      /** False makes the classes ready for `calls` and opens no window. */
      launch: boolean;
      /** Runs the student's own tests in place of the game. They print a summary, as one line of JSON, and end. */
      ownTests?: boolean;
    }
  | { op: "play"; steps: Step[] }
  | { op: "calls"; calls: unknown[] };

/** The largest reply that the host reads. */
export const MAX_REPLY_MB = 48;

/** What our side may be to blame for, such as a call that no stand-in covers. A fault seen after one asks for review. */
const gaps = z.array(z.string().max(1000)).max(50).optional();

export const replySchema = z.discriminatedUnion("type", [
  z.object({ type: z.literal("ready"), version: z.string().max(100) }),
  z.object({
    type: z.literal("loaded"),
    errors: z.array(gameErrorSchema).max(100),
    /** The other libraries that the game uses, with their versions: `numpy 2.5.4`. */
    libraries: z.array(z.string().max(60)).max(10).optional(),
    gaps,
  }),
  z.object({ type: z.literal("stored"), gaps }),
  /** One list of changes for each `run` step, in order. A `start` gets none. */
  z.object({
    type: z.literal("played"),
    runs: z.array(z.array(sceneChangeSchema).min(1)),
    gaps,
    /** What the report should say of how the game was run, such as which library stood in for another. */
    remarks: z.array(z.string().max(1000)).max(20).optional(),
  }),
  z.object({ type: z.literal("called"), results: z.array(z.unknown()), gaps }),
  z.object({
    type: z.literal("died"),
    exitCode: z.int().optional(),
    signal: z.string().max(20).optional(),
    /** Set where the driver itself ended the playthrough for that reason. */
    cause: z.enum(["stalled", "memory", "processes", "scratch", "output"]).optional(),
  }),
]);

export type Reply = z.infer<typeof replySchema>;
