import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { Header, type HeaderData } from "tar";
import yazl from "yazl";

export type Contents = Record<string, string | Uint8Array | { linkTo: string }>;

const linkMode = 0o120777;
const tarBlock = 512;

export function zipOf(contents: Contents): Promise<Buffer> {
  const zip = new yazl.ZipFile();
  for (const [path, content] of Object.entries(contents)) {
    const isLink = typeof content === "object" && "linkTo" in content;
    const bytes = Buffer.from(isLink ? content.linkTo : content);
    zip.addBuffer(bytes, path, { compress: bytes.length > 100, ...(isLink && { mode: linkMode }) });
  }
  zip.end();
  return buffer(zip.outputStream);
}

/** `bytes` with `to` in the place of `from`, for names that a well-behaved writer refuses. Both are read as Latin-1. */
export function patched(bytes: Buffer, from: string, to: string): Buffer {
  return Buffer.from(bytes.toString("latin1").replaceAll(from, to), "latin1");
}

export function tarOf(contents: Contents): Buffer {
  const blocks = Object.entries(contents).flatMap(([path, content]) => {
    const isLink = typeof content === "object" && "linkTo" in content;
    const bytes = Buffer.from(isLink ? "" : content);
    const kind: HeaderData = isLink ? { type: "SymbolicLink", linkpath: content.linkTo } : { type: "File" };
    const header = Buffer.alloc(tarBlock);
    new Header({ path, size: bytes.length, mode: 0o644, ...kind }).encode(header);
    return [header, bytes, Buffer.alloc((tarBlock - (bytes.length % tarBlock)) % tarBlock)];
  });
  return Buffer.concat([...blocks, Buffer.alloc(2 * tarBlock)]);
}

export function tarGzOf(contents: Contents): Buffer {
  return gzipSync(tarOf(contents));
}
