import type { Text } from "../../../scene/index.ts";

const lookOf = ({ text, box, color }: Text): string => `${box.left} ${box.top} ${box.right} ${color} ${text}`;

/**
 * Many games write the same words in the same place in every frame, and never clear them. A player sees them once, so
 * only the newest print is kept in the scene.
 */
export class Reprints {
  /** The prints of each look, oldest first. */
  private readonly piles = new Map<string, Text[]>();
  private readonly looks = new Map<number, string>();

  /** Takes a new print, and gives the one that it covers. */
  add(text: Text): Text | undefined {
    const look = lookOf(text);
    const pile = this.piles.get(look) ?? [];
    this.piles.set(look, pile);
    this.looks.set(text.id, look);
    pile.push(text);
    return pile.at(-2);
  }

  /** Takes a print away, and gives the one that this uncovers. */
  remove(id: number): Text | undefined {
    const look = this.looks.get(id);
    if (look === undefined) return undefined;
    this.looks.delete(id);
    const pile = this.piles.get(look) as Text[];
    const wasOnTop = pile.at(-1)?.id === id;
    pile.splice(wasOnTop ? -1 : pile.findIndex((text) => text.id === id), 1);
    if (pile.length === 0) this.piles.delete(look);
    return wasOnTop ? pile.at(-1) : undefined;
  }
}
