import type { WorkerStatus } from "@playmark/queue";
import type { VNode } from "preact";
import type { App } from "../feature.ts";
import { sendPage } from "../pages/layout.tsx";
import { Badge, Facts, Notice, Section, Table, Time } from "../pages/parts.tsx";
import type { Services } from "../services.ts";
import { listParked, ParkedSection } from "./parked.tsx";
import { readStatus, statusSchema } from "./status.ts";

export const QUEUE_PAGE = "/admin/queue";
const config = { access: "admin" } as const;

export function queueRoutes(app: App, services: Services): void {
  app.get(
    `/api/v1${QUEUE_PAGE}`,
    { config, schema: { summary: "The queue and its workers", response: { 200: statusSchema } } },
    () => readStatus(services),
  );

  app.get(QUEUE_PAGE, { config }, async (request, reply) => {
    const { workers, ...status } = await readStatus(services);
    return sendPage(
      reply,
      { title: "Queue and workers", assets: ["live.js"] },
      <>
        <div data-live>
          {!workers && <Notice tone="bad">Redis doesn't answer. Uploads are kept, and graded once it is back.</Notice>}
          {!status.takesUploads && <Notice tone="bad">The disk is full, so uploads are refused.</Notice>}
          <Facts
            facts={{
              Waiting: `${status.live} handed in, ${status.bulk} of regrades and imports`,
              Running: status.running,
              Oldest: status.live > 0 && `Has waited ${Math.round(status.longestWaitSeconds)} s`,
              Disk: `${(status.diskFreeBytes / 2 ** 30).toFixed(1)} GB free`,
            }}
          />
          <Section title="Workers">
            <Table
              label="Workers and their load"
              rows={workers ?? []}
              empty="No worker is running, so nothing is graded."
              columns={{
                Worker: ({ name }) => name,
                State: (worker) => <WorkerState worker={worker} version={services.graderVersion} />,
                Busy: ({ busy, slots }) => `${busy} of ${slots}`,
                Runs: ({ runs }) => runs,
                Failed: ({ failures }) => failures,
                "Mean run": ({ runs, runSeconds }) => runs > 0 && `${(runSeconds / runs).toFixed(1)} s`,
                Started: ({ startedAt }) => <Time at={startedAt} zone="UTC" />,
              }}
            />
          </Section>
        </div>
        <ParkedSection parked={await listParked(services, request)} page={QUEUE_PAGE} />
      </>,
    );
  });
}

function WorkerState({ worker, version }: { worker: WorkerStatus; version: string }): VNode {
  if (worker.version !== version) return <Badge tone="bad">Wrong version: {worker.version}</Badge>;
  return worker.draining ? <Badge tone="warn">Stopping</Badge> : <Badge tone="good">Running</Badge>;
}
