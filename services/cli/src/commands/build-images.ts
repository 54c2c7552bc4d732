import type { Command } from "commander";

export function addBuildImagesCommand(program: Command): void {
  program
    .command("build-images")
    .description("build the runtimes' Docker images and print their names")
    .argument("[runtime...]", "which runtimes (default: all)")
    .option("--base <image>", "the Debian or Ubuntu image to build on (default: each runtime's own)")
    .action(async (named: string[], { base }: { base?: string }) => {
      const { PlaymarkError } = await import("@playmark/grader/package");
      const { runtimes } = await import("@playmark/grader/runtimes");
      const { buildImage } = await import("@playmark/grader/sandbox");
      const known = runtimes.map(({ id }) => id);
      const unknown = named.find((id) => !known.includes(id));
      if (unknown !== undefined) {
        const message = `There is no runtime "${unknown}". Choose from: ${known.join(", ")}.`;
        throw new PlaymarkError("usage", "unknown-runtime", message);
      }
      for (const id of named.length > 0 ? named : known) {
        console.log(await buildImage(id, { base, onOutput: (text) => process.stderr.write(text) }));
      }
    });
}
