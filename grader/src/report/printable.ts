// Control characters drive a terminal and are illegal in XML, as are lone surrogates and the two last code points.
// Direction overrides make text read as other than it is.
const UNPRINTABLE = /(?![\n\t])[\p{Cc}\p{Cs}\u2028\u2029\u202a-\u202e\u2066-\u2069\ufffe\uffff]/gu;

/** Text from a submission, with each character that would act instead of show spelled out: `\u001b`. */
export function printable(text: string): string {
  return text
    .replaceAll("\r\n", "\n")
    .replace(UNPRINTABLE, (character) => `\\u${character.charCodeAt(0).toString(16).padStart(4, "0")}`);
}

export function oneLine(text: string): string {
  return printable(text).replace(/[\n\t]+/g, " ");
}
