import { setTimeout as sleep } from "node:timers/promises";
import { messageOf, PlaymarkError } from "@playmark/grader/package";
import { z } from "zod";
import { openCredential } from "./credential.ts";

const TRIES = 10;
const FIRST_PAUSE_MS = 500;
const LONGEST_PAUSE_MS = 30_000;
const READ_TIMEOUT_MS = 60_000;
const UPLOAD_TIMEOUT_MS = 600_000;

const refusalSchema = z.object({ code: z.string(), message: z.string() });

/** Calls a route under /api/v1, again and again while the service is away or busy. So it must be safe to repeat. */
export type Call = <T>(method: "GET" | "POST", path: string, schema: z.ZodType<T>, body?: FormData) => Promise<T>;

export function formOf(files: { path: string; bytes: Uint8Array }[], fields: Record<string, string | undefined> = {}) {
  const form = new FormData();
  for (const [name, value] of Object.entries(fields)) if (value !== undefined) form.append(name, value);
  for (const { path, bytes } of files) form.append("files", new Blob([Buffer.from(bytes)]), path);
  return form;
}

export function connect(origin: string, deadline: number): Call {
  const credential = openCredential(origin, process.env);

  async function send(method: string, path: string, body?: FormData) {
    const left = Math.max(deadline - Date.now(), 1000);
    const signal = AbortSignal.timeout(Math.min(left, body ? UPLOAD_TIMEOUT_MS : READ_TIMEOUT_MS));
    const headers = { authorization: `Bearer ${await credential(signal)}` };
    const response = await fetch(`${origin}/api/v1${path}`, { method, body, headers, signal, redirect: "manual" });
    const isJson = response.headers.get("content-type")?.includes("json");
    return { response, answer: isJson ? await response.json() : await response.body?.cancel() };
  }

  return async (method, path, schema, body) => {
    for (let tries = 1; ; tries++) {
      let pauseMs = Math.min(FIRST_PAUSE_MS * 2 ** (tries - 1), LONGEST_PAUSE_MS) * (1 + Math.random() / 4);
      let trouble: string;
      const sent = await send(method, path, body).catch((error: Error) => messageOf(error.cause ?? error));
      if (typeof sent === "string") trouble = `${origin} can't be reached: ${sent}.`;
      else {
        const { response, answer } = sent;
        const parsed = response.ok ? schema.safeParse(answer) : undefined;
        if (parsed?.success) return parsed.data;
        const { code, message } = refusalSchema.safeParse(answer).data ?? strangeAnswer(origin, response);
        if (response.status < 500 && ![408, 429].includes(response.status))
          throw new PlaymarkError("usage", code, message);
        trouble = message;
        pauseMs = Math.max(pauseMs, Number(response.headers.get("retry-after")) * 1000 || 0);
      }
      if (tries === TRIES || Date.now() + pauseMs > deadline)
        throw new PlaymarkError("system", "service-away", trouble);
      console.error(`${trouble} Trying again in ${Math.ceil(pauseMs / 1000)} s.`);
      await sleep(pauseMs);
    }
  };
}

function strangeAnswer(origin: string, { status, headers }: Response): z.infer<typeof refusalSchema> {
  const location = headers.get("location");
  const advice = location ? ` It points to ${location}.` : status < 400 ? " Is it a Playmark service?" : "";
  return { code: "strange-answer", message: `${origin} answered ${status}.${advice}` };
}
