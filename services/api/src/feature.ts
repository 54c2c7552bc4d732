import type { FastifyBaseLogger, FastifyInstance, FastifyRequest, RawServerDefault } from "fastify";
import type { ZodTypeProvider } from "fastify-type-provider-zod";
import type { ComponentChildren } from "preact";
import type { Viewer } from "./access/viewer.ts";
import type { Services } from "./services.ts";

type Server = FastifyInstance<RawServerDefault>;
export type App = FastifyInstance<
  RawServerDefault,
  FastifyRequest["raw"],
  Parameters<Server["routing"]>[1],
  FastifyBaseLogger,
  ZodTypeProvider
>;

/** The bars of links: at the top of every page, under a course's title, and under an assignment's. */
export type LinkBar = "site" | "course" | "assignment";
/** The pages on which another feature may add a section. */
export type PanelPlace =
  | "account"
  | "course"
  | "people"
  | "person"
  | "assignment"
  | "student"
  | "submission"
  | "rubrics"
  | "rubric"
  | "lms-files";

export interface StandingChange {
  assignmentId: string;
  userId: string;
  cause:
    | "submission"
    | "report"
    | "parked"
    | "mark"
    | "extension"
    | "hold"
    | "assignment"
    | "team"
    | "attempt"
    | "comment"
    | "regrade-answer";
  submissionId?: string;
}

export type Stop = () => Promise<void>;

/** One folder's part in the service. List it in features.ts. */
export interface Feature {
  routes?(app: App, services: Services): void | Promise<void>;
  /** Recognises a credential. `undefined` leaves the request to the next feature. */
  authenticate?(services: Services, request: FastifyRequest): Promise<Viewer | undefined>;
  /** Each `path` is a GET route's. A link is shown to those whom that route admits. */
  links?: Partial<Record<LinkBar, { label: string; path: string }[]>>;
  panels?: Partial<Record<PanelPlace, (services: Services, request: FastifyRequest) => Promise<ComponentChildren>>>;
  /** Runs in the transaction that makes the change, after the change. If it throws, the change is undone. */
  onStandingChange?(services: Services, change: StandingChange): Promise<void>;
  /** Background work, from when the service is ready until it closes. */
  start?(services: Services): Promise<Stop>;
}
