import {
  blocked,
  type CheckResult,
  check,
  fail,
  type JavaDrawing,
  JavaError,
  type JavaValue,
  partly,
  pass,
  shared,
  submission,
  unsure,
} from "playmark/probe";
import { BonusStage } from "./bonus-stage.ts";
import { tryUpdating } from "./bonus-update.ts";
import { attempt, Bench, FRAME_SECONDS, sourceCode, subclassesOf } from "./project.ts";

const CHERRY = [
  ["points", 200],
  ["label", "200"],
  ["colour", "#ff0000"],
] as const;
const AGES = 24;
/** No round share of a lifetime, so that no blinking keeps step with the samples. */
const AGE_STEP = 1 / 23.17;
const LONGEST_LIFE_SECONDS = 120;

/** Whether its look changes as it ages. Undefined where it may change in a way that can't be seen here. */
async function changesWithAge({ bench, app }: BonusStage, item: JavaValue): Promise<boolean | undefined> {
  const { java } = bench;
  const life = await item.call("getLifetime").read<number>();
  const map = app.get("map");
  const { values, error } = await java.sweep<JavaDrawing>(new Array(AGES).fill([]), () => {
    const canvas = java.canvas(4000, 4000);
    item.call("draw", canvas);
    item.call("update", Math.min(life, LONGEST_LIFE_SECONDS) * AGE_STEP, map);
    // For a look that goes by the system's clock.
    java.passTime(137);
    return canvas;
  });
  if (error) throw error;
  await attempt(() => item.set({ lifetime: life }).read());
  if (new Set(values.map(({ items }) => JSON.stringify(items))).size > 1) return true;
  return values.some(({ effects }) => effects) ? undefined : false;
}

async function judgeItem(stage: BonusStage, name: string, item: JavaValue): Promise<CheckResult> {
  const traits = await stage.bench.java.read<unknown[]>(
    ["getPoints", "getLabel", "getColor"].map((getter) => item.call(getter)),
  );
  const kept = CHERRY.filter(([, value], at) => traits[at] === value).map(([trait]) => trait);
  const changes = await attempt(() => changesWithAge(stage, item));
  if (kept.length === CHERRY.length && changes !== true)
    return fail("The game's only bonus item is the Cherry that came with it.");
  stage.place([item], true);
  // An error after the points were paid is updateBonusItems's alone.
  await attempt(() => stage.tick(FRAME_SECONDS, 3));
  const earned = await stage.app.get("score").read();
  const faults = [
    kept.length > 0 && `It has the same ${kept.join(" and ")} as Cherry.`,
    changes instanceof JavaError && changes.result.message,
    changes === false &&
      "It looks the same from its first second to its last: its draw should change with getLifetime().",
    earned === 0 && traits[0] !== 0 && "Touching it earns no points.",
  ].filter(Boolean);
  if (faults.length > 0) return partly(`The game puts out your ${name}. ${faults.join(" ")}`);
  if (changes)
    return pass(`The game puts out your ${name}. It differs from Cherry, changes as it ages, and can be collected.`);
  return unsure(
    partly(`Your ${name} works. It is drawn with effects, and the grader can't see whether those change with time.`),
  );
}

async function tryCustomItem(stage: BonusStage): Promise<CheckResult> {
  const { project } = stage.bench;
  const own = subclassesOf(project.classes, "BonusItem").filter(({ name }) => name !== "Cherry");
  let best: CheckResult | undefined;
  const judged = new Set<string>();
  for (let level = 1; level <= project.levels.length; level++) {
    for (const [name, item] of await stage.spawned(level)) {
      if (judged.has(name)) continue;
      judged.add(name);
      const result = await judgeItem(stage, name, item);
      if (!best || result.credit > best.credit) best = result;
    }
    if (best?.credit === 1 || own.every(({ name }) => judged.has(name))) break;
  }
  const unseen = own.find(({ name }) => !judged.has(name))?.name;
  if (best && (best.credit > 0 || !unseen)) return best;
  if (!unseen) return fail("There is no bonus item of your own.");
  if (best) return unsure(fail(`You wrote ${unseen}, but the game still puts out only Cherry.`));
  return unsure(partly(`You wrote ${unseen}, but no bonus item appeared while the dots of every level were eaten.`));
}

const tryBonusItems = shared(() =>
  Bench.open("Bonus items", async (bench) => {
    const stage = await attempt(() => BonusStage.open(bench));
    // What keeps the game from opening, such as a sound file that wasn't handed in, says nothing of its bonus items.
    if (stage instanceof JavaError) return { update: unsure(stage.result), custom: unsure(stage.result) };
    const resultOf = (result: CheckResult | JavaError) => (result instanceof JavaError ? result.result : result);
    const update = resultOf(await attempt(() => tryUpdating(stage)));
    const custom = await attempt(() => tryCustomItem(stage));
    return { update, custom: custom instanceof JavaError ? unsure(custom.result) : custom };
  }),
);

check("bonus-update", async () => (await tryBonusItems()).update);

check("custom-bonus", async () => {
  const written =
    submission.loadErrors.length > 0 && /\bclass\s+(?!Cherry\b)(\w+)\s+extends\s+BonusItem\b/.exec(sourceCode());
  if (written) return unsure(blocked(`You wrote ${written[1]}, but it can't be tried until the game compiles.`));
  return (await tryBonusItems()).custom;
});
