import { parse } from "csv-parse/sync";
import fc from "fast-check";
import { describe, expect, test } from "vitest";
import { fail, unsure } from "../../scoring/index.ts";
import { formatReports, githubAnnotations } from "../index.ts";
import { failedReport, milestoneRubric, pointsRubric, reportOf } from "../testing/sample-reports.ts";

const rubric = await pointsRubric();
const evidence = { expected: "30 px", seen: "25 px", source: [{ file: "game.py", line: 7 }] };
const flawed = await reportOf(rubric, { down: fail("It moved 25 px.", evidence), extra: false });
const noGo = await reportOf(await milestoneRubric(), { player: false });
const [rejected, error] = [failedReport(rubric, "submission"), failedReport(rubric, "system")];

const saying = (text) =>
  reportOf(
    rubric,
    { down: fail(text, { seen: text, output: text, source: [{ file: text, line: 1 }] }) },
    { submission: { name: text, digest: "0" }, message: text, remarks: [text] },
  );

describe("text", () => {
  test("gives the score, then each category with what to fix", () => {
    expect(formatReports([flawed], "text")).toBe(`Sample · game.py
2.3 / 7.3
  · Provisional: 3 points are still open.

  ◐ Moves     2 / 4
    ✗ It moved 25 px.
      Expected: 30 px
      Seen: 25 px
      Where: game.py:7
      Hint: Bind Down.
  ✓ Looks     0.3 / 0.3
    ✓ Colour  0.1 / 0.1
    ✓ Shape   0.2 / 0.2
  … Demo      open / 3
    Staff will mark this.
  ○ Extras    +0 / 2
    ✗ extra failed.
  ✓ Tidy      1 of 1 met
`);
  });

  test("gives milestones verdicts and no points", () => {
    const text = formatReports([noGo], "text");
    expect(text).toContain("0 of 2 milestones Go");
    expect(text).toMatch(/Cars +No-Go\n +It can't be a Go before "Player"/);
    expect(text).not.toContain("0 / 0");
  });

  test("lets no line of a game's text pass for a workflow command", async () => {
    expect(formatReports([await saying("x\n::error::fake")], "text")).not.toMatch(/^\s*::/m);
  });
});

test("CSV has a row a report, and leaves empty what was not graded", async () => {
  const doubted = await reportOf(rubric, { up: unsure(fail("Maybe.")) });
  expect(formatReports([doubted, rejected, error], "csv").split("\n")).toEqual([
    "submission,status,total,earned,max,bonus,pending,moves,looks,demo,bonus (category),tidy,review,message",
    "game.py,graded,4.3,2.3,7.3,2,3,2,0.3,,2,1 of 1 met,moves,",
    "submission.zip,rejected,,,,,,,,,,,,It is a PDF.",
    "system.zip,error,,,,,,,,,,,,The sandbox was lost.",
    "",
  ]);
  expect(formatReports([noGo], "csv")).toContain("game.py,graded,,,,,,no-go,no-go,,");
});

test.each(["=1+1", " =1+1", "\t@SUM(A1)", "-2+3", "+1"])("the name %j is no formula in CSV", async (name) => {
  const [row] = parse(formatReports([await saying(name)], "csv"), { columns: true });
  expect([row.submission, row.message]).toEqual([`'${name.trim()}`, `'${name.trim()}`]);
});

test("JUnit fails lost points, skips what is open or optional, and tells our error from a rejection", () => {
  const xml = formatReports([flawed, flawed, rejected, error], "junit");
  expect(xml).toContain('<testsuites name="sample" tests="14" failures="3" errors="1" skipped="4">');
  expect(xml).toContain('<failure message="2 / 4: It moved 25 px.">✗ It moved 25 px.');
  expect(xml).toContain('<error message="The sandbox was lost.">');
  const cases = xml.match(/<testcase classname="[^"]*" name="[^"]*"/g);
  expect(new Set(cases).size).toBe(cases.length);
  expect(formatReports([noGo], "junit")).toMatch(/name="Milestone: Cars" time="0"><failure message="No-Go">/);
});

test("Markdown keeps a game's markup, links and fences as text", async () => {
  const markdown = formatReports([await saying("<img src=x> | [a](http://b.test) `c` ```\n# d")], "markdown");
  expect(markdown).toContain("\\<img src=x\\> \\| \\[a\\](http\\://b.test) \\`c\\` \\`\\`\\` \\# d");
  expect(markdown).toContain("    ````text\n    <img src=x> | [a](http://b.test) `c` ```\n    # d\n    ````");
  expect(formatReports([flawed, error], "markdown")).toContain("| system.zip | Not graded | The sandbox was lost.");
});

test("an annotation is one line, on the finding's source line", async () => {
  expect(githubAnnotations(flawed, (file) => `src/${file}`)).toBe(
    "::error file=src/game.py,line=7,endLine=7,title=Moves::It moved 25 px.%0AExpected: 30 px%0ASeen: 25 px%0AHint: Bind Down.\n",
  );
  expect(githubAnnotations(await saying("a,b::c%\n"))).toMatch(/^::error file=a%2Cb%3A%3Ac%25%0A,line=1,[^\n]*\n$/);
});

test("Gradescope gets a test a category, as plain text, and no score for our error", () => {
  const [results, milestones, failure] = formatReports([flawed, noGo, error], "gradescope")
    .trim()
    .split("\n")
    .map((line) => JSON.parse(line));
  expect(results).toMatchObject({ score: 2.3, output_format: "text", test_output_format: "text" });
  expect(results.tests.map(({ name, score, max_score, status }) => [name, score, max_score, status])).toEqual([
    ["Moves", 2, 4, "failed"],
    ["Looks", 0.3, 0.3, "passed"],
    ["Demo", undefined, undefined, undefined],
    ["Extras", 0, 0, undefined],
    ["Tidy", 0, 0, "passed"],
  ]);
  expect(milestones.tests[1]).toMatchObject({ score: 0, max_score: 1, status: "failed" });
  expect(Object.keys(failure)).not.toContain("score");
});

test.each(["text", "markdown", "junit", "html"])("%s shows no zero for work that was not graded", (format) => {
  const printed = formatReports([error, rejected], format);
  expect(printed).toContain("Not graded");
  expect(printed).toContain("It is a PDF.");
  expect(printed).not.toMatch(/0 \/ 7.3|"earned"/);
});

test("no format passes on a control character, and JSON keeps the text whole", async () => {
  const nasty = fc.constantFrom("\x1b[2J", "\0", "\r", "\x9b", "\u202e", "\ud800", "\uffff", "]]>", "<b>", "&", '"');
  const texts = fc.array(fc.oneof(nasty, fc.string()), { minLength: 1 }).map((parts) => parts.join(""));
  await fc.assert(
    fc.asyncProperty(texts, async (text) => {
      const report = await saying(text);
      for (const format of ["text", "json", "csv", "junit", "markdown", "gradescope", "html"]) {
        expect(formatReports([report], format)).not.toMatch(/(?![\n\t])[\p{Cc}\p{Cs}\u202e\uffff]/u);
      }
      expect(formatReports([report], "junit")).not.toMatch(/<b>|]]>|&(?!#\d+;)/);
      expect(JSON.parse(formatReports([report], "json"))).toEqual(report);
    }),
    { seed: 1, numRuns: 40 },
  );
});
