import type { FastifyRequest } from "fastify";
import { type ComponentChildren, Fragment, type VNode } from "preact";
import { RULES } from "../access/rules.ts";
import type { LinkBar, PanelPlace } from "../feature.ts";

/** The features' links for one bar, less those whose route wouldn't admit the viewer. */
export function Links({ request, bar, label }: { request: FastifyRequest; bar: LinkBar; label: string }): VNode | null {
  const { server, viewer, scope } = request;
  const links = server.services.features
    .flatMap((feature) => feature.links?.[bar] ?? [])
    .filter(({ path }) => {
      const route = server.routeTable.find(({ method, url }) => method === "GET" && url === path);
      return route && RULES[route.access](viewer, scope);
    });
  if (links.length < (bar === "site" ? 1 : 2)) return null;
  const hrefOf = (path: string) =>
    path.replace(":courseId", scope.course?.id ?? "").replace(":assignmentId", scope.assignment?.id ?? "");
  return (
    <nav class={`links ${bar}-links`} aria-label={label}>
      {links.map(({ label, path }) => (
        <a key={path} href={hrefOf(path)} aria-current={path === request.routeOptions.url ? "page" : undefined}>
          {label}
        </a>
      ))}
    </nav>
  );
}

/** The sections that other features add to a page. */
export async function panelsFor(request: FastifyRequest, place: PanelPlace): Promise<ComponentChildren> {
  const { services } = request.server;
  const panels = await Promise.all(services.features.map(({ panels }) => panels?.[place]?.(services, request)));
  return <Fragment key={place}>{panels}</Fragment>;
}
