import type { Command } from "commander";
import { EXIT_CODE } from "../exit-code.ts";

export function addDoctorCommand(program: Command): void {
  program
    .command("doctor")
    .description("try the sandboxes, the runtimes and Redis, and name the fix for each gap")
    .action(async () => {
      const { examine } = await import("../doctor/examine.ts");
      const diagnoses = await examine();
      const width = Math.max(...diagnoses.map(({ subject }) => subject.length));
      for (const { state, subject, detail } of diagnoses) {
        console.log(`${state.padEnd(7)}  ${subject.padEnd(width)}  ${detail.replaceAll("\n", " ")}`);
      }
      if (diagnoses.some(({ state }) => state === "missing")) process.exitCode = EXIT_CODE.failure;
    });
}
