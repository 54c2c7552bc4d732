import { KEYS } from "../page/keys.ts";

/** A comparison with a number, a `case` or a look-up: the places where a game writes a key's code. */
const KEY_CODE = /(?:==\s*|case\s+|\[|keyIsDown\(\s*|[A-Z_]{2}\w*\s*[=:]\s*)(\d{2,3})\b|\b(\d{2,3})\s*(?::|in\b)/g;

/** The keys that a game's code names, by Tk's names. A page listens to all keys at once, so nothing else tells. */
export function namedKeys(code: string): string[] {
  const strings = new Set(Array.from(code.matchAll(/["'`](\w{1,12}| )["'`]/g), ([, word = ""]) => word.toLowerCase()));
  const readsCodes = /\b(keyCode|which|keyIsDown)\b/.test(code);
  const codes = new Set(
    readsCodes ? Array.from(code.matchAll(KEY_CODE), ([, one, other]) => Number(one ?? other)) : [],
  );
  return [...KEYS]
    .filter(([name, { key, code: place, keyCode }]) => {
      const isNamed = strings.has(key.toLowerCase()) || strings.has(place.toLowerCase()) || codes.has(keyCode);
      // p5 has constants such as UP_ARROW and ENTER, and a table of held keys may have ArrowUp as a property.
      const spellings = [`${name.toUpperCase()}_ARROW`, place.toUpperCase(), place];
      const isConstant = new RegExp(`\\b(${spellings.join("|")})\\b`).test(code);
      return (isNamed && !/^\d$/.test(name)) || isConstant;
    })
    .map(([name]) => name);
}
