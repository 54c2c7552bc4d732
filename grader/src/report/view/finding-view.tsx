import type { VNode } from "preact";
import { useContext } from "preact/hooks";
import { printable } from "../printable.ts";
import type { Finding } from "../report.ts";
import { evidenceLines, findingState, findingTags, placeText, STATE_SIGNS, STATE_WORDS } from "../standing.ts";
import { ViewContext } from "./view-context.tsx";

function Places({ finding }: { finding: Finding }): VNode {
  const { anchorOf } = useContext(ViewContext);
  return (
    <span class="pm-places">
      {finding.evidence.source?.map((place) => {
        const [anchor, text] = [anchorOf(place), printable(placeText(place))];
        return <code key={text}>{anchor ? <a href={`#${anchor}`}>{text}</a> : text}</code>;
      })}
    </span>
  );
}

function FindingView({ finding }: { finding: Finding }): VNode {
  const moment = useContext(ViewContext).momentOf(finding);
  const state = findingState(finding);
  const lines = evidenceLines(finding);
  const { output } = finding.evidence;
  return (
    <li class={`pm-finding pm-${state}`} data-moment={moment}>
      <span class="pm-sign" role="img" aria-label={state === "optional" ? "Remark" : STATE_WORDS[state]}>
        {STATE_SIGNS[state]}
      </span>
      <div>
        <p class="pm-message">
          {printable(finding.message)}
          {findingTags(finding).map((tag) => (
            <span key={tag} class="pm-tag">
              {tag}
            </span>
          ))}
        </p>
        {lines.length > 0 && (
          <dl class="pm-evidence">
            {lines.map(({ label, text }) => (
              <div key={label}>
                <dt>{label}</dt>
                <dd>{label === "Where" ? <Places finding={finding} /> : printable(text)}</dd>
              </div>
            ))}
          </dl>
        )}
        {output?.trim() && (
          <details class="pm-output">
            <summary>What the game printed</summary>
            <pre>{printable(output.trimEnd())}</pre>
          </details>
        )}
        {moment !== undefined && (
          <button type="button" class="pm-watch">
            Show this moment
          </button>
        )}
      </div>
    </li>
  );
}

export function Findings({ findings }: { findings: Finding[] }): VNode | null {
  if (findings.length === 0) return null;
  return (
    <ul class="pm-findings">
      {findings.map((finding) => (
        <FindingView key={finding.check} finding={finding} />
      ))}
    </ul>
  );
}
