import type { Step } from "../../runtimes/protocol.ts";
import type { Scene } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { NAMES } from "./answers.ts";
import { boundKeys, type Gesture } from "./opening.ts";

const ASKS_FOR_NAMES =
  /\b(names?|nombres?|nomes?|noms?)\b|player|j[ou]gador|joueur|spieler|giocatore|gracz|pseudo|nick|username|игрок|имя/i;

export const asksForNames = ({ texts }: Scene): boolean => texts.some(({ text }) => ASKS_FOR_NAMES.test(text));

/** A game that draws its own text field listens for BackSpace. The field may be on any of its screens. */
export function typingOfName(screen: Scene, made: Gesture[]): Gesture[] {
  const hasTyped = made.some((gesture) => "typed" in gesture);
  return boundKeys(screen).includes("BackSpace") && !hasTyped ? [{ typed: NAMES[0], key: "Return" }] : [];
}

/** Types a name into each empty text field of a screen that waits for names, and gives the scene after that. */
export async function fillInNames(game: Game, screen: Scene): Promise<Scene> {
  const { program, controls } = screen;
  const fields = controls.emptyFields ?? [];
  const waits = program.state === "waiting" && program.for === "events";
  if (fields.length === 0 || !waits || !asksForNames(screen)) return screen;
  const typing = fields.flatMap((place, at): Step[] => [
    { do: "click", ...place },
    { do: "run", ms: 1000, frames: 1 },
    { do: "type", text: NAMES[at] ?? "" },
    { do: "run", ms: 1000, frames: 1 },
  ]);
  await game.perform(typing);
  return game.scene;
}
