// Bundled by itself, and loaded only for a game in TypeScript or JSX, since it is large.
import { type Transform, transform } from "sucrase";

/** The module as JavaScript, with every line where it was. One with a syntax error stays as it is, for the browser to report. */
export function compile(source: string, transforms: Transform[]): string {
  try {
    return transform(source, { transforms, jsxRuntime: "automatic", production: true, disableESTransforms: true }).code;
  } catch {
    return source;
  }
}
