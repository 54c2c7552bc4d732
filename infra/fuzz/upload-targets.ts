import { readFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { findPicture, listPictures, readLmsDownload, readSubmission } from "@playmark/grader/intake";
import { packageFile, readLimits } from "@playmark/grader/package";
import { parseDownloadPath } from "../../grader/src/intake/lms/download-names.ts";
import { tarOf, zipOf } from "../../grader/src/intake/testing/archives.ts";
import { codeOf } from "../../grader/src/source/languages.ts";
import type { Target } from "./fuzz.ts";

const limits = readLimits();
const GAME = "import turtle\n# é\nturtle.done()\n";

export async function archives(): Promise<Target> {
  const contents = {
    "game/main.py": GAME,
    "game/art/car.gif": "GIF89a",
    "__MACOSX/game/._main.py": "x",
    [`game/${"long/".repeat(24)}a.py`]: GAME,
  };
  const zip = await zipOf(contents);
  const linked = { ...contents, "game/link": { linkTo: "main.py" } };
  return {
    samples: [
      zip,
      await zipOf({ "inner.zip": zip }),
      await zipOf(linked),
      tarOf(contents),
      tarOf(linked),
      gzipSync(tarOf(contents)),
      Buffer.from(`\ufeff${GAME}`, "utf16le"),
    ],
    async read(input) {
      // An edit inside a gzip stream only breaks its checksum, so half of the tars are packed after their edits.
      const packed = input.includes("ustar") && input.length % 2 === 1;
      const name = input[0] === 0xff ? "main.py" : "game.zip";
      const { files } = await readSubmission({ name, bytes: packed ? gzipSync(input) : input }, limits);
      if (files.some(({ path }) => path.startsWith("/") || path.split("/").includes("..")))
        throw new Error("A path escaped.");
      return true;
    },
  };
}

export function lmsNames(): Target {
  const downloads = [
    ["90001-7001 - Made Up - Oct 3, 2026 105 AM - game.py", "90002-7001 - Made Up- Oct 3, 2026 1159 PM/game.py"],
    ["madeup_9001_70001_game.py", "madeup_LATE_9002_70002_game-1.py", "anon_aB3xZ_70003_game.py"],
    ["Made Up_9001_assignsubmission_file/game.py", "Participant_9002_assignsubmission_file_game.py"],
  ];
  return {
    samples: downloads.map((names) => Buffer.from(names.join("\n"))),
    async read(input) {
      const paths = input.toString().split("\n");
      for (const path of paths) for (const lms of ["d2l", "canvas", "moodle"] as const) parseDownloadPath(lms, path);
      // The zip writer has its own idea of a valid name.
      const zipping = async () => zipOf(Object.fromEntries(paths.slice(0, 20).map((path) => [path, GAME])));
      const bytes = await zipping().catch(() => undefined);
      if (!bytes) return false;
      const { submissions } = await readLmsDownload({ name: "download.zip", bytes }, limits);
      for (const submission of submissions) await submission.read();
      return submissions.length > 0;
    },
  };
}

export function pictures(): Target {
  return {
    samples: ["sky.png", "birds.png", "bird.gif"].map((name) =>
      readFileSync(packageFile("fixtures/pictures/art", name)),
    ),
    // The same bytes serve as the path that a game gave.
    read: async (bytes) => findPicture(listPictures([{ path: "art/a.png", bytes }]), `${bytes}/a.png`) !== undefined,
  };
}

export function webPages(): Target {
  const page = '<!-- A made-up name -->\n<script src="a.js"></script>\n<script type="module">\ngo(1 < 2);\n</script>';
  return {
    samples: [Buffer.from(page)],
    read: async (input) => /\S/.test(codeOf("index.html", input.toString()) ?? ""),
  };
}
