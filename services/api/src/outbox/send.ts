import { messageOf } from "@playmark/grader/package";
import type { Outgoing } from "./requests.ts";

export interface Outcome {
  result: "sent" | "retry" | "failed";
  answer: string;
  /** How long to send nothing at all to this receiver. */
  pauseMs?: number;
}

export const SEND_TIMEOUT_MS = 10_000;
const UNREACHABLE_PAUSE_MS = 5000;
const RATE_LIMIT_PAUSE_MS = 60_000;
const LONGEST_PAUSE_MS = 6 * 3600_000;
const KEPT_BYTES = 2000;

/** The pause that a receiver asks for: in `Retry-After`, or in GitHub's or GitLab's headers of a spent quota. */
export function askedPauseMs(headers: Headers, now: number): number | undefined {
  const after = headers.get("retry-after") ?? "";
  const resets = ["x-ratelimit", "ratelimit"]
    .filter((prefix) => headers.get(`${prefix}-remaining`) === "0")
    .map((prefix) => Number(headers.get(`${prefix}-reset`)) * 1000 - now);
  const asked = [/^\d+$/.test(after) ? Number(after) * 1000 : Date.parse(after) - now, ...resets].find((ms) => ms > 0);
  return asked && Math.min(Math.ceil(asked), LONGEST_PAUSE_MS);
}

async function startOf({ body }: Response): Promise<string> {
  let start = Buffer.alloc(0);
  for await (const chunk of body ?? []) {
    start = Buffer.concat([start, chunk]);
    if (start.length > KEPT_BYTES) break;
  }
  return start.toString("utf8", 0, KEPT_BYTES);
}

/** A redirect is never followed, since it could take the token to a host that nobody has allowed. */
export async function send({ url, headers, body }: Outgoing, now: number): Promise<Outcome> {
  let response: Response;
  try {
    response = await fetch(url, {
      ...{ method: "POST", body, redirect: "manual", signal: AbortSignal.timeout(SEND_TIMEOUT_MS) },
      headers: { "content-type": "application/json", "user-agent": "Playmark", ...headers },
    });
  } catch (error) {
    const answer = `No answer: ${messageOf((error as Error).cause ?? error)}`;
    return { result: "retry", answer, pauseMs: UNREACHABLE_PAUSE_MS };
  }
  const { status, ok } = response;
  const text = await startOf(response).catch(() => "");
  const pauseMs = askedPauseMs(response.headers, now);
  // GitLab's answer to a status that is pending already.
  if (ok || (status === 400 && /Cannot transition status .*from :pending/.test(text))) {
    return { result: "sent", answer: String(status), pauseMs };
  }
  const answer = status < 400 ? `${status}: a redirect, which Playmark doesn't follow.` : `${status} ${text}`;
  if (status === 429 || (status === 403 && (pauseMs || /rate limit/i.test(text)))) {
    return { result: "retry", answer, pauseMs: pauseMs ?? RATE_LIMIT_PAUSE_MS };
  }
  return { result: status >= 500 || status === 408 || status === 409 ? "retry" : "failed", answer, pauseMs };
}
