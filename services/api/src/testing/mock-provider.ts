import { createHash } from "node:crypto";
import formbody from "@fastify/formbody";
import Fastify from "fastify";
import { exportJWK, generateKeyPair, SignJWT } from "jose";

export const CLIENT = { id: "playmark", secret: "made-up-secret" };

/** An OpenID Connect provider on loopback. It logs in whoever `next` describes, with no page in between. */
export async function startMockProvider() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const grants = new Map();
  const app = Fastify();
  await app.register(formbody);
  const provider = { issuer: "", next: { idToken: {}, userInfo: {} }, stop: () => app.close() };

  app.get("/.well-known/openid-configuration", async () => ({
    issuer: provider.issuer,
    authorization_endpoint: `${provider.issuer}/authorize`,
    token_endpoint: `${provider.issuer}/token`,
    userinfo_endpoint: `${provider.issuer}/userinfo`,
    jwks_uri: `${provider.issuer}/keys`,
    id_token_signing_alg_values_supported: ["ES256"],
  }));
  app.get("/keys", async () => ({ keys: [await exportJWK(publicKey)] }));
  app.get("/userinfo", async () => provider.next.userInfo);

  app.get("/authorize", async ({ query }, reply) => {
    const code = String(Math.random());
    grants.set(code, query);
    return reply.redirect(`${query.redirect_uri}?${new URLSearchParams({ code, state: query.state })}`);
  });

  app.post("/token", async ({ body, headers }, reply) => {
    const grant = grants.get(body.code);
    grants.delete(body.code);
    const isClient = decodeURIComponent(atob(headers.authorization.slice(6))) === `${CLIENT.id}:${CLIENT.secret}`;
    const challenge = createHash("sha256").update(body.code_verifier).digest("base64url");
    if (!isClient || grant?.code_challenge !== challenge || grant.redirect_uri !== body.redirect_uri) {
      return reply.status(400).send({ error: "invalid_grant" });
    }
    const idToken = await new SignJWT({
      iss: provider.issuer,
      aud: CLIENT.id,
      nonce: grant.nonce,
      ...provider.next.idToken,
    })
      .setProtectedHeader({ alg: "ES256" })
      .setIssuedAt()
      .setExpirationTime("5m")
      .sign(privateKey);
    return { access_token: "made-up-token", token_type: "Bearer", id_token: idToken };
  });

  provider.issuer = await app.listen({ host: "127.0.0.1", port: 0 });
  return provider;
}
