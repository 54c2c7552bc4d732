import { read } from "./bridge.ts";
import type { Scene } from "./types.ts";

/** A script may keep thousands of scenes, so only the parts that were read last stay in its memory. */
const KEPT_PARTS = 24;
const parts = new Map<string, unknown>();

class LazyScene {
  constructor(
    readonly playthrough: number,
    readonly index: number,
  ) {}
}

const PARTS = ["timeMs", "frame", "window", "program", "controls", "actors", "texts", "shapes", "output", "errors"];
for (const part of PARTS) {
  Object.defineProperty(LazyScene.prototype, part, {
    get(this: LazyScene) {
      const { playthrough, index } = this;
      const key = `${playthrough} ${index} ${part}`;
      const value = parts.get(key) ?? read("scene", { playthrough, index, part });
      parts.delete(key);
      parts.set(key, value);
      if (parts.size > KEPT_PARTS) parts.delete(parts.keys().next().value as string);
      return value;
    },
  });
}

export function sceneAt(playthrough: number, index: number): Scene {
  return new LazyScene(playthrough, index) as unknown as Scene;
}
