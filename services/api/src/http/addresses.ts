import type { FastifyRequest } from "fastify";

/** Whether the answer is for a program (JSON), and not for a person (a page). */
export function isApiRequest(request: FastifyRequest): boolean {
  return /^\/(api\/|healthz|readyz|metrics)/.test(request.routeOptions.url ?? request.url);
}

/** The whole address of one of our paths, for a link that leaves the site. */
export function absoluteUrl(request: FastifyRequest, path: string): string {
  return `${request.server.services.settings.publicUrl ?? `${request.protocol}://${request.host}`}${path}`;
}

/** `path` if it leads to one of our own pages, and otherwise the home page. */
export function localPath(path: unknown): string {
  return typeof path === "string" && /^\/(?![/\\])[\x21-\x7e]*$/.test(path) ? path : "/";
}
