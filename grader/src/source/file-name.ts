import { type CheckResult, fail, pass, unsure } from "../scoring/check-result.ts";

/** Intake has already taken off ` (1)` and `.txt`. Safari and Canvas number a second copy as `Game-1.py`. */
const copyNumber = /[- ]\d{1,2}(?=\.\w+$)/;
/** Each LMS puts an id or a time somewhere in what it adds before a name. */
const lmsPrefix = /\d{3}.*[-_ ]$/;

export function checkFileName(path: string, expected: string): CheckResult {
  const name = path.replace(/^.*\//, "");
  const wanted = expected.replace(/^.*\//, "").toLowerCase();
  const prefixes = [name, name.replace(copyNumber, "")]
    .filter((reading) => reading.toLowerCase().endsWith(wanted))
    .map((reading) => reading.slice(0, -wanted.length));
  if (prefixes.some((prefix) => prefix === "" || lmsPrefix.test(prefix))) return pass(`The file is named ${expected}.`);
  if (prefixes.some((prefix) => /[-_ ]$/.test(prefix))) {
    return unsure(
      pass(`The file is named ${name}, which is taken as ${expected} with something added on its way here.`),
    );
  }
  return fail(`The file is named ${name}. It should be ${expected}.`, { expected, seen: name });
}
