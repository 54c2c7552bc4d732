import { h, type VNode } from "preact";
import type { PlayerData } from "./moments.ts";
import { Heading } from "./view-context.tsx";

const SPEEDS = [0.25, 0.5, 1, 2, 4];

/** The player's markup and data. The script in `../player` brings it to life, and until then it is not shown. */
export function PlayerView({ data, titles }: { data: PlayerData; titles: string[] }): VNode {
  // With no "<" in it, nothing in a game's text can end the element that holds the data.
  const json = JSON.stringify(data).replaceAll("<", "\\u003c");
  return (
    <section class="pm-replay">
      <Heading>Replay</Heading>
      <noscript>
        <p class="pm-note">The replay needs JavaScript. All that was found is written out on this page.</p>
      </noscript>
      {h(
        "playmark-replay",
        null,
        <select data-part="replays" aria-label="Playthrough">
          {data.replays.map(({ id }, index) => (
            <option key={id} value={index}>
              {titles[index]}
            </option>
          ))}
        </select>,
        <canvas data-part="canvas" role="img" aria-label="The game's window" />,
        <div class="pm-controls">
          <button type="button" data-part="play">
            Play
          </button>
          <input data-part="scrub" type="range" min="0" max="0" value="0" aria-label="Frame" />
          <select data-part="speed" aria-label="Speed">
            {SPEEDS.map((speed) => (
              <option key={speed} value={speed} selected={speed === 1}>
                {speed}×
              </option>
            ))}
          </select>
        </div>,
        <p class="pm-status">
          <span data-part="position" />
          <span data-part="state" />
        </p>,
        <p data-part="keys" class="pm-keys" />,
        <p data-part="caption" class="pm-caption" aria-live="polite" />,
        <button type="button" data-part="back" class="pm-back" hidden>
          Back to the finding
        </button>,
        <pre data-part="terminal" class="pm-terminal" />,
        <script type="application/json" data-part="data" dangerouslySetInnerHTML={{ __html: json }} />,
      )}
    </section>
  );
}
