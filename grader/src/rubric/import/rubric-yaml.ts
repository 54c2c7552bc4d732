import { Document, isMap, isSeq, visit } from "yaml";
import { idFrom } from "../form/values.ts";
import { type Heading, type Item, sumOf } from "./draft.ts";

type Kind = "points" | "milestone" | "bonus";

function kindOf({ points, bonus, group }: Item): Kind {
  if (points === undefined) return "milestone";
  return bonus || group?.bonus ? "bonus" : "points";
}

/** Gives ids that differ from all before. */
function idMaker(fallback: string): (wanted: string) => string {
  const taken = new Set<string>();
  return (wanted) => {
    const base = idFrom(wanted.replace(/^\d+[.)] /, "")) || fallback;
    let id = base;
    for (let count = 2; taken.has(id); count++) id = `${base}-${count}`;
    taken.add(id);
    return id;
  };
}

/** A rubric of manual criteria. A scored item outside any group is a category of its own. */
export function rubricYaml(title: string, items: Item[], comments: string[]): string {
  const groups: { heading?: Heading; kind: Kind; members: Item[] }[] = [];
  for (const item of items) {
    const [heading, kind] = [item.group, kindOf(item)];
    const isAlone = !heading && kind === "points";
    const group = isAlone ? undefined : groups.find((one) => one.heading === heading && one.kind === kind);
    if (group) group.members.push(item);
    else groups.push({ heading, kind, members: [item] });
  }

  const [categoryId, criterionId] = [idMaker("category"), idMaker("criterion")];
  const criterionOf = (item: Item, id = criterionId(item.id ?? item.title)) => ({
    id,
    title: item.title,
    description: item.description || undefined,
    points: item.points,
    manual: true,
    levels:
      item.levels.length === 0
        ? undefined
        : item.levels.map(({ when, points, descriptor }) => ({
            ...(when ? { when } : { points }),
            descriptor: descriptor || undefined,
          })),
  });
  const categories = groups.map(({ heading, kind, members }) => {
    const [only] = members;
    if (only && members.length === 1 && kind === "points" && (heading?.title ?? only.title) === only.title) {
      const criterion = criterionOf(only);
      const id = categoryId(criterion.id);
      return id === criterion.id ? criterion : { id, title: only.title, criteria: [criterion] };
    }
    const isOwnHeading =
      heading && (kind !== "bonus" || heading.bonus || items.every((item) => item.group !== heading || item.bonus));
    const name = isOwnHeading ? heading.title : kind === "bonus" ? "Bonus" : title;
    const cap = kind === "bonus" && isOwnHeading ? heading.points : undefined;
    return {
      id: categoryId(name),
      title: name,
      kind: kind === "points" ? undefined : kind,
      points: kind === "milestone" ? undefined : (cap ?? sumOf(members)),
      criteria: members.map((item) => criterionOf(item)),
    };
  });

  const points = sumOf(items.filter((item) => kindOf(item) === "points")) || undefined;
  const document = new Document(
    { id: idFrom(title) || "rubric", title, points, categories },
    { aliasDuplicateObjects: false },
  );
  document.commentBefore = comments.map((comment) => ` ${comment}`).join("\n");
  visit(document, {
    Pair(_, { key, value }) {
      if (String(key) !== "levels" || !isSeq(value)) return;
      for (const level of value.items) if (isMap(level)) level.flow = true;
    },
  });
  return document.toString({ lineWidth: 0 });
}
