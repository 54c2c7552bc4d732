import type { RubricFile } from "@playmark/grader/rubric";
import { z } from "zod";

const packedSchema = z.array(z.object({ path: z.string(), base64: z.string() }));

/** A rubric's files as one, byte for byte, so that it loads to the same version wherever it is unpacked. */
export function packRubric(files: RubricFile[]): Buffer {
  const packed = files.map(({ path, bytes }) => ({ path, base64: Buffer.from(bytes).toString("base64") }));
  return Buffer.from(JSON.stringify(packed));
}

export function unpackRubric(bytes: Uint8Array): RubricFile[] {
  const packed = packedSchema.parse(JSON.parse(new TextDecoder().decode(bytes)));
  return packed.map(({ path, base64 }) => ({ path, bytes: Buffer.from(base64, "base64") }));
}
