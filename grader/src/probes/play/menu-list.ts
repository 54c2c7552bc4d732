import { middleOf, type Scene } from "../../scene/index.ts";
import { legibleTexts } from "../sight/texts.ts";
import { isStartLabel } from "./menu-words.ts";
import { boundKeys, type Gesture } from "./opening.ts";

/** For a list that is worked by keys, and whose start isn't its first line: down to that line, and then Return. */
export function findListChoice(screen: Scene): Gesture | undefined {
  const [texts, keys] = [legibleTexts(screen), boundKeys(screen)];
  const start = texts.find(({ text }) => isStartLabel(text) && text.trim().split(/\s+/).length <= 3);
  const down = ["Down", "s"].find((key) => keys.includes(key));
  if (!start || !down || !keys.includes("Return")) return undefined;
  const above = texts.filter(({ font, box }) => font.sizePx === start.font.sizePx && middleOf(box).y > start.box.top);
  const lines = new Set(above.map(({ box }) => Math.round(middleOf(box).y))).size;
  return lines > 0 ? { key: "Return", after: new Array<string>(lines).fill(down) } : undefined;
}
