import { oneLine } from "./printable.ts";
import type { FaultResult, RubricTest } from "./report.ts";
import { counted, placeText } from "./standing.ts";

export function faultsThat(test: RubricTest, outcome: FaultResult["outcome"]): FaultResult[] {
  return test.faults.filter((fault) => fault.outcome === outcome);
}

export function referenceHolds({ seeds }: RubricTest): boolean {
  return seeds.every(({ lost }) => lost.length === 0);
}

export function referenceLines(test: RubricTest): string[] {
  const { seeds } = test;
  const short = seeds.filter(({ lost }) => lost.length > 0);
  const flagged = [...new Set(seeds.flatMap(({ review }) => review))];
  return [
    `The reference earned full marks on ${seeds.length - short.length} of ${counted(seeds.length, "seed")}.`,
    ...short
      .slice(0, 3)
      .flatMap(({ seed, lost }) =>
        lost.map(({ criterion, message }) => `Seed ${seed}, ${criterion || "not graded"}: ${message}`),
      ),
    ...(flagged.length > 0 ? [`It asked for review in ${flagged.join(", ")}.`] : []),
  ];
}

export function faultsLine(test: RubricTest): string {
  const parts: [FaultResult["outcome"], string][] = [
    ["caught", "lost points"],
    ["flagged", "asked for review"],
    ["missed", "changed the play and kept full marks"],
    ["cosmetic", "changed only the looks"],
    ["harmless", "changed nothing that play showed"],
    ["invalid", "did not compile"],
  ];
  const counts = parts.flatMap(([outcome, words]) => {
    const { length } = faultsThat(test, outcome);
    return length > 0 || outcome === "missed" ? [`${length} ${words}`] : [];
  });
  return `Planted ${test.faults.length} of ${counted(test.possible, "possible fault")}: ${counts.join(", ")}.`;
}

/** The result of a rubric's test, for a terminal. */
export function formatRubricTest(test: RubricTest): string {
  const list = (title: string, faults: FaultResult[]): string[] =>
    faults.length === 0
      ? []
      : [
          "",
          title,
          ...faults.flatMap(({ source, edit, difference }) => [
            `  ${oneLine(`${placeText(source)}: ${edit}`)}`,
            `    ${oneLine(difference ?? "")}`,
          ]),
        ];
  return [
    ...referenceLines(test).map((line) => oneLine(line)),
    faultsLine(test),
    ...list(
      "These change the play and still get full marks. Add a check for each that your task rules out:",
      faultsThat(test, "missed"),
    ),
    ...list("These change only the looks:", faultsThat(test, "cosmetic")),
    "",
  ].join("\n");
}
