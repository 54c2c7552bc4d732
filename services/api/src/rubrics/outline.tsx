import type { Category, Rubric } from "@playmark/grader/rubric";
import type { VNode } from "preact";
import { Section, Table } from "../pages/parts.tsx";

// These are shown to students too, so they tell nothing of the checks.

function worthOf({ kind, hundredths }: Category): string {
  if (kind === "milestone") return "Go / No-Go";
  return kind === "bonus" ? `up to +${hundredths / 100}` : `${hundredths / 100}`;
}

export function RubricOutline({ rubric }: { rubric: Rubric }): VNode {
  return (
    <Table
      label="Categories of the rubric"
      rows={rubric.categories.filter(({ kind }) => kind !== "checklist")}
      columns={{
        Category: ({ title, description, criteria }) => (
          <>
            {title}
            <p class="hint">{description ?? (criteria.length > 1 && criteria.map((each) => each.title).join(" · "))}</p>
          </>
        ),
        Points: (category) => <span class="points">{worthOf(category)}</span>,
      }}
      empty="This rubric gives no points."
    />
  );
}

export function Checklists({ rubric }: { rubric: Rubric }): VNode {
  return (
    <>
      {rubric.categories
        .filter(({ kind }) => kind === "checklist")
        .map(({ id, title, criteria }) => (
          <Section key={id} title={title}>
            <ul class="checklist">
              {criteria.map(({ id, title, description }) => (
                <li key={id}>
                  {title}
                  {description && <p class="hint">{description}</p>}
                </li>
              ))}
            </ul>
          </Section>
        ))}
    </>
  );
}
