import { stringify } from "csv-stringify/sync";
import fc from "fast-check";
import { expect, test } from "vitest";
import { readTable } from "./index.ts";

const isHeader = (cells) => cells.includes("id");
const read = (text, options = { isHeader }) => readTable(Buffer.from(text), options);
const cellsOf = ({ header, rows }) => [header, ...rows.map(({ cells }) => cells)];
const clean = 'id,name\n000123,"Tést, Alpha"\n7,Beta\n';
const expected = [
  ["id", "name"],
  ["000123", "Tést, Alpha"],
  ["7", "Beta"],
];

test.each([
  ["nothing odd", clean],
  ["a BOM and CRLF", `\uFEFF${clean.replaceAll("\n", "\r\n")}`],
  ["lone CR", clean.replaceAll("\n", "\r")],
  ["Windows-1252", Buffer.from(clean, "latin1")],
  ["UTF-16 and tabs", Buffer.from("\uFEFFid\tname\r\n000123\tTést, Alpha\r\n7\tBeta", "utf16le")],
  ["semicolons", "id;name\n000123;Tést, Alpha\n7;Beta\n"],
  ["a sep= line", "sep=;\nid;name\n000123;Tést, Alpha\n7;Beta\n"],
  ["empty rows", `\n,\n${clean.replace("\n7", "\n , \n\n7")},\n`],
  ["spaces around cells", 'id , name\n000123 , "Tést, Alpha" \n7, Beta \n'],
  ["a Markdown fence", `\`\`\`csv\n${clean}\`\`\`\n`],
  ["a title", `Made-up class\n\n${clean}`],
  ["a title padded by a spreadsheet", `Made-up class,\n,\n${clean}`],
])("a table with %s reads like a clean one", (_, saved) => {
  expect(cellsOf(read(saved))).toEqual(expected);
  expect(cellsOf(read(saved, {}))).toEqual(expected);
});

test("the caller's header is found under a title as wide as it", () => {
  const table = read(`Made-up class, autumn, group 1\n${clean}`);
  expect(cellsOf(table)).toEqual(expected);
  expect(table.above).toHaveLength(1);
});

test("a row knows its line, and a short row is filled out", () => {
  expect(read('sep=,\nid,note\n\n1,"two\nlines"\n2\n').rows).toEqual([
    { line: 4, cells: ["1", "two\nlines"] },
    { line: 6, cells: ["2", ""] },
  ]);
});

test.each([
  ["", /class.csv is empty/],
  ["a,b\n1,2\n", /no header row. It needs one with a column "id"/],
  ['id,name\n1,a\n2,"b\n3,c\n', /quotation mark on line 3/],
  ["PK\x03\x04", /Save it as CSV/],
])("%j is refused with its cause", (text, message) => {
  expect(() => read(text, { isHeader, name: "class.csv", expected: 'a column "id"' })).toThrow(message);
});

test("any cells come back as they were written, with any separator", () => {
  const cell = fc.string({ unit: fc.constantFrom(...'aé1 ,;|\t"\n') }).map((text) => `x${text}x`);
  const rows = fc.array(fc.tuple(cell, cell, cell), { maxLength: 6 });
  const property = fc.property(rows, fc.constantFrom(",", ";", "\t"), (body, delimiter) => {
    const table = [["id", "name", "note"], ...body];
    expect(cellsOf(read(stringify(table, { delimiter })))).toEqual(table);
  });
  fc.assert(property, { seed: 1, numRuns: 150 });
});
