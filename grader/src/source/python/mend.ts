const closers: Record<string, string> = { "(": ")", "[": "]", "{": "}" };
const blockHeading = /^\s*(def|class|if|elif|else|for|while|try|except|finally|with)\b/;
const piece = /\\.|"""|'''|./gsu;

/**
 * Closes the strings and brackets that a beginner left open, and adds missing colons, keeping every line where it was.
 * One open bracket otherwise makes the parser lose all the code after it.
 */
export function mendPython(text: string): string {
  const lines = text.split("\n");
  const nextIndents = indentsAfter(lines);
  let open: string[] = [];
  let quote = "";
  let statement = { indent: 0, needsColon: false };
  let continues = false;

  return lines
    .map((line, at) => {
      if (!continues) statement = { indent: line.search(/\S/), needsColon: blockHeading.test(line) };
      let code = "";
      for (const [one] of line.matchAll(piece)) {
        if (!quote && one === "#") break;
        code += one;
        if (quote) quote = one === quote ? "" : quote;
        else if (/^["']/.test(one)) quote = one;
        else if (closers[one]) open.push(closers[one]);
        else if (one === open.at(-1)) open.pop();
        else if (one === ":" && open.length === 0) statement.needsColon = false;
      }
      const comment = line.slice(code.length);
      const kept = code.trimEnd();
      const endsInColon = statement.needsColon && kept.endsWith(":");
      continues = quote.length > 1 || kept.endsWith("\\");
      if (!continues && open.length > 0 && !quote && !endsInColon) {
        continues = kept.endsWith(",") || (nextIndents[at] ?? 0) > statement.indent;
      }
      if (continues) return line;

      const ending = quote + open.reverse().join("") + (statement.needsColon ? ":" : "");
      [open, quote] = [[], ""];
      return ending ? `${endsInColon ? kept.slice(0, -1) : kept}${ending} ${comment}` : line;
    })
    .join("\n");
}

/** For each line, the indent of the next line of code. One that starts by closing a bracket counts as far indented. */
function indentsAfter(lines: string[]): number[] {
  let next = 0;
  const indents = lines.toReversed().map((line) => {
    const after = next;
    if (/^\s*[^\s#]/.test(line)) next = /^\s*[)\]}]/.test(line) ? Number.POSITIVE_INFINITY : line.search(/\S/);
    return after;
  });
  return indents.reverse();
}
