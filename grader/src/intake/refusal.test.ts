import { gzipSync } from "node:zlib";
import fc from "fast-check";
import { expect, test } from "vitest";
import { PlaymarkError, readLimits } from "../package/index.ts";
import { readArchive, readSubmission } from "./index.ts";
import { patched, tarGzOf, tarOf, zipOf } from "./testing/archives.ts";

const game = "import turtle\nturtle.forward(30)\n".repeat(10);
const limits = { ...readLimits(), uploadMb: 1, unpackedMb: 2, files: 10, folderDepth: 3, sourceFileMb: 0.1 };
const zip = await zipOf({ "Game.py": game });
const mb = (count) => Buffer.alloc(count * 1024 * 1024);
const latin1 = (text) => Buffer.from(text, "latin1");
const many = (count) => Object.fromEntries(Array.from({ length: count }, (_, at) => [`${at}.py`, "x"]));

/** `bytes` with a field of its first entry in the central directory changed. */
function withField(bytes, offset, write) {
  const copy = Buffer.from(bytes);
  write(copy, copy.indexOf("PK\x01\x02") + offset);
  return copy;
}

async function nested(depth) {
  return depth === 0 ? zip : zipOf({ "inner.zip": await nested(depth - 1) });
}

test.each([
  [
    "a zip path that climbs out",
    "a.zip",
    patched(await zipOf({ "QQ/a.py": game }), "QQ/", "../"),
    "path-escapes",
    /"..\/a.py" leads out/,
  ],
  ["an absolute tar path", "a.tgz", tarGzOf({ "/games/a.py": game }), "path-escapes", /leads out/],
  ["a drive letter", "a.zip", patched(await zipOf({ "QQ/a.py": game }), "QQ/", "C:\\"), "path-escapes", /leads out/],
  ["a link in a zip", "a.zip", await zipOf({ "a.py": { linkTo: "b.py" } }), "link", /"a.py" is a link/],
  ["a link in a tar", "a.tgz", tarGzOf({ "a.py": { linkTo: "b.py" } }), "link", /"a.py" is a link/],
  ["a name with a control character", "a.tgz", tarGzOf({ "a\x1b[2J.py": game }), "bad-path", /"a\?\[2J.py"/],
  ["a file and a folder of one name", "a.tgz", tarGzOf({ a: "x", "a/b.py": game }), "duplicate-path", /named "a"/],
  [
    "a password",
    "a.zip",
    withField(zip, 8, (bytes, at) => bytes.writeUInt16LE(1, at)),
    "archive-encrypted",
    /password/,
  ],
  [
    "an unusual compression method",
    "a.zip",
    withField(zip, 10, (bytes, at) => bytes.writeUInt16LE(14, at)),
    "archive-unsupported",
    /Deflate/,
  ],
  [
    "a wrong checksum",
    "a.zip",
    withField(zip, 16, (bytes, at) => bytes.writeUInt32LE(1, at)),
    "archive-damaged",
    /damaged/,
  ],
  ["a cut-off zip", "a.zip", zip.subarray(0, 90), "archive-damaged", /cut off/],
  ["a cut-off tar.gz", "a.tgz", tarGzOf({ "a.py": game }).subarray(0, 90), "archive-damaged", /cut off/],
  ["a tar cut off between files", "a.tar", tarOf(many(2)).subarray(0, 1024), "archive-damaged", /cut off/],
  ["a web page saved as a zip", "a.zip", "<html>Sign in</html>", "archive-damaged", /damaged/],
  ["a gzip of no tar", "a.py.gz", gzipSync(game), "archive-unsupported", /no tar/],
  ["a zip bomb", "a.zip", await zipOf({ "a.dat": mb(3) }), "unpacks-too-large", /2 MB \(PLAYMARK_LIMIT_UNPACKED_MB\)/],
  [
    "a bomb that lies about its size",
    "a.zip",
    withField(await zipOf({ "a.dat": mb(3) }), 24, (bytes, at) => bytes.writeUInt32LE(9, at)),
    "archive-damaged",
    /damaged/,
  ],
  ["a bomb hidden in clutter", "a.tgz", tarGzOf({ ".git/a": mb(11) }), "unpacks-too-large", /UNPACKED_MB/],
  [
    "a bomb spread over inner zips",
    "a.zip",
    await zipOf({ "a.zip": await zipOf({ a: mb(1) }), "b.zip": await zipOf({ b: mb(1) }) }),
    "unpacks-too-large",
    /UNPACKED_MB/,
  ],
  ["zips within zips", "a.zip", await nested(4), "archive-nested", /too many other archives/],
  ["a large upload", "a.zip", mb(2), "upload-too-large", /1 MB \(PLAYMARK_LIMIT_UPLOAD_MB\)/],
  ["too many files", "a.zip", await zipOf(many(11)), "too-many-files", /10 \(PLAYMARK_LIMIT_FILES\)/],
  ["deep folders", "a.zip", await zipOf({ "a/b/c/d/e.py": game }), "folders-too-deep", /PLAYMARK_LIMIT_FOLDER_DEPTH/],
  ["a large source file", "a.py", game.repeat(400), "source-too-large", /PLAYMARK_LIMIT_SOURCE_FILE_MB/],
  ["an empty file", "a.py", "", "empty", /"a.py" is empty/],
  ["a file of blank lines", "a.py", "\uFEFF \r\n", "empty", /is empty/],
  ["an empty zip", "a.zip", await zipOf({}), "empty", /"a.zip" is empty/],
  ["a PDF", "a.pdf", "%PDF-1.7", "document", /is a PDF/],
  ["a PDF named like code", "a.py", "%PDF-1.7", "document", /is a PDF/],
  ["a zip of only a PDF", "a.zip", await zipOf({ "a.pdf": "%PDF-1.7" }), "document", /"a.pdf" is a PDF/],
  ["a Word file", "a.docx", await zipOf({ "[Content_Types].xml": "x", "word/document.xml": "x" }), "document", /Word/],
  ["an old Word file", "a.doc", latin1("\xd0\xcf\x11\xe0"), "document", /Word/],
  ["code saved as rich text", "a.py", "{\\rtf1\\ansi import turtle}", "document", /RTF/],
  ["a rar", "a.rar", latin1("Rar!\x1a\x07\x00"), "archive-unsupported", /rar format/],
  ["a 7z named zip", "a.zip", latin1("7z\xbc\xaf\x27\x1c"), "archive-unsupported", /7z format/],
  ["a picture named like code", "a.py", latin1("\x89PNG\r\n\x1a\n\0\0\0\rIHDR"), "not-text", /not a text file/],
  [
    "a jar without sources",
    "a.jar",
    await zipOf({ "META-INF/MANIFEST.MF": "x", "App.class": "x" }),
    "no-source",
    /only compiled/,
  ],
])("%s is refused with its cause", async (_, name, bytes, code, message) => {
  await expect(readSubmission({ name, bytes: Buffer.from(bytes) }, limits)).rejects.toMatchObject({
    owner: "submission",
    code,
    message: expect.stringMatching(message),
  });
});

test("a damaged archive is read with its code intact or refused, and never crashes", async () => {
  const archives = fc.constantFrom(zip, tarGzOf({ "Game.py": game }));
  const damage = fc.array(fc.tuple(fc.nat(), fc.integer({ min: 0, max: 255 })), { minLength: 1, maxLength: 3 });
  const property = fc.asyncProperty(archives, damage, async (archive, changes) => {
    const bytes = Buffer.from(archive);
    for (const [at, byte] of changes) bytes[4 + (at % (bytes.length - 4))] = byte;
    const outcome = await readSubmission({ name: "a.zip", bytes }, limits).catch((error) => error);
    if (outcome instanceof Error) expect(outcome).toBeInstanceOf(PlaymarkError);
    else expect(Buffer.from(outcome.files[0].bytes).toString()).toBe(game);
  });
  await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("an archive read for another purpose keeps its paths and inner archives, and has its own owner", async () => {
  const bytes = await zipOf({ "all/a (1).py": "", "all/b.zip": zip, "__MACOSX/._a": "x" });
  expect((await readArchive({ name: "a.zip", bytes }, limits)).map(({ path }) => path)).toEqual([
    "all/a (1).py",
    "all/b.zip",
  ]);
  await expect(readArchive({ name: "a.txt", bytes: Buffer.from("x") }, limits, "rubric")).rejects.toMatchObject({
    owner: "rubric",
    code: "not-an-archive",
  });
});
