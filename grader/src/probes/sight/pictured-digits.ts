import { type Box, boundsOf, boxOf, heightOf, type Scene, type Text, unite } from "../../scene/index.ts";

const NUMBER_WORDS = ["zero", "one", "two", "three", "four", "five", "six", "seven", "eight", "nine"];
const DIGIT_FILE = new RegExp(`^(?:digit|number|num|score|font|n)?[-_ ]?(\\d|${NUMBER_WORDS.join("|")})\\.\\w+$`);

interface Digit {
  digit: string;
  box: Box;
  id: number;
  layer: number;
}

function digitIn(fileName: string): string | undefined {
  const name = DIGIT_FILE.exec(fileName.toLowerCase())?.[1];
  return name && NUMBER_WORDS.includes(name) ? String(NUMBER_WORDS.indexOf(name)) : name;
}

function findDigits({ actors, shapes, window }: Scene): Digit[] {
  const digits: Digit[] = [];
  for (const actor of actors) {
    const digit = actor.image && actor.visible ? digitIn(actor.shape) : undefined;
    if (digit) digits.push({ digit, box: boxOf(actor), id: actor.id, layer: actor.layer });
  }
  // Where no driver's hint made an actor of a picture, it is still among the shapes.
  for (const shape of digits.length > 0 ? [] : shapes) {
    const digit = shape.name === undefined ? undefined : digitIn(shape.name);
    if (digit) digits.push({ digit, box: boundsOf(shape), id: shape.id, layer: shape.layer });
  }
  // A backdrop may be named `1.png` too.
  return digits.filter(({ box }) => heightOf(box) < heightOf(window.view) / 2);
}

/** The numbers that are put together from pictures of digits, as texts. A digit is known by its file's name. */
export function readPicturedNumbers(scene: Scene): Text[] {
  const numbers: Text[] = [];
  for (const { digit, box, id, layer } of findDigits(scene).sort((a, b) => a.box.left - b.box.left)) {
    const sizePx = heightOf(box);
    const number = numbers.find(
      (each) => Math.abs(each.box.top - box.top) < sizePx / 2 && box.left - each.box.right < sizePx / 2,
    );
    if (number) {
      number.text += digit;
      number.box = unite(number.box, box);
    } else
      numbers.push({ kind: "text", id, layer, text: digit, box, color: "", font: { family: "", sizePx, bold: false } });
  }
  return numbers;
}
