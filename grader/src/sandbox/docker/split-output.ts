import { PassThrough, type Readable, Writable } from "node:stream";

const HEADER_BYTES = 8;
const STDERR = 2;

/**
 * Splits an attached stream, whose frames each begin with the stream's number and a length. Unlike dockerode's own
 * splitter it waits for a slow reader, so endless output can't pile up in the worker.
 */
export function splitOutput(connection: Readable): { stdout: Readable; stderr: Readable; done: Promise<void> } {
  const stdout = new PassThrough();
  const stderr = new PassThrough();
  let header = Buffer.alloc(0);
  let target = stdout;
  let bytesLeft = 0;

  function take(chunk: Buffer, next: () => void): void {
    let rest = chunk;
    while (rest.length > 0) {
      const piece = rest.subarray(0, bytesLeft || HEADER_BYTES - header.length);
      rest = rest.subarray(piece.length);
      if (bytesLeft > 0) {
        bytesLeft -= piece.length;
        if (target.destroyed || target.write(piece)) continue;
        target.once("drain", () => take(rest, next));
        return;
      }
      header = Buffer.concat([header, piece]);
      if (header.length < HEADER_BYTES) continue;
      target = header[0] === STDERR ? stderr : stdout;
      bytesLeft = header.readUInt32BE(4);
      header = Buffer.alloc(0);
    }
    next();
  }

  const splitter = connection.pipe(new Writable({ write: (chunk, _encoding, next) => take(chunk, next) }));
  const done = new Promise<void>((resolve) => {
    splitter.once("finish", resolve);
    connection.on("error", () => resolve());
    connection.once("close", () => connection.readableEnded || resolve());
  }).then(() => {
    splitter.destroy();
    for (const output of [stdout, stderr]) output.removeAllListeners("drain").end();
  });
  return { stdout, stderr, done };
}
