import { type CheckResult, fail, JavaError, type JavaValue, pass, unsure } from "playmark/probe";
import type { BonusStage } from "./bonus-stage.ts";
import { attempt, FRAME_SECONDS, subclassesOf } from "./project.ts";

/** Makes new items: Cherries, or where that class is gone, the student's own. */
async function itemMaker(stage: BonusStage): Promise<(() => JavaValue) | undefined> {
  const { java, project } = stage.bench;
  const names = subclassesOf(project.classes, "BonusItem").map(({ name }) => name);
  for (const name of names.sort((a, b) => Number(b === "Cherry") - Number(a === "Cherry"))) {
    const make = () => java.new(name, project.tileSize, project.tileSize);
    if (!((await attempt(() => make().read())) instanceof JavaError)) return make;
  }
  const [item] = (await stage.spawned(1)).values();
  return item && (() => item.set({ lifetime: 8 }));
}

export async function tryUpdating(stage: BonusStage): Promise<CheckResult> {
  const make = await itemMaker(stage);
  if (!make) return unsure(fail("No bonus item could be made to try this with."));
  const waiting = make();
  const [points, life] = await stage.bench.java.read<[number, number]>([
    waiting.call("getPoints"),
    waiting.call("getLifetime"),
  ]);
  let didSomething = false;
  const trials = [
    async () => {
      stage.place([waiting], false);
      const [score, left] = await stage.tick(0.25);
      const aged = life - (await waiting.call("getLifetime").read<number>());
      didSomething ||= aged > 0 || left === 0;
      if (left === 0 || score !== 0) return "An item that was neither touched nor expired was collected or removed.";
      return Math.abs(aged - 0.25) > 0.01 && `After 0.25 s, an item's lifetime had gone down by ${aged.toFixed(2)} s.`;
    },
    async () => {
      stage.place([make()], true);
      const [score, left] = await stage.tick(FRAME_SECONDS, 3);
      didSomething ||= score > 0 || left === 0;
      if (score !== points) return `Touching an item worth ${points} for three frames added ${score} points.`;
      return left > 0 && "A collected item stayed on the board.";
    },
    async () => {
      const item = make();
      item.call("update", life - 0.1, stage.app.get("map"));
      stage.place([item], false);
      const [score, left] = await stage.tick(0.05, 5);
      didSomething ||= left === 0;
      if (score !== 0) return `An item that expired untouched added ${score} points.`;
      return left > 0 && "An item stayed on the board after its lifetime was over.";
    },
  ];
  const faults: CheckResult[] = [];
  for (const trial of trials) {
    const fault = await attempt(trial);
    if (fault) faults.push(fault instanceof JavaError ? fault.result : fail(fault));
  }
  const [first] = faults;
  if (!first)
    return pass(
      "Bonus items count down, pay their points once when touched, and are removed when collected or expired.",
    );
  return didSomething
    ? { ...first, credit: 0.5 }
    : { ...first, message: faults.map(({ message }) => message).join(" ") };
}
