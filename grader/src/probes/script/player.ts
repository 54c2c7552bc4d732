import type { Scene } from "../../scene/index.ts";
import type { Game } from "../game.ts";

const LONGEST_START_MS = 5000;
const MOST_START_FRAMES = 300;
const LONGEST_ANSWER_MS = 1000;

function isReady({ program, window, controls }: Scene): boolean {
  const listens = controls.pressKeys.length + controls.releaseKeys.length > 0 || controls.clicks;
  return program.state !== "running" || (window.state === "open" && listens);
}

/** Runs the game until a player could begin: it waits for them, or it shows a window and listens. */
export async function startGame(game: Game, answers: readonly string[]): Promise<void> {
  const left = [...answers];
  for (let count = 0; count < MOST_START_FRAMES && game.scene.timeMs < LONGEST_START_MS; count++) {
    await game.frames(1);
    const { program } = game.scene;
    const text = program.state === "waiting" && program.for !== "events" ? left.shift() : undefined;
    if (text !== undefined) game.queue({ do: "answer", text });
    else if (isReady(game.scene)) return;
  }
}

/** A game that waited for the player may take several frames over its answer. One that runs by itself is left to run. */
export async function takeTurn(game: Game, act: () => Promise<unknown>): Promise<void> {
  const before = game.scene;
  await act();
  const isAnswering = before.program.state === "waiting" && game.scene.program.state === "running";
  if (isAnswering) await game.settle(LONGEST_ANSWER_MS);
}
