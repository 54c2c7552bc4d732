import { PlaymarkError } from "@playmark/grader/package";
import { z } from "zod";

const RENEW_AFTER_MS = 60_000;

/** Gives the bearer token: the stored one, or in GitHub Actions the workflow's own, which lasts only minutes. */
export function openCredential(origin: string, env: NodeJS.ProcessEnv): (signal: AbortSignal) => Promise<string> {
  const { ACTIONS_ID_TOKEN_REQUEST_URL: address, ACTIONS_ID_TOKEN_REQUEST_TOKEN: permit } = env;
  const stored = env.PLAYMARK_TOKEN?.trim();
  if (stored && !/^[\w.-]+$/.test(stored)) {
    throw new PlaymarkError("usage", "bad-token", "PLAYMARK_TOKEN holds more than a token. Copy it again.");
  }
  if (stored) return async () => stored;
  if (!address || !permit) {
    const otherwise = env.GITHUB_ACTIONS ? ", or give the workflow the permission id-token: write" : "";
    throw new PlaymarkError(
      "usage",
      "no-token",
      `Set PLAYMARK_TOKEN to a token from the course's Tokens page${otherwise}.`,
    );
  }

  let held = { value: "", until: 0 };
  return async (signal) => {
    if (Date.now() < held.until) return held.value;
    const url = new URL(address);
    url.searchParams.set("audience", origin);
    const response = await fetch(url, { signal, headers: { authorization: `Bearer ${permit}` } });
    if (!response.ok) throw new Error(`GitHub gave no token for the workflow (${response.status})`);
    held = { ...z.object({ value: z.string() }).parse(await response.json()), until: Date.now() + RENEW_AFTER_MS };
    return held.value;
  };
}
