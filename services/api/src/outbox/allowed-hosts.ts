import { z } from "zod";
import { parseEnvironment, type Settings } from "../settings.ts";

const originSchema = z
  .string()
  .transform((host) => (host.includes("://") ? host : `https://${host}`))
  .refine((url) => /^https?:\/\/[^/*@]+\/?$/.test(url) && URL.canParse(url), "must list hosts, such as api.github.com")
  .transform((url) => new URL(url).origin);

const environmentSchema = z.object({
  PLAYMARK_ALLOWED_HOSTS: z
    .string()
    .default("")
    .transform((list) => list.split(/[\s,]+/).filter(Boolean))
    .pipe(z.array(originSchema)),
});

/** A bare host stands for HTTPS on its usual port, and nothing else. */
export function allowedOrigins({ env }: Settings): string[] {
  return parseEnvironment(environmentSchema, env).PLAYMARK_ALLOWED_HOSTS;
}

/** Why Playmark may not call an address, if it may not. */
export function findBan(settings: Settings, url: string): string | undefined {
  const { origin } = new URL(url);
  if (allowedOrigins(settings).includes(origin)) return undefined;
  return `Playmark may not call ${origin}. Its administrator can add that to PLAYMARK_ALLOWED_HOSTS.`;
}
