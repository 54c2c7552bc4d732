export type Random = () => number;

const below = (random: Random, limit: number): number => Math.floor(random() * limit);
export const pick = <T>(random: Random, choices: readonly T[]): T => choices[below(random, choices.length)] as T;

/** Values that parsers trip on, in text and in binary headers. */
const AWKWARD = [
  ...["0", "-1", "1e999", "4294967296", "0.001", "null", "true", '""', "[]", "{}", "__proto__", "constructor"],
  ...[
    "../",
    "/",
    "\\",
    " - ",
    "_",
    ": ",
    "\n",
    "\r",
    "\t",
    "&a ",
    "*a",
    "<<: ",
    "!!binary ",
    "- ",
    "\ufeff",
    "\ud800",
    "é",
    "💥",
  ],
].map((text) => Buffer.from(text));
const AWKWARD_BYTES = [[0], [0xff, 0xff], [0xff, 0xff, 0xff, 0xff], [0, 0, 0, 0], [0xff, 0xff, 0xff, 0x7f], [0x80]].map(
  (bytes) => Buffer.from(bytes),
);

function mutateOnce(random: Random, bytes: Buffer, samples: Buffer[]): Buffer {
  const at = below(random, bytes.length + 1);
  const length = 1 + below(random, 2 ** below(random, 7));
  const splice = (cut: number, put: Buffer): Buffer =>
    Buffer.concat([bytes.subarray(0, at), put, bytes.subarray(at + cut)]);
  const overwrite = (put: Buffer): Buffer => splice(put.length, put);
  const piece = (from: Buffer): Buffer => from.subarray(below(random, from.length)).subarray(0, length);
  const word = /[\w.-]+/.exec(bytes.toString("latin1", at, at + 80));
  const edits = [
    () => overwrite(Buffer.from([(bytes[at] ?? 0) ^ (1 << below(random, 8))])),
    () => overwrite(pick(random, AWKWARD_BYTES)),
    () => splice(0, pick(random, AWKWARD)),
    () => splice(length, Buffer.alloc(0)),
    () => splice(0, piece(pick(random, samples))),
    () => splice(0, Buffer.concat(Array(2 ** below(random, 10)).fill(bytes.subarray(at, at + length)))),
    () => (random() < 0.2 ? bytes.subarray(0, at) : bytes),
    // Swapping a whole word keeps most texts well formed, and so reaches past the syntax.
    ...Array(3).fill(() => {
      if (!word) return bytes;
      const from = at + word.index;
      return Buffer.concat([
        bytes.subarray(0, from),
        pick(random, AWKWARD.slice(0, 12)),
        bytes.subarray(from + word[0].length),
      ]);
    }),
  ];
  return pick(random, edits)();
}

/** One of the samples, with a few random edits. */
export function mutate(random: Random, samples: Buffer[]): Buffer {
  let bytes = pick(random, samples);
  for (let edits = 1 + below(random, 2 ** below(random, 4)); edits > 0; edits--)
    bytes = mutateOnce(random, bytes, samples);
  return bytes;
}
