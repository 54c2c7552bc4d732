import fc from "fast-check";
import { expect, test } from "vitest";
import { importRubric } from "../index.ts";
import { loadYaml, refusalOf } from "../testing/written.ts";

const importText = (text, name = "marks.csv") => importRubric({ name, bytes: Buffer.from(text) });

/** A Markdown table from rows with bars. */
const table = (header, ...rows) =>
  [header, header.replace(/[^|]+/g, "---"), ...rows].map((row) => `|${row}|\n`).join("");

/** `category kind [criterion points (levels)]`, with what is usual left out. */
async function outline(text) {
  const { categories } = await loadYaml((await importText(text)).yaml);
  const criterionOf = ({ id, hundredths, levels }) =>
    `${id} ${hundredths / 100}${levels.length > 0 ? ` (${levels.map((level) => level.hundredths / 100).join(" ")})` : ""}`;
  expect(categories.flatMap(({ criteria }) => criteria).every(({ manual }) => manual)).toBe(true);
  const parts = categories.map(({ id, kind, criteria }) => {
    const inner = criteria.map(criterionOf).join(", ");
    return kind === "points" && criteria[0].id === id
      ? inner
      : `${id}${kind === "points" ? "" : ` ${kind}`} [${inner}]`;
  });
  return parts.join("; ");
}

test.each([
  [
    "points for each item, with a total",
    table("#|Item|Points", "1|Jump|5", "2|Total distance shown|2.5", " |**Total**|7.5"),
    "jump 5; total-distance-shown 2.5",
  ],
  [
    "a title, semicolons and decimal commas",
    "Frog game;;\n;;\nKriterium;Punkte;\nJump;2,5;\n;;\nSwim;1,25;\nSumme;3,75;",
    "jump 2.5; swim 1.25",
  ],
  ["levels as columns", table("Criteria|Good (4)|2 - Fair|0", "Jump|High|Low|Never"), "jump 4 (4 2 0)"],
  [
    "levels with points in the cells",
    table("Criteria|Full|Partial|None", "Jump|High (6 pts)|3–4: Low|0"),
    "jump 6 (6 4 0)",
  ],
  [
    "levels in percent of a row's points",
    table("Task|Max|Poor (0-50%)|Good (100%)", "Jump|/8|4 of 5 fail|High"),
    "jump 8 (8 4)",
  ],
  ["points on a row under the levels' names", "Criterion,Good,Fair,Poor\n,5,3,0\nJump,High,Low,No", "jump 5 (5 3 0)"],
  ["levels with a weight", "Criterion,Weight,0,1,2\nJump,3,No,Low,High", "jump 6 (6 3 0)"],
  ["several levels in a cell", table("id|points|full|less", "`jump`|3|High|2: low. 0: never"), "jump 3 (3 2 0)"],
  [
    "levels as rows",
    "Criterion,Level,Points,Description\nJump,Good,4,High\n,Poor,1,Low\nSwim,Good,2,Far\nSwim,Poor,0,Sinks",
    "jump 4 (4 1); swim 2 (2 0)",
  ],
  [
    "levels as rows under a name",
    table("Criteria|Description|Points", "Jump| | ", " |Never|0", " |High|4", "Swim| | ", " |Far|2"),
    "jump 4 (4 0); swim 2 (2)",
  ],
  [
    "criteria as columns",
    table("Level|Jump|Swim", "Good (3)|High|Far", "Poor (1)|Low|Near"),
    "jump 3 (3 1); swim 3 (3 1)",
  ],
  [
    "a pair of columns for each level",
    "Name,Top text,Top points,Low text,Low points\nJump,High,6,Low,1",
    "jump 6 (6 1)",
  ],
  [
    "Canvas's CSV",
    `Rubric Name,Criteria Name,Criteria Description${",Rating Name,Rating Description,Rating Points".repeat(2)}\nFrog,Jump,Up,Good,High,5,Poor,Low,0`,
    "jump 5 (5 0)",
  ],
  [
    "a table copied from Canvas",
    table("Criteria|Ratings|Pts", "Jump|5 pts Full Marks / 0 pts No Marks|5 pts"),
    "jump 5 (5 0)",
  ],
  [
    "a category column",
    "Category,Item,Marks\nMoves,Jump,1\n,Swim,2\nLooks,Green,3",
    "moves [jump 1, swim 2]; looks [green 3]",
  ],
  [
    "a category that is typed in several ways",
    "Category,Item,Marks\nCafé,Jump,１\nLooks,Green,3\nCAFE\u0301.,Swim,2E+00\nLooks,Big,1",
    "café [jump 1, swim 2]; looks [green 3, big 1]",
  ],
  [
    "category rows",
    "Item,Points\nMoves,\nJump,1\nSwim,2\nSubtotal,3\nLooks,\nGreen,3\nTotal,6",
    "moves [jump 1, swim 2]; looks [green 3]",
  ],
  [
    "category rows with sums",
    table("Item|Points", "**Moves**|**3**", "Jump|1", "Swim|2", "**Looks**|**3**", "Green|3"),
    "moves [jump 1, swim 2]; looks [green 3]",
  ],
  [
    "bonus rows, and a name that only sounds like one",
    "Item,Points\nBonus item appears,2\nSound,+1",
    "bonus-item-appears 2; bonus bonus [sound 1]",
  ],
  [
    "weights in percent of a stated total",
    `## Rubric (50 points)\n${table("Criterion|Weight", "Jump|35%", "Swim|65%")}`,
    "jump 17.5; swim 32.5",
  ],
  [
    "Go/No-Go criteria",
    table("Milestone|Criterion|Go|No-Go", "M1|Starts|Opens|Crashes", " |Jumps|Up|Still", "M2|Ends|Stops|Goes on"),
    "m1 milestone [starts 0 (0 0), jumps 0 (0 0)]; m2 milestone [ends 0 (0 0)]",
  ],
  [
    "headings with points, among prose and other tables",
    `# Frog\nUse these.\n${table("Key|Action", "w|Jump")}\n## 1. Moves — 3 points\n${table("Item|Points", "Jump|1", "Swim|2")}
## Demo (5 pts)\n${table("Score|Criteria", "5|Clear", "3|Vague")}\n## Comments (2 points)\n- **2:** All\n- **0:** None
## Grades\n${table("Score|Grade", "9-10|A", "5-8|C", "0-4|F")}`,
    "moves [jump 1, swim 2]; demo 5 (5 3); comments 2 (2 0)",
  ],
  [
    "a summary above its details",
    `${table("Part|Points", "Moves|3", "Looks|1")}\n## Moves\n${table("Item|Points", "Jump|3")}\n## Looks\n${table("Item|Points", "Green|1")}`,
    "moves [jump 3]; looks [green 1]",
  ],
])("a table is read with %s", async (_, text, expected) => {
  expect(await outline(text)).toBe(expected);
});

test("a table's words become titles and descriptors, as text", async () => {
  const text = table("Criteria|Go|No-Go", "**Key: `*w*`** #1|[Moves](x) \\| jumps<br>high|}: no");
  const [criterion] = (await loadYaml((await importText(text)).yaml)).categories[0].criteria;
  expect(criterion).toMatchObject({
    title: "Key: *w* #1",
    levels: [{ descriptor: "Moves | jumps high" }, { descriptor: "}: no" }],
  });
});

test("a title's points are compared with all of the tables under it", async () => {
  const tables =
    "| Item | Marks |\n|---|---|\n| Jump | 4 |\n\n## Style\n\n| Item | Marks |\n|---|---|\n| Names | 1 |\n";
  expect((await importText(`# Frog (5 marks)\n\n${tables}`, "marks.md")).notes).toEqual([]);
  expect((await importText(`# Frog (6 marks)\n\n${tables}`, "marks.md")).notes).toHaveLength(1);
});

test("each guess and each thing left out gets a note with its line", async () => {
  const { notes } = await importText("Item,Good,Fair,Poor,Points\nJump,a,b,c,4\nLate,,,,-2\nTotal,,,,10");
  expect(notes).toEqual([
    "marks.csv:2: the table gives some levels no points, so they were spread evenly.",
    expect.stringMatching(/^marks.csv:3: "Late" is a deduction/),
    "marks.csv:4: the table says 10 in all, but its rows add up to 4.",
  ]);
});

test.each([
  ["Item,Points\nJump,1\nSwim,lots", 'marks.csv:3: "lots" can\'t be read as points.'],
  ["Item;Points\nJump;1,250", 'marks.csv:2: "1,250" may be thousands or decimals.'],
  ["Item,Points\nJump,2,5", "marks.csv:2: this row has more cells than the header."],
  [table("Key|Action", "w|Jump"), "marks.csv has no marking table."],
  ["Thing,Gold,Silver\nJump,High,Low\n,5,3\nSwim,Far,Near\n,2,1", "marks.csv:1: this header isn't understood."],
  ["Just some prose.", "a column of points"],
  ["", "is empty"],
])("an unclear table is refused with the cause: %#", async (text, message) => {
  expect(await refusalOf(importText(text))).toContain(message);
});

test("any names and points give a rubric that loads, with the same total", async () => {
  const row = fc.tuple(
    fc.string({ unit: fc.constantFrom(..."ab é:#'\",{&"), maxLength: 12 }),
    fc.integer({ min: 1, max: 5000 }),
  );
  const keepsTotal = fc.asyncProperty(fc.array(row, { minLength: 1, maxLength: 6 }), async (rows) => {
    const lines = rows.map(([name, points], at) => `"Do ${name.replaceAll('"', '""')} x${at}",${points / 100}`);
    const { categories } = await loadYaml((await importText(["Item,Points", ...lines].join("\n"))).yaml);
    expect(categories.map(({ hundredths }) => hundredths)).toEqual(rows.map(([, points]) => points));
  });
  await fc.assert(keepsTotal, { seed: 1, numRuns: 60 });
});
