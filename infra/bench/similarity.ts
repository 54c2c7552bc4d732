// Ranks made-up classes of 75 and 300, each with one disguised copy. The time should grow with the students, not the pairs.
import { rankSimilar } from "@playmark/grader/source";
import { madeUpFile, madeUpFunctions } from "@playmark/grader/source/testing";

const FUNCTIONS_EACH = 25;

async function cpuSecondsToRank(language: "python" | "java", students: number): Promise<number> {
  const work = (id: string, functions: string[]) => ({ id, files: [madeUpFile(language, functions)] });
  const own = (seed: number) => madeUpFunctions(language, seed, FUNCTIONS_EACH);
  const honest = Array.from({ length: students - 1 }, (_, seed) => work(`s${seed}`, own(seed)));
  const copy = work(
    "copy",
    own(7)
      .map((code) => code.replaceAll("hero", "player"))
      .reverse(),
  );

  const before = process.cpuUsage();
  const [first] = await rankSimilar([...honest, copy]);
  const { user, system } = process.cpuUsage(before);
  if (first?.left !== "s7" || first.right !== "copy") throw new Error("The copy did not rank first.");
  return (user + system) / 1e6;
}

for (const language of ["python", "java"] as const) {
  await cpuSecondsToRank(language, 20);
  const [small, large] = [await cpuSecondsToRank(language, 75), await cpuSecondsToRank(language, 300)];
  console.log(
    `${language}: 300 students in ${large.toFixed(1)} CPU s, ${(large / small).toFixed(1)} times what 75 take`,
  );
}
console.log(`peak memory: ${(process.resourceUsage().maxRSS / 1024).toFixed(0)} MB`);
