import type { Command } from "commander";

export function addFingerprintCommand(rubric: Command): void {
  rubric
    .command("fingerprint")
    .description("Print the fingerprints of starter code and guides, for a rubric's starterFingerprints")
    .argument(
      "<paths...>",
      "each version of the starter (a file, folder or archive), guides, and earlier fingerprints (.json)",
    )
    .action(async (paths: string[]) => {
      const { fingerprintStarters } = await import("@playmark/grader/source");
      const { readLimits } = await import("@playmark/grader/package");
      process.stdout.write(await fingerprintStarters(paths, readLimits(process.env)));
    });
}
