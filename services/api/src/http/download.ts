import type { FastifyReply } from "fastify";

/** Sends bytes as a file to save. A browser never shows them, whatever they hold. */
export function sendDownload(
  reply: FastifyReply,
  name: string,
  content: Uint8Array | string,
  type = "application/octet-stream",
): FastifyReply {
  const plainName = name.replace(/[^\w. -]/g, "_");
  const exactName = Array.from(Buffer.from(name), (byte) => `%${byte.toString(16).padStart(2, "0")}`).join("");
  return reply
    .type(type)
    .header("content-disposition", `attachment; filename="${plainName}"; filename*=UTF-8''${exactName}`)
    .send(Buffer.from(content));
}
