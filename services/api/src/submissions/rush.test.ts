import { setTimeout as sleep } from "node:timers/promises";
import { expect, test } from "vitest";
import { Rush } from "./rush.ts";

const NEVER = 1e9;

function storing(rush, count) {
  const ends = [];
  const all = Array.from({ length: count }, () => rush.count(() => new Promise((_, fail) => ends.push(fail))));
  return () => {
    for (const end of ends) end(new Error("refused"));
    return Promise.allSettled(all);
  };
}

test("grading gives way to three submissions at once until they end, even in a refusal, and not to two", async () => {
  const rush = new Rush();
  const endTwo = storing(rush, 2);
  await rush.giveWay(NEVER);
  const endThird = storing(rush, 1);
  const waiting = rush.giveWay(NEVER).then(() => "graded");
  expect(await Promise.race([waiting, sleep(400, "waiting")])).toBe("waiting");
  await Promise.all([endTwo(), endThird()]);
  expect(await waiting).toBe("graded");
});

test("a rush that never ends holds a grading only for so long", async () => {
  const rush = new Rush();
  storing(rush, 5);
  await expect(rush.giveWay(100)).resolves.toBeUndefined();
});
