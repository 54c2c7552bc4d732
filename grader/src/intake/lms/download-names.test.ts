import fc from "fast-check";
import { expect, test } from "vitest";
import { withoutCanvasSuffixes } from "./canvas-suffix.ts";
import { NAME_PARSERS, parseDownloadPath } from "./download-names.ts";

const RUNS = { seed: 1, numRuns: 300 };
const id = fc.integer({ min: 100, max: 99_999_999 }).map(String);
const person = fc
  .array(fc.constantFrom("Test", "Alpha", "O'Made", "Tést-Up", "-", "May", "李", "Jr.", "3rd"), { maxLength: 4 })
  .map((words) => ["Test", ...words, "Alpha"].join(" "));
const file = fc
  .array(fc.constantFrom("game", " - ", "_", "1", "2026_", " (1)", "É", "-"), { maxLength: 5 })
  .map((parts) => `a${parts.join("")}.py`);

test("a D2L name gives back its student, minute and file, flat or in a folder", () => {
  const date = fc.date({ min: new Date("2020-01-01"), max: new Date("2030-01-01"), noInvalidDate: true });
  const spelling = fc.record({
    month: fc.constantFrom("short", "long"),
    colon: fc.constantFrom("", ":"),
    digits: fc.constantFrom(1, 2),
  });
  fc.assert(
    fc.property(
      id,
      person,
      date,
      spelling,
      fc.constantFrom(" - ", "/"),
      file,
      (id, name, at, { month, colon, digits }, join, file) => {
        const day = at.toLocaleDateString("en-US", { month, day: "numeric", year: "numeric", timeZone: "UTC" });
        const hour = String(at.getUTCHours() % 12 || 12).padStart(digits, "0");
        const time = `${hour}${colon}${at.toISOString().slice(14, 16)} ${at.getUTCHours() < 12 ? "AM" : "PM"}`;
        expect(parseDownloadPath("d2l", `Download/${id}-7001 - ${name} - ${day} ${time}${join}${file}`)).toEqual({
          student: { lms: "d2l", id, name, submittedAt: at.toISOString().slice(0, 16) },
          file,
        });
      },
    ),
    RUNS,
  );
});

test.each([
  ["90001-7001 - Test Alpha - Oct 3, 2026 105 AM - a.py", "Test Alpha", "2026-10-03T01:05"],
  ["90001-7001 - Test Alpha - Oct 3, 2026 1205 AM - a.py", "Test Alpha", "2026-10-03T00:05"],
  ["90001-7001 - X0000001 - Test Alpha- Oct 3, 2026 1159 PM - a.py", "X0000001 - Test Alpha", "2026-10-03T23:59"],
  ["90001-7001 - Test Alpha - 3 October 2026 1305 - a.py", "Test Alpha", "2026-10-03T13:05"],
])("D2L's %s is read", (path, name, submittedAt) => {
  expect(parseDownloadPath("d2l", path)).toMatchObject({ student: { name, submittedAt }, file: "a.py" });
});

test("a Canvas name gives back its student and file", () => {
  const name = fc.constantFrom("alphatest", "tést李", "team_1", "a_b", "anon");
  fc.assert(
    fc.property(name, fc.boolean(), id, id, file, (name, late, id, attachment, file) => {
      expect(parseDownloadPath("canvas", `${name}_${late ? "LATE_" : ""}${id}_${attachment}_${file}`)).toEqual({
        student: { lms: "canvas", name, id, late },
        file,
      });
    }),
    RUNS,
  );
  expect(parseDownloadPath("canvas", "LATE_anon_aB3xZ_70003_a.py").student).toMatchObject({
    name: "",
    id: "aB3xZ",
    late: true,
  });
});

test("a Moodle name gives back its student and file, in each of its layouts", () => {
  fc.assert(
    fc.property(person, id, fc.constantFrom("/", "_/", "_"), file, (name, id, join, file) => {
      expect(parseDownloadPath("moodle", `${name}_${id}_assignsubmission_file${join}${file}`)).toEqual({
        student: { lms: "moodle", name, id },
        file,
      });
    }),
    RUNS,
  );
});

test("an ordinary file's name is no student's", () => {
  fc.assert(
    fc.property(fc.oneof(fc.string(), fc.constantFrom("index.html", "IMG_2026_01_a.png", "level_1.py")), (name) => {
      for (const lms of Object.keys(NAME_PARSERS)) expect(parseDownloadPath(lms, name)).toBeUndefined();
    }),
    RUNS,
  );
});

test("Canvas's suffix comes off code, and off a picture only where the code asks for that name", () => {
  const given = {
    "Game-2.py": "'car.gif', 'road-1.gif'",
    "Maze.java-1.txt": "",
    "car-1.gif": "",
    "road-1.gif": "",
    "a.py": "",
    "a-1.py": "",
  };
  const { files, remarks } = withoutCanvasSuffixes(
    Object.entries(given).map(([path, text]) => ({ path, bytes: Buffer.from(text) })),
  );
  expect(files.map(({ path }) => path)).toEqual([
    "Game.py",
    "Maze.java.txt",
    "car.gif",
    "road-1.gif",
    "a.py",
    "a-1.py",
  ]);
  expect(remarks[0]).toBe('Canvas named a file "Game-2.py". It was graded as "Game.py".');
});
