import { type Limits, PlaymarkError, readLimits } from "@playmark/grader/package";
import { z } from "zod";

const count = z.coerce.number().int().positive();
const webAddress = z.url({ protocol: /^https?$/, error: "must be an http:// or https:// address" });

const environmentSchema = z.object({
  PLAYMARK_URL: webAddress.refine((url) => URL.parse(url)?.pathname === "/", "must have no path").optional(),
  PLAYMARK_TRUST_PROXY: z
    .string()
    .regex(/^[\d\s.:/,a-f]+$/i, "must list the proxies' IP addresses or ranges")
    .optional(),
  PLAYMARK_LOG_LEVEL: z.enum(["silent", "error", "warn", "info", "debug"]).default("warn"),
  PLAYMARK_METRICS_TOKEN: z.string().min(16, "must have at least 16 characters").optional(),
  PLAYMARK_LIMIT_LOGINS_PER_MINUTE: count.default(10),
  PLAYMARK_LIMIT_UPLOADS_PER_MINUTE: count.default(20),
  PLAYMARK_OIDC_ISSUER: webAddress.optional(),
  PLAYMARK_OIDC_CLIENT_ID: z.string().optional(),
  PLAYMARK_OIDC_CLIENT_SECRET: z.string().optional(),
  PLAYMARK_OIDC_LOGIN_CLAIM: z.string().default("email"),
});

export type Environment = Record<string, string | undefined>;

export interface OidcSettings {
  issuer: string;
  clientId: string;
  clientSecret?: string;
  /** The claim that holds what the roster has as a person's login. */
  loginClaim: string;
}

export interface Settings {
  /** The address at which people reach the service, where the operator has stated it. */
  publicUrl?: string;
  trustProxy?: string;
  logLevel: string;
  metricsToken?: string;
  limits: Limits;
  loginsPerMinute: number;
  uploadsPerMinute: number;
  oidc?: OidcSettings;
  /** For a feature to read its own settings from, with `parseEnvironment`. */
  env: Environment;
}

/** An empty variable counts as unset, and a wrong one is named. */
export function parseEnvironment<T>(schema: z.ZodType<T>, env: Environment): T {
  const parsed = schema.safeParse(Object.fromEntries(Object.entries(env).filter(([, value]) => value)));
  if (parsed.success) return parsed.data;
  const problems = parsed.error.issues.map((issue) => `${issue.path.join(".")}: ${issue.message}`);
  throw new PlaymarkError("usage", "bad-setting", problems.join("\n"));
}

export function readLogLevel(env: Environment): string {
  return parseEnvironment(environmentSchema.pick({ PLAYMARK_LOG_LEVEL: true }), env).PLAYMARK_LOG_LEVEL;
}

export function readSettings(env: Environment): Settings {
  const given = parseEnvironment(environmentSchema, env);
  return {
    publicUrl: given.PLAYMARK_URL && new URL(given.PLAYMARK_URL).origin,
    trustProxy: given.PLAYMARK_TRUST_PROXY,
    logLevel: given.PLAYMARK_LOG_LEVEL,
    metricsToken: given.PLAYMARK_METRICS_TOKEN,
    limits: readLimits(env),
    loginsPerMinute: given.PLAYMARK_LIMIT_LOGINS_PER_MINUTE,
    uploadsPerMinute: given.PLAYMARK_LIMIT_UPLOADS_PER_MINUTE,
    oidc: oidcSettings(given),
    env,
  };
}

function oidcSettings(given: z.infer<typeof environmentSchema>): OidcSettings | undefined {
  const { PLAYMARK_OIDC_ISSUER: issuer, PLAYMARK_OIDC_CLIENT_ID: clientId } = given;
  if (!issuer && !clientId) return undefined;
  if (!issuer || !clientId) {
    const message = "Single sign-on needs both PLAYMARK_OIDC_ISSUER and PLAYMARK_OIDC_CLIENT_ID.";
    throw new PlaymarkError("usage", "bad-setting", message);
  }
  const { PLAYMARK_OIDC_CLIENT_SECRET: clientSecret, PLAYMARK_OIDC_LOGIN_CLAIM: loginClaim } = given;
  return { issuer, clientId, clientSecret, loginClaim };
}
