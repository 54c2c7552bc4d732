// Bundled by itself, and loaded only for a game in TypeScript, since it is large.
import { transform } from "sucrase";

/** The module as JavaScript, with every line where it was. One with a syntax error stays as it is, for the browser to report. */
export function stripTypes(source: string): string {
  try {
    return transform(source, { transforms: ["typescript"], disableESTransforms: true }).code;
  } catch {
    return source;
  }
}
