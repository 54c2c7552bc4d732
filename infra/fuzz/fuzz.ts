import { PlaymarkError } from "@playmark/grader/package";
import { seededRandom } from "../../grader/src/probes/seeded-random.ts";
import { mutate } from "./mutate.ts";

/** A parser with well-formed inputs for it. It tells whether it took an input; it may also throw a refusal. */
export interface Target {
  samples: Buffer[];
  read(input: Buffer): Promise<boolean>;
}

const inputOf = ({ samples }: Target, number: number): Buffer =>
  mutate(seededRandom(Math.imul(number, 2654435761)), samples);

/** Feeds the target its input of that number. A crash is anything thrown that is no refusal for the user. */
export async function tryInput(target: Target, number: number): Promise<"taken" | "refused"> {
  try {
    return (await target.read(inputOf(target, number))) ? "taken" : "refused";
  } catch (error) {
    if (error instanceof PlaymarkError && error.owner !== "system") return "refused";
    throw new Error(`Input ${number} crashed the parser.`, { cause: error });
  }
}
