import { contains, grow, type Scene } from "../../scene/index.ts";
import { canPlayOn } from "../events/game-end.ts";
import { isQuitKey, likelyGestures } from "../play/opening.ts";
import type { Piece } from "../play/pieces.ts";
import type { Session } from "../play/session.ts";
import { readAgain, readCounters } from "../sight/counters.ts";
import { shorterSideOf } from "../sight/space.ts";

const MAX_OTHER_KEYS = 2;

/** For a game that waits after each point, presses what started it, and then the likeliest keys that move no player. */
export async function serveAgain(session: Session, ball: Piece): Promise<boolean> {
  const { entry, pieces } = session.survey;
  const playersKeys = pieces.flatMap(({ keys }) => keys.map(({ key }) => key));
  const others = likelyGestures(session.scene).filter(
    (each) => "key" in each && !playersKeys.includes(each.key) && !isQuitKey(each.key),
  );
  for (const gesture of [...entry.gestures.slice(-1), ...others.slice(0, MAX_OTHER_KEYS)]) {
    if ("waitMs" in gesture || !canPlayOn(session.scene)) continue;
    if ("key" in gesture) session.tap({ key: gesture.key, polled: true });
    else session.game.queue({ do: "click", ...gesture.click });
    if (await session.awaitMove(ball)) return true;
  }
  return false;
}

/**
 * Whether a ball that was served again is back in the field, with the point that was won since `before` still counted.
 */
export function continuesMatch(session: Session, ball: Piece, before: Scene): boolean {
  const { view } = before.window;
  const isInside = contains(grow(view, -shorterSideOf(view) / 20), session.track(ball).actor);
  const changes = readCounters(before).map((old) => (readAgain(old, session.scene)?.value ?? old.value) - old.value);
  // A new game may raise the high score, but it puts the score back.
  return isInside && changes.some((change) => change > 0) && changes.every((change) => change >= 0);
}
