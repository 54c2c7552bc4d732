import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { loadRubric } from "../rubric/index.ts";
import { applyMarks, blocked, fail, partly, pass, scoreRubric, unsure } from "./index.ts";

const load = (document, options) =>
  loadRubric({ name: "rubric.json", bytes: Buffer.from(JSON.stringify(document)) }, { options });
const check = (id, more) => ({ id, "no-errors": {}, ...more });
const criterion = (id, points, more) => ({ id, points, checks: [check("it")], ...more });

/** `results` is by `criterion/check` or criterion; what it leaves out passes. */
async function score(document, results = {}) {
  const rubric = await load(document);
  const asked = [];
  const totals = await scoreRubric(rubric, async ({ id }, { id: owner }) => {
    asked.push(owner);
    return results[`${owner}/${id}`] ?? results[owner] ?? pass("");
  });
  const report = { status: "graded", ...totals };
  const mark = (marks, choice) => applyMarks(report, rubric, { marks, choice });
  return { ...totals, asked, mark, of: (id) => find(totals, id) };
}
const find = ({ categories }, id) => categories.flatMap(({ criteria }) => criteria).find((each) => each.id === id);
const LEVELS = { all: 2, some: 1, none: 0 };

describe("a criterion", () => {
  const two = (role) => ({
    categories: [{ id: "c", points: 2, levels: LEVELS, checks: [check("a"), check("b", { role })] }],
  });

  test.each([
    ["scored", pass(""), fail(""), 1],
    ["scored", fail(""), pass(""), 1],
    ["scored", fail(""), partly(""), 1],
    ["guard", pass(""), fail(""), 1],
    ["guard", fail(""), pass(""), 0],
    ["guard", fail(""), partly(""), 0],
    ["essential", pass(""), fail(""), 0],
    ["essential", pass(""), pass(""), 2],
    ["remark", pass(""), fail(""), 2],
  ])("with a %s check (case %#) earns by its role", async (role, a, b, earned) => {
    expect((await score(two(role), { "c/a": a, "c/b": b })).score.earned).toBe(earned);
  });

  test("asks for review only where the doubt could change its points", async () => {
    const reviewed = async (a) => (await score(two("guard"), { "c/a": a, "c/b": unsure(fail("")) })).of("c").review;
    expect([await reviewed(pass("")), await reviewed(partly(""))]).toEqual([true, false]);
  });

  test("asks for no review where the doubt lies above a credit that is sure", async () => {
    const thin = { ...unsure(partly("")), sureCredit: 0.5 };
    const reviewed = async (b) => (await score(two("guard"), { "c/a": thin, "c/b": b })).of("c").review;
    expect([await reviewed(pass("")), await reviewed(fail(""))]).toEqual([true, false]);
  });

  test("is blocked when nothing of it could be seen, and not when something failed", async () => {
    expect((await score(two("scored"), { c: blocked("") })).of("c").outcome).toBe("blocked");
    expect((await score(two("scored"), { "c/a": blocked(""), "c/b": fail("") })).of("c").outcome).toBe("none");
  });

  test("that requires a failed check names it and isn't played, whatever the order", async () => {
    const document = {
      categories: [
        criterion("ghost", 10, { requires: "walls/solid" }),
        criterion("far", 1, { requires: "ghost" }),
        { id: "walls", points: 4, checks: [check("solid"), check("keys")] },
      ],
    };
    const { of, asked } = await score(document, { "walls/solid": fail("") });
    expect(of("ghost")).toMatchObject({ outcome: "blocked", earned: 0, blockedBy: ["walls/solid"] });
    expect(of("far").blockedBy).toEqual(["ghost"]);
    expect(asked).toEqual(["walls", "walls"]);
    expect([of("far").review, (await score(document, { "walls/solid": unsure(fail("")) })).of("far").review]).toEqual([
      false,
      true,
    ]);
    expect((await score(document, { "walls/keys": fail("") })).of("ghost").outcome).toBe("full");
  });
});

describe("totals", () => {
  test("are exact: 100 less 0.4 is 99.6, and 0.1 and 0.2 are 0.3", async () => {
    const hundred = await score({ categories: [criterion("a", 99.6), criterion("b", 0.4)] }, { b: fail("") });
    const parts = await score({ categories: [{ id: "c", criteria: [criterion("a", 0.1), criterion("b", 0.2)] }] });
    expect([hundred.score.earned, parts.score.earned, parts.categories[0].earned]).toEqual([99.6, 0.3, 0.3]);
  });

  test("a milestone after a No-Go is a No-Go that names it, and a mark can lift both", async () => {
    const milestone = (id, after) => ({
      id,
      kind: "milestone",
      after,
      criteria: [{ id: `${id}-1`, checks: [check("it")] }],
    });
    const { categories, mark, of } = await score(
      { categories: [milestone("a"), milestone("b", "a")] },
      { "a-1": partly("") },
    );
    expect(categories.map(({ verdict, blockedBy }) => [verdict, blockedBy])).toEqual([
      ["no-go", undefined],
      ["no-go", ["a"]],
    ]);
    expect(of("b-1").outcome).toBe("full");
    expect(mark({ "a-1": "full" }).categories.map(({ verdict }) => verdict)).toEqual(["go", "go"]);
  });

  test.each([
    [false, 10],
    [true, 8],
  ])("with clampToBand %s, a band gives %i points and its words", async (clampToBand, earned) => {
    const bands = [
      { full: 2, min: 18, max: 20, descriptor: "All" },
      { full: 0, min: 0, max: 8, descriptor: "Parts" },
    ];
    const category = { id: "c", bands, clampToBand, criteria: [criterion("a", 10), criterion("b", 10)] };
    expect((await score({ categories: [category] }, { b: fail("") })).categories[0]).toMatchObject({
      earned,
      band: "Parts",
    });
  });

  test("a bonus is capped, its choices exclude each other, and one of them is marked by hand", async () => {
    const bonus = {
      id: "extra",
      kind: "bonus",
      points: 5,
      choices: [{ id: "add-ons" }, { id: "free" }, { id: "custom", byHand: true }],
      criteria: [
        criterion("x", 3, { choice: "add-ons" }),
        criterion("y", 3, { choice: "add-ons" }),
        { id: "project", points: 5, manual: true, choice: "free" },
      ],
    };
    const game = { id: "game", criteria: [criterion("a", 6), criterion("b", 4)] };
    const { score: total, mark } = await score({ categories: [game, { id: "demo", points: 5, manual: true }, bonus] });
    expect(total).toEqual({ earned: 10, max: 15, bonus: 5, pending: 5 });
    expect(mark({ demo: 3, project: 5 }).score).toEqual({ earned: 13, max: 15, bonus: 5, pending: 0 });
    expect(mark({ project: 3 }, "free").score).toEqual({ earned: 10, max: 15, bonus: 3, pending: 5 });
    expect(mark({}, "custom").score).toEqual({ earned: 0, max: 15, bonus: 0, pending: 15 });
    expect(mark({ game: 7, demo: 5 }, "custom").score).toEqual({ earned: 12, max: 15, bonus: 0, pending: 0 });
  });
});

describe("for any rubric and results", () => {
  const row = fc.record({
    hundredths: fc.integer({ min: 1, max: 5000 }),
    credit: fc.double({ min: 0, max: 1, noNaN: true }),
  });
  const rows = fc.array(row, { minLength: 1, maxLength: 6 });
  const scoreRows = (list) =>
    score(
      { categories: list.map(({ hundredths }, at) => criterion(`c${at}`, hundredths / 100)) },
      Object.fromEntries(list.map(({ credit }, at) => [`c${at}`, { credit, message: "" }])),
    );
  const holds = (...parts) => fc.assert(fc.asyncProperty(...parts), { seed: 2026, numRuns: 60 });

  test("the score is whole hundredths within its range, whatever the order", () =>
    holds(rows, async (list) => {
      const { earned, max } = (await scoreRows(list)).score;
      expect(earned).toBe(Math.round(earned * 100) / 100);
      expect(earned >= 0 && earned <= max).toBe(true);
      expect((await scoreRows(list.toReversed())).score.earned).toBe(earned);
    }));

  test("passing one more check never lowers it", () =>
    holds(rows, async ([first, ...rest]) => {
      const [before, after] = [await scoreRows([first, ...rest]), await scoreRows([{ ...first, credit: 1 }, ...rest])];
      expect(after.score.earned).toBeGreaterThanOrEqual(before.score.earned);
    }));

  test("no marks change nothing, and a mark stays within its criterion", () =>
    holds(rows, fc.double({ min: -100, max: 100, noNaN: true }), async (list, points) => {
      const { mark, categories } = await scoreRows(list);
      expect(mark({}).categories).toEqual(categories);
      const { earned, max } = find(mark({ c0: points }), "c0");
      expect(earned >= 0 && earned <= max).toBe(true);
    }));
});
