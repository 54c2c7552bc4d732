import type { Point } from "../../../scene/index.ts";

/** One scope of a function, as DevTools gives it. `object` is a copy of its variables. */
export interface Scope {
  description: string;
  object: object;
}

/** Two of the game's numbers whose names make them a place, such as `ballX` and `ballY`. */
export interface Coordinates extends Point {
  shift(by: Point): void;
}

const MAX_OBJECTS = 5000;

/** The names that may go with that of an x coordinate. */
function namesOfY(name: string): string[] {
  if (name === "0") return ["1"];
  const swapped = (pattern: RegExp, word: (found: string) => string): string[] =>
    Array.from(
      name.matchAll(pattern),
      ({ 0: found, index }) => name.slice(0, index) + word(found) + name.slice(index + found.length),
    );
  return [
    ...swapped(/x/gi, (x) => (x === "x" ? "y" : "Y")),
    ...swapped(/left/gi, (left) => (left === "left" ? "top" : "Top")),
    ...swapped(/left/gi, (left) => (left === "left" ? "bottom" : "Bottom")),
  ];
}

/** An object's own values. Getters are left alone, since they would run the game's code. */
function valuesOf(object: object): Map<string, unknown> {
  return new Map(Object.keys(object).map((key) => [key, Object.getOwnPropertyDescriptor(object, key)?.value]));
}

function listPairs(values: Map<string, unknown>, add: (name: string, amount: number) => void): Coordinates[] {
  return [...values].flatMap(([xName, x]) => {
    if (typeof x !== "number") return [];
    return namesOfY(xName).flatMap((yName) => {
      const y = values.get(yName);
      const shift = (by: Point): void => {
        add(xName, by.x);
        add(yName, by.y);
      };
      return typeof y === "number" ? { x, y, shift } : [];
    });
  });
}

// A script's top-level `let` is no property of any object, but all code can name it. A `const` throws, and stays as it is.
const readTopLevel = (name: string): unknown => new Function(`try { return ${name}; } catch {}`)();
const addToTopLevel = (name: string, amount: number): void => new Function(`try { ${name} += ${amount}; } catch {}`)();

const isGameObject = (value: unknown): value is object =>
  typeof value === "object" && value !== null && !(value instanceof EventTarget) && !ArrayBuffer.isView(value);

/**
 * All places that can be changed: in global variables, and in the objects that the scopes lead to. A plain number in a
 * function or a module can't be changed from outside.
 */
export function listCoordinates(scopes: Scope[]): Coordinates[] {
  const topLevelNames = scopes.flatMap(({ description, object }) =>
    description === "Script" ? Object.keys(object) : [],
  );
  const topLevel = new Map([...new Set(topLevelNames)].map((name) => [name, readTopLevel(name)]));
  const inner = scopes.filter(({ description }) => description !== "Script" && description !== "Global");
  const roots = [...topLevel.values(), ...inner.flatMap(({ object }) => [...valuesOf(object).values()])];
  const objects = new Set<object>([window, ...roots.filter(isGameObject)]);
  const found = listPairs(topLevel, addToTopLevel);
  // A set's iterator also visits what is added on the way.
  for (const object of objects) {
    const values = valuesOf(object);
    found.push(...listPairs(values, (name, amount) => Reflect.set(object, name, Reflect.get(object, name) + amount)));
    const members = object instanceof Set || object instanceof Map ? [...object.values()] : [];
    for (const value of [...values.values(), ...members])
      if (isGameObject(value) && objects.size < MAX_OBJECTS) objects.add(value);
  }
  return found;
}
