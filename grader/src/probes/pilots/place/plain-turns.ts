import { distance } from "../../../scene/index.ts";
import type { CheckContext } from "../../check-context.ts";
import { getPlayers, hasJumped, playInTurns } from "../../play/turns/players.ts";
import { anyoneMoved } from "../../play/turns/presses.ts";
import type { Turn } from "../../play/turns/turn-session.ts";
import { obeyed } from "./staging.ts";

const TURNS = 14;
/** With the actors nearer than this, a game may be showing its end screen in place of its usual numbers. */
const CLEAR_APART = 50;

/** Turns of real play from the start of a game, with no catch among them. */
export async function playPlainTurns(context: CheckContext): Promise<Turn[]> {
  const players = await getPlayers(context);
  const { controls, player, pieces } = players;
  const others = [...pieces.values()].filter((piece) => piece !== player);
  const isNear = (turn: Turn): boolean =>
    others.some((piece) => player && distance(turn.after(piece.index), turn.after(player.index)) <= CLEAR_APART);
  const isPlain = (turn: Turn): boolean =>
    anyoneMoved(turn) && obeyed(players, turn) && others.every((piece) => !hasJumped(piece, turn));
  let best: Turn[] = [];
  for (let attempt = 1; attempt <= 8 && best.length < TURNS - 1; attempt++) {
    const turns = await playInTurns(context, `Reading the numbers on the screen (${attempt})`, async (session) => {
      if (session.opening.actors.length < players.presses.session.opening.actors.length) return [];
      return session.playAll(
        Array.from({ length: TURNS }, (_, at) => ({ key: controls[at % controls.length]?.key ?? "" })),
      );
    });
    // A turn near the other actor is plain too if the game plays on after it.
    const odd = turns.findIndex((turn) => !isPlain(turn));
    const played = odd === -1 ? turns : turns.slice(0, odd);
    const last = played.at(-1);
    const plain = last && isNear(last) ? played.slice(0, -1) : played;
    if (plain.length > best.length) best = plain;
    if (turns.at(-1)?.scene.program.state === "stopped") break;
  }
  return best;
}
