import { readFileSync } from "node:fs";
import { type Schema, suggestAt } from "@playmark/grader/editing/completion";
import { packageFile } from "@playmark/grader/package";
import { builtInRubricIds, loadRubric, rubricJsonSchema } from "@playmark/grader/rubric";
import { parse } from "yaml";
import { parseEffects, parseEvents } from "../../grader/src/rubric/rules/parse-phrases.ts";
import { phrasesOf, ruleSchema } from "../../grader/src/rubric/rules/rule.ts";
import { writePhrase } from "../../grader/src/rubric/rules/slots.ts";
import type { Target } from "./fuzz.ts";

export async function rubrics(): Promise<Target> {
  const ids = builtInRubricIds();
  const others = (await Promise.all(ids.map((id) => loadRubric(id)))).flatMap(({ files }) =>
    files.filter(({ path }) => path !== "rubric.yaml"),
  );
  const documents = ids.map((id) => readFileSync(packageFile("rubrics", id, "rubric.yaml")));
  return {
    samples: documents.flatMap((bytes) => [bytes, Buffer.from(JSON.stringify(parse(bytes.toString())))]),
    read: async (bytes) =>
      Boolean(
        await loadRubric({ files: [{ path: "rubric.yaml", bytes }, ...(bytes.includes("scripts") ? others : [])] }),
      ),
  };
}

export function rulePhrases(): Target {
  const rules = [
    "press space/Up or click anywhere\nshot appears and shot moves up by 20",
    'ball reaches bottom 3 times or lives is 0\ngame says "game over" or brick vanishes sooner or later',
    "click cells 1 4 2 or 3 in a row\ncell 5 changes and score rises by 10",
  ];
  return {
    samples: rules.map((rule) => Buffer.from(rule)),
    async read(input) {
      const [event, ...effects] = input.toString().split("\n");
      const parsed = ruleSchema.safeParse({ if: event, never: effects });
      for (const { key, phrase } of parsed.data ? phrasesOf(parsed.data) : []) {
        const text = writePhrase(phrase);
        const [again] = key === "if" ? parseEvents(text) : parseEffects(text).flat();
        if (again?.form !== phrase.form) throw new Error(`${text} isn't read back as it was written.`);
      }
      return parsed.success;
    },
  };
}

/** The rubric editor's completion, in the middle of a text. It takes one for which it has a suggestion. */
export function completions(): Target {
  const schema = rubricJsonSchema() as Schema;
  const start = "actors: { hero: { controlled: true } }\ncategories:\n  - id: a\n    checks:\n      - ";
  const texts = [`${start}rule: { if: hero @, then: [game ends] }\n`, `${start}no@\n    points: 1\n`];
  return {
    samples: texts.map((text) => Buffer.from(text)),
    async read(input) {
      const [before = "", ...after] = input.toString().split("@");
      const names = { actors: ["hero"], numbers: [] };
      const { from, suggestions } = suggestAt(before + after.join(""), before.length, schema, names);
      if (from < 0 || from > before.length) throw new Error("A suggestion would replace text after the cursor.");
      return suggestions.length > 0;
    },
  };
}
