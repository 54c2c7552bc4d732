import type { CheckContext } from "../check-context.ts";
import type { Entry } from "./entry.ts";
import { firstToDiffer, runTrial } from "./key-trial.ts";

// On a menu no key moves anything. Holding several at once shows that in one playthrough, in place of two for each key.

/** Keys for opposite ways would cancel out, so they are held in turns. */
const WAYS = [
  ["Up", "Left", "w", "a"],
  ["Down", "Right", "s", "d"],
];

async function doNothing(context: CheckContext, entry: Entry, keys: string[]): Promise<boolean> {
  if (keys.length === 0) return true;
  const plain = await context.memoize(runTrial, entry, [], null, true);
  const trial = await runTrial(context, entry, [], keys, true);
  const { errors, scene } = trial.game;
  const isSameScreen = scene.program.state === plain.game.scene.program.state && errors.length === 0;
  const idsIn = ({ game }: typeof trial) => game.scenes[plain.game.scene.index]?.actors.map(({ id }) => id).join();
  return isSameScreen && idsIn(trial) === idsIn(plain) && firstToDiffer(trial, plain).length === 0;
}

/** Those of the keys that need no trial of their own. */
export async function findIdleKeys(context: CheckContext, entry: Entry, keys: string[]): Promise<string[]> {
  const groups = WAYS.map((way) => keys.filter((key) => way.includes(key)));
  // A steered actor may end up going its old way after two keys, so one idle group alone proves nothing.
  for (const group of groups) if (!(await doNothing(context, entry, group))) return [];
  const others = keys.filter((key) => !groups.flat().includes(key));
  return others.length > 1 && (await doNothing(context, entry, others)) ? keys : groups.flat();
}
