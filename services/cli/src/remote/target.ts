import { PlaymarkError } from "@playmark/grader/package";

export interface Target {
  origin: string;
  id: string;
}

/** The service and the id that a flag leads to: `given` is an id, or the address of that thing's page. */
export function targetOf(kind: "assignment" | "course", given: string, server?: string): Target {
  const isAddress = /^https?:\/\//i.test(given);
  const id = isAddress ? new RegExp(`/${kind}s/(\\w+)`).exec(given)?.[1] : /^\w+$/.exec(given)?.[0];
  if (!id)
    throw new PlaymarkError("usage", "bad-flags", `--${kind} takes an id, or the address of the ${kind}'s page.`);
  const address = isAddress ? given : (server ?? "");
  if (!/^https?:\/\//i.test(address) || !URL.canParse(address)) {
    const message = "Say where the service is, with --server or PLAYMARK_URL, such as https://playmark.example.edu.";
    throw new PlaymarkError("usage", "bad-flags", message);
  }
  return { origin: new URL(address).origin, id };
}
