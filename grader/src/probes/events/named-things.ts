import type { Counter } from "../sight/counters.ts";
import { findPlayEnd, type PlayEnd } from "./play-end.ts";
import type { Recording, Role } from "./recording.ts";

/** What a rubric's names stand for in one game. A name that is left out stands for nothing that was seen. */
export interface Cast {
  roles: ReadonlyMap<string, Role>;
  numbers: ReadonlyMap<string, Counter>;
}

const NOBODY: Role = { key: "nobody", includes: () => false };

export const roleOf = ({ roles }: Cast, name: string): Role => roles.get(name) ?? NOBODY;

const findings = new WeakMap<Recording, { last: number; known: Map<string, unknown> }>();

/** Works something out once for a recording, as it stands. `key` names all else that it depends on. */
export function remember<T>(recording: Recording, key: string, find: () => T): T {
  const kept = findings.get(recording);
  const known = kept?.last === recording.last ? kept.known : new Map<string, unknown>();
  findings.set(recording, { last: recording.last, known });
  if (!known.has(key)) known.set(key, find());
  return known.get(key) as T;
}

export const rolesKeyOf = ({ roles }: Cast): string =>
  [...roles.values()]
    .map(({ key }) => key)
    .sort()
    .join("|");

export function endOf(recording: Recording, cast: Cast): PlayEnd | undefined {
  return remember(recording, `end ${rolesKeyOf(cast)}`, () => findPlayEnd(recording, [...cast.roles.values()]));
}

/** The last moment of play in a recording. */
export const lastOfPlay = (recording: Recording, cast: Cast): number => endOf(recording, cast)?.at ?? recording.last;
