import { expect, test } from "vitest";
import { tryInput } from "./fuzz.ts";
import { TARGETS } from "./targets.ts";

test.each(Object.keys(TARGETS))(
  "the %s parser takes or refuses each mutated input, and the inputs reach both",
  async (name) => {
    const target = await TARGETS[name]();
    const outcomes = new Set();
    for (let number = 1; number <= 150; number++) outcomes.add(await tryInput(target, number));
    expect([...outcomes].sort()).toEqual(["refused", "taken"]);
  },
);

test("a parser that throws anything but a refusal has crashed", async () => {
  const target = { samples: [Buffer.from("{}")], read: async (input) => input.missing.field };
  await expect(tryInput(target, 7)).rejects.toThrow("Input 7 crashed");
});
