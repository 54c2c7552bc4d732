import { readFile } from "node:fs/promises";
import { packageFile } from "@playmark/grader/package";
import type { FastifyRequest } from "fastify";
import type { VNode } from "preact";
import { scopeOf } from "../access/scope.ts";
import { userOf } from "../access/viewer.ts";
import { absoluteUrl } from "../http/addresses.ts";
import { Section } from "../pages/parts.tsx";
import type { Services } from "../services.ts";
import { listRepositories } from "./repositories.ts";
import { actionsIssuer } from "./workflow-tokens.ts";

export const CLIENT_PATH = "/assets/playmark.mjs";

/** A file of infra/templates, made out for the request's assignment. */
export async function fillTemplate(request: FastifyRequest, name: string): Promise<string> {
  return (await readFile(packageFile("infra/templates", name), "utf8"))
    .replaceAll("https://playmark.example.edu", () => absoluteUrl(request, ""))
    .replaceAll("ASSIGNMENT_ID", scopeOf(request, "assignment").assignment.id);
}

export async function snippetsPanel(services: Services, request: FastifyRequest): Promise<VNode> {
  const { assignment, role } = scopeOf(request, "assignment");
  const own = await listRepositories(services, assignment.courseId, userOf(request).id);
  const needsNoSecret = actionsIssuer(services.settings) && (role !== "student" || own.length > 0);
  const token = <a href={`/courses/${assignment.courseId}/tokens`}>a token</a>;
  const commands = [
    `curl -fsSO ${absoluteUrl(request, CLIENT_PATH)}`,
    `node playmark.mjs submit . --wait --assignment ${absoluteUrl(request, `/assignments/${assignment.id}`)}`,
  ];
  return (
    <Section title="Hand in with git">
      <p class="hint">Each of these makes an attempt, as an upload does. So does a push after the deadline.</p>
      <details>
        <summary>From a terminal</summary>
        <p>
          With Node.js 20 or later, and {token} in the variable <code>PLAYMARK_TOKEN</code>:
        </p>
        <pre class="code">{commands.join("\n")}</pre>
      </details>
      <details>
        <summary>On every push to GitHub</summary>
        <p>
          Save this as <code>.github/workflows/playmark.yml</code>.{" "}
          {needsNoSecret &&
            `${own.map(({ repository }) => repository).join(" or ") || "A listed repository"} needs no secret. `}
          {needsNoSecret ? "In any other, store" : "Store"} {token} as the secret <code>PLAYMARK_TOKEN</code>.
        </p>
        <pre class="code">{await fillTemplate(request, "github-workflow.yml")}</pre>
      </details>
      <details>
        <summary>On every push to GitLab</summary>
        <p>
          Add this to <code>.gitlab-ci.yml</code>, and store {token} as the masked variable <code>PLAYMARK_TOKEN</code>.
        </p>
        <pre class="code">{await fillTemplate(request, "gitlab-ci.yml")}</pre>
      </details>
      {role !== "student" && (
        <details>
          <summary>Through Gradescope</summary>
          <p>
            Download <a href={`/assignments/${assignment.id}/gradescope.zip`}>the autograder</a>, add a file named{" "}
            <code>token</code> that holds {token} for handing in, and upload the zip to Gradescope.
          </p>
        </details>
      )}
    </Section>
  );
}
