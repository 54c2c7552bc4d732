import type { Text } from "../../../scene/index.ts";

const lookOf = ({ text, box, color }: Text): string => `${box.left} ${box.top} ${box.right} ${color} ${text}`;

/**
 * Many games write the same words in the same place in every frame, and never clear them. A player sees them once, so
 * only the newest print is kept in the scene.
 */
export class Reprints {
  /** The prints of each look, oldest first. One that is taken away stays in its pile until it comes to the top. */
  private readonly piles = new Map<string, Text[]>();
  private readonly prints = new Map<number, Text>();

  /** Takes a new print, and gives the one that it covers. */
  add(text: Text): Text | undefined {
    const look = lookOf(text);
    const pile = this.piles.get(look) ?? [];
    this.piles.set(look, pile);
    this.prints.set(text.id, text);
    pile.push(text);
    return pile.at(-2);
  }

  /** Takes a print away, and gives the one that this uncovers. */
  remove(id: number): Text | undefined {
    const print = this.prints.get(id);
    if (!print) return undefined;
    this.prints.delete(id);
    const look = lookOf(print);
    const pile = this.piles.get(look) as Text[];
    const wasOnTop = pile.at(-1) === print;
    for (let top = pile.at(-1); top && this.prints.get(top.id) !== top; top = pile.at(-1)) pile.pop();
    if (pile.length === 0) this.piles.delete(look);
    return wasOnTop ? pile.at(-1) : undefined;
  }
}
