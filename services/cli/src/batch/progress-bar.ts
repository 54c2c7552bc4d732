const BAR_WIDTH = 24;
/** A log gets a line at each tenth of the way, and only for a batch long enough to wait for. */
const LOG_STEPS = 10;

export interface ProgressBar {
  advance(): void;
  draw(): void;
  /** Takes the bar off the terminal, so that other text can be printed. */
  clear(): void;
}

export function openProgressBar(total: number, stream: Pick<NodeJS.WriteStream, "isTTY" | "write">): ProgressBar {
  const startedMs = performance.now();
  const live = stream.isTTY && total > 1;
  let done = 0;
  const line = () => {
    const filled = Math.floor((BAR_WIDTH * done) / total);
    const seconds = Math.ceil((((performance.now() - startedMs) / done) * (total - done)) / 1000);
    const left = seconds < 90 ? `${seconds} s` : `${Math.round(seconds / 60)} min`;
    const bar = "#".repeat(filled).padEnd(BAR_WIDTH, "-");
    return `[${bar}] ${done}/${total} graded${done > 0 && done < total ? `, about ${left} left` : ""}`;
  };
  const step = (count: number) => Math.floor((LOG_STEPS * count) / total);
  const draw = () => {
    if (live) stream.write(`\r\x1b[K${line()}`);
  };
  draw();
  return {
    draw,
    advance() {
      done++;
      if (live) draw();
      else if (total >= LOG_STEPS && step(done) > step(done - 1)) stream.write(`${line()}\n`);
    },
    clear() {
      if (live) stream.write("\r\x1b[K");
    },
  };
}
