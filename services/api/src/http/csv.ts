import { stringify } from "csv-stringify/sync";
import type { FastifyReply } from "fastify";
import { sendDownload } from "./download.ts";

/** Sends rows as a CSV file that a spreadsheet reads as UTF-8, and in which no text is taken for a formula. */
export function sendCsv(
  reply: FastifyReply,
  name: string,
  rows: (string | number | null | undefined)[][],
): FastifyReply {
  const text = stringify(rows, { bom: true, escape_formulas: true, record_delimiter: "windows" });
  return sendDownload(reply, name, text, "text/csv; charset=utf-8");
}
