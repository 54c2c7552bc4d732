import type { Point } from "../../scene/index.ts";
import { ahead, middleOf } from "../../scene/index.ts";
import type { CheckContext } from "../check-context.ts";
import { canPlayOn } from "../events/game-end.ts";
import { findActor } from "../sight/moved.ts";
import { shorterSideOf } from "../sight/space.ts";
import { enter, surveyTitle } from "./entry.ts";
import type { Piece } from "./pieces.ts";
import type { Survey } from "./survey.ts";

const TRIAL_FRAMES = 12;
/** An actor that ends this share of the pointer's way apart in the two trials has followed it. */
const FOLLOWING_SHARE = 0.1;

/** The pieces again, with those that follow the pointer marked as controlled. */
export async function withPointerControl(context: CheckContext, { entry, ready, pieces }: Survey): Promise<Piece[]> {
  // Include moving pieces: one that eases towards the pointer is already heading for the corner where the pointer
  // starts.
  const candidates = pieces.filter(({ role }) => role === "still" || role === "free");
  if (!ready.controls.pointer || !canPlayOn(ready) || candidates.length === 0) return pieces;
  const { view } = ready.window;
  const [low, high] = [225, 45].map((way) => ahead(middleOf(view), way, shorterSideOf(view) / 3)) as [Point, Point];
  const placesAfter = (to: Point): Promise<(Point | undefined)[]> =>
    context.play(surveyTitle(entry), async (game) => {
      const { actors } = await enter(game, entry);
      game.queue({ do: "pointer", ...to });
      await game.frames(TRIAL_FRAMES);
      return actors.map(({ id }) => findActor(game.scene, id));
    });
  const [atLow, atHigh] = [await placesAfter(low), await placesAfter(high)];
  return pieces.map((piece) => {
    const [from, to] = [atLow[piece.index], atHigh[piece.index]];
    if (!candidates.includes(piece) || !from || !to) return piece;
    const follows = (axis: "x" | "y"): boolean => to[axis] - from[axis] > (high[axis] - low[axis]) * FOLLOWING_SHARE;
    const pointer = { x: follows("x"), y: follows("y") };
    return pointer.x || pointer.y ? { ...piece, role: "controlled", pointer } : piece;
  });
}
