import { z } from "zod";
import { newToken } from "../database/ids.ts";
import { type Answer, type Call, CallFailure, call, outcomeOf } from "../outbox/call.ts";
import type { Services } from "../services.ts";
import type { Settings } from "../settings.ts";
import { signMessage } from "./keys.ts";
import type { Platform } from "./platforms.ts";

const LARGEST_ANSWER_BYTES = 20_000_000;
const MOST_PAGES = 1000;
/** A token is renewed this long before it ends. */
const TOKEN_MARGIN_SECONDS = 60;
const NO_TOKEN_PAUSE_MS = 30_000;

const tokenSchema = z.object({ access_token: z.string().regex(/^[!-~]+$/), expires_in: z.coerce.number().catch(300) });
const accessTokens = new WeakMap<Settings, Map<string, { token: string; until: number }>>();

/**
 * An LMS's reason for a refusal, for a person. Moodle gives it in the status line. Its body is then `[]`, a whole page,
 * or the same reason with a copy of our request.
 */
export function reasonOf({ status, statusText, text }: Answer): string {
  if (status < 400) return `${status}: a redirect, which Playmark doesn't follow`;
  const addsNothing = /^\s*(<|\[\]|$)/.test(text) || text.includes(`"reason": ${JSON.stringify(statusText)}`);
  const body = addsNothing ? "" : `: ${text.slice(0, 200)}`;
  return `${status} ${statusText}${body}`;
}

/** The JSON of an answer that must be a success. `what` names it in a failure: "its roster". */
export function readAnswer<T>({ clock }: Services, answer: Answer, schema: z.ZodType<T>, what: string): T {
  if (!answer.ok) {
    const outcome = outcomeOf(answer, clock.now());
    throw new CallFailure({ ...outcome, answer: `The LMS didn't give ${what} (${reasonOf(answer)}).` });
  }
  try {
    // Whatever its content type says: Moodle labels some of its JSON as HTML.
    return schema.parse(JSON.parse(answer.text));
  } catch (error) {
    const [issue] = error instanceof z.ZodError ? error.issues : [];
    const fault = issue ? `${issue.path.join(".")}: ${issue.message}` : "it is no JSON";
    throw new CallFailure({ result: "retry", answer: `The LMS gave ${what} in a form that isn't LTI's (${fault}).` });
  }
}

export function callForJson({ settings }: Services, request: Call): Promise<Answer> {
  const headers = { accept: "application/json", ...request.headers };
  return call(settings, { ...request, headers, keptBytes: LARGEST_ANSWER_BYTES });
}

async function fetchToken(services: Services, platform: Platform, scope: string) {
  const { client_id, token_url, audience } = platform;
  const form = new URLSearchParams({
    grant_type: "client_credentials",
    client_assertion_type: "urn:ietf:params:oauth:client-assertion-type:jwt-bearer",
    client_assertion: await signMessage(services, {
      iss: client_id,
      sub: client_id,
      aud: audience ?? token_url,
      jti: newToken(),
    }),
    scope,
  });
  const headers = { "content-type": "application/x-www-form-urlencoded" };
  const answer = await callForJson(services, { url: token_url, headers, body: String(form) });
  if (!answer.ok) {
    // It is no fault of any one grade, and an LMS that has our old key set in its cache mends by itself.
    const advice = "Check that Playmark is enabled there, and that the LMS can fetch Playmark's key set.";
    const pauseMs = outcomeOf(answer, services.clock.now()).pauseMs ?? NO_TOKEN_PAUSE_MS;
    const message = `The LMS gave no access token (${reasonOf(answer)}). ${advice}`;
    throw new CallFailure({ result: "retry", answer: message, pauseMs });
  }
  const { access_token, expires_in } = readAnswer(services, answer, tokenSchema, "an access token");
  return { token: access_token, until: services.clock.now() + (expires_in - TOKEN_MARGIN_SECONDS) * 1000 };
}

/** Each scope has a token of its own, since Canvas refuses a request that names one that it hasn't granted. */
export async function callService(services: Services, platform: Platform, scope: string, request: Call) {
  const tokens = accessTokens.get(services.settings) ?? new Map();
  accessTokens.set(services.settings, tokens);
  const key = `${platform.token_url} ${platform.client_id} ${scope}`;
  const kept = tokens.get(key);
  const access = kept && kept.until > services.clock.now() ? kept : await fetchToken(services, platform, scope);
  tokens.set(key, access);
  const headers = { ...request.headers, authorization: `Bearer ${access.token}` };
  const answer = await callForJson(services, { ...request, headers });
  if (answer.status === 401) tokens.delete(key);
  return answer;
}

/** The next page that a `Link` header names. Moodle writes curly quotes around `next`, and `&amp;` in the address. */
export function nextPageOf(link: string | null, base: string): string | undefined {
  for (const [, target = "", parameters = ""] of (link ?? "").matchAll(/<([^<>]*)>([^<]*)/g)) {
    if (/\brel *=[^;,]{0,40}next/i.test(parameters)) return URL.parse(target.replaceAll("&amp;", "&"), base)?.href;
  }
  return undefined;
}

interface List<Item> {
  url: string;
  scope: string;
  mediaType: string;
  /** Gives the items of one page. */
  schema: z.ZodType<Item[]>;
  what: string;
}

/** All of a list, or a failure: a part of a roster must never pass for the whole. */
export async function fetchList<Item>(services: Services, platform: Platform, list: List<Item>): Promise<Item[]> {
  const pages = new Map<string, Item[]>();
  for (let url: string | undefined = list.url; url; ) {
    if (pages.has(url) || pages.size >= MOST_PAGES) {
      throw new CallFailure({ result: "retry", answer: `The pages of ${list.what} in the LMS don't end.` });
    }
    const request: Call = { url, headers: { accept: list.mediaType } };
    let answer = await callService(services, platform, list.scope, request);
    if (answer.status === 401) answer = await callService(services, platform, list.scope, request);
    pages.set(url, readAnswer(services, answer, list.schema, list.what));
    url = nextPageOf(answer.headers.get("link"), url);
  }
  return [...pages.values()].flat();
}
