import type { Redis } from "ioredis";
import { z } from "zod";
import { PREFIX } from "./connection.ts";

const NAMES = `${PREFIX}:workers`;
const BEAT_MS = 2000;
const SILENCE_MS = 15_000;

export const workerStatusSchema = z.object({
  name: z.string(),
  version: z.string(),
  startedAt: z.int().describe("Milliseconds since 1970"),
  slots: z.int(),
  busy: z.int(),
  runs: z.int(),
  failures: z.int(),
  runSeconds: z.number(),
  draining: z.boolean().describe("It finishes the gradings in hand, and then stops"),
});

export type WorkerStatus = z.infer<typeof workerStatusSchema>;

const keyOf = (name: string) => `${NAMES}:${name}`;

/** Publishes `status`, as it then stands, every few seconds. The returned function withdraws it. */
export function publishStatus(redis: Redis, status: WorkerStatus): () => Promise<void> {
  // While Redis is away a command would wait, and a status that comes late is of no use.
  const whileConnected = async (send: () => Promise<unknown>) => {
    if (redis.status === "ready") await send().catch(() => {});
  };
  const beat = () =>
    whileConnected(() =>
      redis.multi().set(keyOf(status.name), JSON.stringify(status), "PX", SILENCE_MS).sadd(NAMES, status.name).exec(),
    );
  const timer = setInterval(beat, BEAT_MS);
  void beat();
  return () => {
    clearInterval(timer);
    return whileConnected(() => redis.del(keyOf(status.name)));
  };
}

/** The workers that have been heard from lately, by name. */
export async function readStatuses(redis: Redis): Promise<WorkerStatus[]> {
  const names = (await redis.smembers(NAMES)).sort();
  if (names.length === 0) return [];
  const texts = await redis.mget(names.map(keyOf));
  const gone = names.filter((_, index) => texts[index] === null);
  if (gone.length > 0) await redis.srem(NAMES, gone);
  return texts.flatMap((text) => workerStatusSchema.safeParse(JSON.parse(text ?? "null")).data ?? []);
}
