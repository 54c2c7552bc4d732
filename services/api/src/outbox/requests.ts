import { createHmac } from "node:crypto";
import type { CommitStatus } from "./commit-status.ts";
import type { Delivery } from "./deliveries.ts";
import type { Destination } from "./destinations.ts";

export interface Outgoing {
  url: string;
  headers: Record<string, string>;
  body: string;
}

export const SIGNING_PREFIX = "whsec_";

const GITLAB_STATES = { pending: "pending", success: "success", failure: "failed", error: "canceled" } as const;

export function statusRequest(
  { kind, url }: Destination,
  token: string,
  status: CommitStatus,
  site?: string,
): Outgoing {
  const { repository, sha, state, description, context, submissionId } = status;
  const fields = { state, description, context, target_url: site && `${site}/submissions/${submissionId}` };
  const base = url.replace(/\/(api\/v[14]\/?)?$/, "");
  if (kind === "gitlab") {
    return {
      url: `${base}/api/v4/projects/${encodeURIComponent(repository)}/statuses/${sha}`,
      headers: { "private-token": token },
      body: JSON.stringify({ ...fields, state: GITLAB_STATES[state] }),
    };
  }
  const path = `/repos/${repository}/statuses/${sha}`;
  const body = JSON.stringify(fields);
  return kind === "gitea"
    ? { url: `${base}/api/v1${path}`, headers: { authorization: `token ${token}` }, body }
    : {
        url: `${base}${path}`,
        headers: { authorization: `Bearer ${token}`, accept: "application/vnd.github+json" },
        body,
      };
}

/** Signed as the Standard Webhooks specification has it, so that its libraries can verify it. */
export function webhookRequest({ url }: Destination, secret: string, delivery: Delivery, now: number): Outgoing {
  const { id, sequence, payload, created_at } = delivery;
  const data = { sequence, ...JSON.parse(payload) };
  const body = JSON.stringify({ type: "standing.changed", timestamp: new Date(created_at).toISOString(), data });
  const seconds = String(Math.floor(now / 1000));
  const key = Buffer.from(secret.slice(SIGNING_PREFIX.length), "base64");
  const signature = createHmac("sha256", key).update(`${id}.${seconds}.${body}`).digest("base64");
  return {
    url,
    body,
    headers: { "webhook-id": id, "webhook-timestamp": seconds, "webhook-signature": `v1,${signature}` },
  };
}
