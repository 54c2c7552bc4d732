import type { Item } from "../../../scene/index.ts";

const ONE_EMOJI = /^[\p{Extended_Pictographic}●■⬤]\u{fe0f}?$/u;

/** A text that is one emoji, or one solid dot or square, is a picture to a player. Any other item is given back as it is. */
export function withEmojiAsPicture(item: Item): Item {
  if (item.kind !== "text" || !ONE_EMOJI.test(item.text.trim())) return item;
  const { id, layer, box, color, source } = item;
  return {
    kind: "shape",
    id,
    layer,
    form: "image",
    name: item.text.trim(),
    points: [box.left, box.bottom, box.right, box.top],
    color,
    outline: "",
    lineWidthPx: 0,
    ...(source && { source }),
  };
}
