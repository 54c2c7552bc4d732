/** The lower-cased words of prose. Chinese and Japanese have no spaces, so two characters count as a word. */
export function wordsOf(text: string): string[] {
  return text.toLowerCase().match(/[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}]{1,2}|[\p{L}\p{M}\p{N}]+/gu) ?? [];
}

/** The lower-cased words of a name in any style: `maxSpeed`, `MAX_SPEED`. */
export function wordsOfName(name: string): string[] {
  return wordsOf(name.replace(/(?<=[\p{Ll}\d])(?=\p{Lu})/gu, " "));
}
