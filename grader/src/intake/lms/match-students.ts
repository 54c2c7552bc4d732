/** What is known of a student, on either side of a match. */
export interface Identity {
  /** Canvas's user id or Moodle's participant id. D2L's internal id appears in no gradebook, and is passed over. */
  id?: string;
  /** Student numbers, user names and e-mail addresses. */
  aliases?: string[];
  name?: string;
}

export interface Matching<Wanted, Known> {
  matched: Map<Known, Wanted>;
  unmatched: Wanted[];
  /** Those who fit several, the same one as somebody else, or one with their name and other ids. None of them is matched. */
  ambiguous: Wanted[];
}

function wordsOf(name = ""): string[] {
  return (
    name
      .normalize("NFKD")
      .replace(/[\p{M}'’]/gu, "")
      .toLowerCase()
      .match(/[\p{L}\p{N}]+/gu) ?? []
  );
}

/** The order of a name's words varies: "Alpha, Test" is "Test Alpha". */
function nameKey(name: string | undefined): string {
  return wordsOf(name).sort().join(" ");
}

/** A spreadsheet drops an id's leading zeros, and D2L writes "#" before it to keep them. */
export function aliasKey(alias: string): string {
  return alias
    .replace(/^#/, "")
    .replace(/^0+(?=\d+$)/, "")
    .toLowerCase();
}

/** Of two with no alias in common: whether each has a student number, or each an e-mail address. */
function contradict(one: Identity, other: Identity): boolean {
  const has = ({ aliases = [] }: Identity, kind: RegExp) => aliases.some((alias) => kind.test(alias));
  return [/^#?\d+$/, /@/].some((kind) => has(one, kind) && has(other, kind));
}

function index<T>(items: T[], keysOf: (item: T) => (string | undefined)[]): (key: string | undefined) => T[] {
  const found = new Map<string | undefined, T[]>();
  for (const item of items) {
    for (const key of new Set(keysOf(item))) if (key) found.set(key, [...(found.get(key) ?? []), item]);
  }
  return (key) => found.get(key) ?? [];
}

/** Matches by id, else by alias, else by name. It never guesses: a grade must not land on another student. */
export function matchStudents<Wanted extends Identity, Known extends Identity>(
  wanted: Wanted[],
  known: Known[],
): Matching<Wanted, Known> {
  const byId = index(known, ({ id }) => [id]);
  const byAlias = index(known, ({ aliases = [] }) => aliases.map(aliasKey));
  // Canvas runs the sortable name together: "alphatest".
  const byName = index(known, ({ name }) => [nameKey(name), wordsOf(name).join("")]);
  const hasIds = known.some(({ id }) => id);

  const candidates = ({ id, aliases = [], name = "" }: Wanted): Known[] => {
    if (id && hasIds) return byId(id);
    const aliased = [...new Set(aliases.flatMap((alias) => byAlias(aliasKey(alias))))];
    if (aliased.length > 0) return aliased;
    // Some D2L sites put the user name or the student number before the name.
    const [, first = "", rest] = /^(\S+) (.*)$/s.exec(name) ?? [];
    const prefixed = byAlias(aliasKey(first)).filter((each) =>
      nameKey(each.name) ? nameKey(each.name) === nameKey(rest) : /\d/.test(first),
    );
    return prefixed.length > 0 ? prefixed : byName(nameKey(name));
  };

  const isNamesake = (one: Wanted, other: Known): boolean =>
    !(one.id && hasIds) &&
    !one.aliases?.some((alias) => byAlias(aliasKey(alias)).includes(other)) &&
    contradict(one, other);

  const fits = wanted.map((each) => ({ each, found: candidates(each) }));
  const claims = new Map<Known, number>();
  for (const one of fits.flatMap(({ found }) => found)) claims.set(one, (claims.get(one) ?? 0) + 1);
  const matching: Matching<Wanted, Known> = { matched: new Map(), unmatched: [], ambiguous: [] };
  for (const { each, found } of fits) {
    if (!found[0]) matching.unmatched.push(each);
    else if (found.length > 1 || claims.get(found[0]) !== 1 || isNamesake(each, found[0]))
      matching.ambiguous.push(each);
    else matching.matched.set(found[0], each);
  }
  return matching;
}

/** Whether two names can be one person's. One that is missing contradicts nothing. */
export function namesAgree(a: string | undefined, b: string | undefined): boolean {
  const [first, second] = [wordsOf(a), wordsOf(b)];
  return first.every((word) => second.includes(word)) || second.every((word) => first.includes(word));
}
