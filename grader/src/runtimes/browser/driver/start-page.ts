import { posix } from "node:path";
import { PAGE } from "../addresses.ts";

export const addressOf = (path: string): string => `/${path.split("/").map(encodeURIComponent).join("/")}`;

/**
 * The page to open, and the tags to add at its end. An entry that is a script is either the main module of the first
 * page among the sources, or a p5.js sketch with no page.
 */
export function findStartPage(entry: string, sources: string[]): { path: string; addition: string } {
  if (PAGE.test(entry)) return { path: entry, addition: "" };
  const page = sources.find((path) => PAGE.test(path));
  if (page) return { path: page, addition: `<script type="module" src="${addressOf(entry)}"></script>` };
  // The sketch comes last, since it may use the classes of the other scripts at once.
  const scripts = ["p5.js", "p5.sound.js", ...sources.filter((path) => path !== entry), entry];
  const tags = scripts.map((path) => `<script src="${addressOf(path)}"></script>`);
  return { path: posix.join(posix.dirname(entry), "sketch.html"), addition: `<!doctype html><body>${tags.join("")}` };
}
