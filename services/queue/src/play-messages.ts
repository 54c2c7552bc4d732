// Live play goes through Redis too, so an API and a worker need share nothing else:
//
//   API ── order ───► worker      a job in a queue of its own, so that it never takes a grading's slot
//   API ── inputs ──► worker      published to the play's channel, by whichever API process was sent them
//   API ◄─ events ─── worker      published to the one API process that holds the player's connection
//
// Nothing is kept or sent twice. A worker ends a play as soon as nobody hears its events, and an API when they stop coming.

import { replaySchema } from "@playmark/grader/report";
import type { SceneChange } from "@playmark/grader/scene";
import { z } from "zod";
import { PREFIX } from "./connection.ts";
import { jobSchema } from "./messages.ts";

export const PLAYS = "plays";
/** A worker sends an event at least this often. */
export const BEAT_MS = 1000;

const playRefSchema = z.object({ userId: z.string(), playId: z.string() });

export const playOrderSchema = playRefSchema.extend({
  ...jobSchema.pick({ graderVersion: true, upload: true, rubric: true }).shape,
  gradedOn: z.object({ id: z.string(), version: z.string(), entry: z.string().optional() }).optional(),
  takeOver: z
    .object({ seed: z.int(), criterionId: z.string(), findingId: z.string(), offset: z.int(), timeMs: z.number() })
    .optional(),
  /** A place in a recording, and the stored file of its `routes`. */
  resume: z.object({ digest: z.string(), frame: z.int() }).optional(),
});

const place = z.number().min(-1e6).max(1e6);

export const playInputSchema = z.discriminatedUnion("do", [
  z.object({
    do: z.literal("key"),
    key: z
      .string()
      .regex(/^(\w{1,20}|[^\s\p{C}])$/u)
      .describe("Tk's name for it: `w`, `Up`, `space`"),
    down: z.boolean(),
  }),
  z.object({ do: z.literal("pointer"), x: place, y: place }),
  z.object({ do: z.literal("button"), button: z.enum(["left", "right"]), down: z.boolean() }),
  z.object({ do: z.literal("answer"), text: z.string().max(200).nullable() }),
  z.object({ do: z.literal("speed"), speed: z.number().min(0).max(1).describe("A game starts at 0, which is paused") }),
  z.object({ do: z.literal("stop") }),
]);

/** `routes` is for a worker to get back to any of its frames. Only a worker reads it, and it holds seeds. */
const recordedSchema = z.object({ replay: replaySchema, routes: z.base64() });

export const playEventSchema = z.discriminatedUnion("kind", [
  z.object({ kind: z.literal("beat") }),
  z.object({ kind: z.literal("file-wanted"), digest: z.string() }),
  /** The worker has checked it, and the API only passes it on. */
  z.object({ kind: z.literal("change"), change: z.custom<SceneChange>() }),
  z.object({ kind: z.literal("ended"), message: z.string().optional(), recording: recordedSchema.optional() }),
  /** A failure of ours. Its reason is for the log. */
  z.object({ kind: z.literal("failure"), reason: z.string() }),
]);

export type Recorded = z.infer<typeof recordedSchema>;
export type PlayRef = z.infer<typeof playRefSchema>;
export type PlayOrder = z.infer<typeof playOrderSchema>;
export type PlayInput = z.infer<typeof playInputSchema>;
export type PlayEvent = z.infer<typeof playEventSchema>;

/** The player's id is part of the name, so nobody else's input can reach their game. */
export function channelOf({ userId, playId }: PlayRef, what: "inputs" | "events"): string {
  return `${PREFIX}:play:${userId}:${playId}:${what}`;
}
