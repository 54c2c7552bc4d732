import colorNames from "color-name";

type Rgb = readonly [number, number, number];

/** A CSS name (spaces and case aside) or `#rrggbb`. */
function findRgb(color: string): Rgb | undefined {
  const name = color.toLowerCase().replaceAll(" ", "");
  if (Object.hasOwn(colorNames, name)) return colorNames[name as keyof typeof colorNames];
  if (!/^#[0-9a-f]{6}$/.test(name)) return undefined;
  const value = Number.parseInt(name.slice(1), 16);
  return [value >> 16, (value >> 8) & 255, value & 255];
}

export function isColor(color: string): boolean {
  return findRgb(color) !== undefined;
}

/** Its strongest part, from 0 for black to 255. */
export function brightnessOf(color: string): number {
  return Math.max(...(findRgb(color) ?? [0]));
}

const HUES: [upTo: number, family: string][] = [
  [18, "red"],
  [45, "orange"],
  [70, "yellow"],
  [165, "green"],
  [188, "cyan"],
  [262, "blue"],
  [315, "purple"],
  [342, "pink"],
  [360, "red"],
];

/** The plain word that a person would use for a colour: navy and sky blue are both `blue`. */
export function colorFamily(color: string): string {
  const rgb = findRgb(color);
  if (!rgb) return "unpainted";
  const [red, green, blue] = rgb;
  const [high, low] = [Math.max(...rgb), Math.min(...rgb)];
  const chroma = high - low;
  if (high < 50) return "black";
  if (chroma < 32) return low > 220 ? "white" : "grey";
  const sector =
    high === red ? (green - blue) / chroma : high === green ? (blue - red) / chroma + 2 : (red - green) / chroma + 4;
  const hue = (sector * 60 + 360) % 360;
  const family = HUES.find(([upTo]) => hue <= upTo)?.[1] ?? "red";
  if (family === "red" && low > 150) return "pink";
  return family === "orange" && high < 170 ? "brown" : family;
}
