import type { Step } from "../../runtimes/protocol.ts";
import { type Box, boundsOf, boxOf, heightOf, middleOf, type Point, type Scene, widthOf } from "../../scene/index.ts";
import type { Game } from "../game.ts";
import { shownActors } from "../sight/space.ts";
import { NAMES } from "./answers.ts";
import { boundKeys, findStartButton, type Gesture } from "./opening.ts";

const ASKS_FOR_NAMES =
  /\b(names?|nombres?|nomes?|noms?)\b|\bp ?[12]\b|player|j[ou]gador|joueur|spieler|giocatore|gracz|pseudo|nick|username|игрок|имя/i;
const FIELD_HEIGHT_PX = { least: 20, most: 90 };
const SMALL_NUMBER = "5";

export const asksForNames = ({ texts }: Scene): boolean => texts.some(({ text }) => ASKS_FOR_NAMES.test(text));

/** The middles of the level bars that are about as high as a line of text. */
function findDrawnFields(screen: Scene): Point[] {
  const isField = (box: Box): boolean =>
    heightOf(box) >= FIELD_HEIGHT_PX.least && heightOf(box) <= FIELD_HEIGHT_PX.most && widthOf(box) > heightOf(box) * 2;
  return [...shownActors(screen).map(boxOf), ...screen.shapes.map(boundsOf)].filter(isField).map(middleOf);
}

/**
 * A game that draws its own text field listens for BackSpace. The field may be on any of its screens, may need a click
 * first, and may take only digits.
 */
export function typingsFor(screen: Scene, made: Gesture[]): Gesture[] {
  const typed = made.flatMap((gesture) => ("typed" in gesture ? [gesture.typed] : []));
  const isAsked = typed.length === 0 || asksForNames(screen);
  const name = NAMES.find((each) => !typed.includes(each));
  if (!boundKeys(screen).includes("BackSpace") || !isAsked || !name) return [];
  const [field] = screen.controls.clicks ? findDrawnFields(screen) : [];
  const ways = [{ typed: name }, ...(field ? [{ typed: name, field }] : []), { typed: SMALL_NUMBER }];
  return ways.map((way) => ({ ...way, key: "Return" }));
}

/** Types a name into each empty text field of a screen that waits for names, and gives the scene after that. */
export async function fillInNames(game: Game, screen: Scene): Promise<Scene> {
  const { program, controls } = screen;
  const fields = controls.emptyFields ?? [];
  // A form with a Start button waits too, even where its title is animated.
  const waits = program.state === "waiting" ? program.for === "events" : findStartButton(screen) !== undefined;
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
