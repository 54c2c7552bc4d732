import { isUtf8 } from "node:buffer";

/**
 * Text as people save it, with no BOM and with LF line ends: UTF-8, UTF-16 with or without a BOM, and otherwise
 * `legacyEncoding`, or Windows-1252 where that is none that the Encoding Standard knows.
 */
export function decodeText(bytes: Uint8Array, legacyEncoding?: string): string {
  const decoder = decoderFor(unicodeEncodingOf(bytes) ?? legacyEncoding);
  // Without `stream`, some releases of Node read Windows-1252 as Latin-1, which has no curly quotes or euro sign.
  const text = decoder.decode(bytes, { stream: true }) + decoder.decode();
  return text.replace(/^\uFEFF+/, "").replace(/\r\r\n|\r\n?/g, "\n");
}

function unicodeEncodingOf(bytes: Uint8Array): string | undefined {
  const [first, second, third] = bytes;
  if (first === 0xff && second === 0xfe) return "utf-16le";
  if (first === 0xfe && second === 0xff) return "utf-16be";
  // In UTF-16, every other byte of Latin text is zero.
  const head = bytes.subarray(0, 2000);
  const zerosAt = (parity: number) => head.filter((byte, at) => byte === 0 && at % 2 === parity).length;
  const [even, odd] = [zerosAt(0), zerosAt(1)];
  if (Math.abs(odd - even) > head.length / 8) return odd > even ? "utf-16le" : "utf-16be";
  return (first === 0xef && second === 0xbb && third === 0xbf) || isUtf8(bytes) ? "utf-8" : undefined;
}

function decoderFor(encoding = "windows-1252"): InstanceType<typeof TextDecoder> {
  try {
    return new TextDecoder(encoding);
  } catch {
    return new TextDecoder("windows-1252");
  }
}

// PEP 263: a comment on the first line, or on the second after a comment or a blank line.
const codingLine = /^((?:[ \t\f]*(?:#[^\r\n]*)?(?:\r\n?|\n))??[ \t\f]*#[^\r\n]*?coding[:=][ \t]*)([-\w.]+)/;
const standardLabels: Record<string, string> = {
  cp932: "shift_jis",
  cp936: "gbk",
  cp949: "euc-kr",
  cp950: "big5",
  "mac-roman": "macintosh",
};

/** Python source. Its coding line is honoured, and then made to say UTF-8, which is what the text is saved as next. */
export function decodePython(bytes: Uint8Array): string {
  const declared = codingLine.exec(Buffer.from(bytes.subarray(0, 1000)).toString("latin1"))?.[2];
  const label = declared?.toLowerCase().replaceAll("_", "-") ?? "utf";
  // A file that says UTF-8 and isn't was saved by an editor that never read the line.
  const text = decodeText(bytes, label.startsWith("utf") ? undefined : (standardLabels[label] ?? label));
  return text.replace(codingLine, (line, start: string, name: string) =>
    /^utf-8$/i.test(name) ? line : `${start}utf-8`,
  );
}
