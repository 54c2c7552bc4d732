import { Readable } from "node:stream";
import { buffer } from "node:stream/consumers";
import fc from "fast-check";
import { expect, test } from "vitest";
import { splitOutput } from "./split-output.ts";

test("frames come out whole and apart, wherever the connection cuts them", async () => {
  const frames = fc.array(fc.record({ stream: fc.constantFrom(1, 2), bytes: fc.uint8Array({ maxLength: 200 }) }));
  const property = fc.asyncProperty(frames, fc.integer({ min: 1, max: 40 }), async (sent, chunkBytes) => {
    const wire = Buffer.concat(
      sent.flatMap(({ stream, bytes }) => [Buffer.of(stream, 0, 0, 0, 0, 0, 0, bytes.length), bytes]),
    );
    const chunks = Array.from({ length: Math.ceil(wire.length / chunkBytes) }, (_, index) =>
      wire.subarray(index * chunkBytes, (index + 1) * chunkBytes),
    );
    const { stdout, stderr } = splitOutput(Readable.from(chunks));
    const sentTo = (number) => Buffer.concat(sent.filter(({ stream }) => stream === number).map(({ bytes }) => bytes));
    expect(await Promise.all([buffer(stdout), buffer(stderr)])).toEqual([sentTo(1), sentTo(2)]);
  });
  await fc.assert(property, { seed: 1 });
});
