import { type ComponentChildren, createContext, h, type VNode } from "preact";
import { useContext } from "preact/hooks";
import type { SourcePlace } from "../../scene/index.ts";
import type { Finding } from "../report.ts";
import { STATE_SIGNS, type Standing } from "../standing.ts";

interface View {
  /** The level of the report's own headings. */
  headingLevel: number;
  /** The place of a finding's moment among the player's. */
  momentOf(finding: Finding): number | undefined;
  /** The id of a line in the source listing, if it is shown. */
  anchorOf(place: SourcePlace): string | undefined;
}

export const ViewContext = createContext<View>({
  headingLevel: 2,
  momentOf: () => undefined,
  anchorOf: () => undefined,
});

export function Heading({ below = 0, children }: { below?: number; children: ComponentChildren }): VNode {
  const level = useContext(ViewContext).headingLevel + below;
  return <>{h(`h${level}`, { class: below === 0 ? "pm-heading" : "pm-subheading" }, children)}</>;
}

export function Result({ standing: { state, text } }: { standing: Standing }): VNode {
  return (
    <span class={`pm-result pm-${state}`}>
      <span aria-hidden="true">{STATE_SIGNS[state]}</span> {text}
    </span>
  );
}

export function Notes({ notes }: { notes: string[] }): VNode {
  return (
    <>
      {notes.map((note) => (
        <p key={note} class="pm-note">
          {note}
        </p>
      ))}
    </>
  );
}
