import { readFile } from "node:fs/promises";
import { packageFile } from "@playmark/grader/package";

export interface DemoStudent {
  name: string;
  /** One of the sample solutions, and the changes that give it its faults. Without one, nothing is handed in. */
  solution?: string;
  edits?: [string | RegExp, string][];
  hoursLate?: number;
  demoPoints?: number;
}

export const GAME_FILE = "ChasingAlice.py";

/** The first is the one whose login is printed. */
export const DEMO_STUDENTS: DemoStudent[] = [
  {
    name: "Sample Alpha",
    solution: "input-loop",
    edits: [
      ["ALEX_STEP = 30", "ALEX_STEP = 20"],
      ["CATCH_DISTANCE = 30", "CATCH_DISTANCE = 50"],
    ],
  },
  { name: "Sample Bravo", solution: "classes", demoPoints: 4 },
  { name: "Sample Charlie", solution: "key-bindings", hoursLate: 3, demoPoints: 3 },
  {
    name: "Sample Delta",
    solution: "own-model",
    edits: [
      ["CATCH = 30", "CATCH = 15"],
      ["ALICE_TURN = 90", "ALICE_TURN = 45"],
    ],
  },
  { name: "Sample Echo", solution: "moved-origin", edits: [['"blue"', '"green"']], demoPoints: 4 },
  // A copy of Bravo's under other names, for the similarity page.
  {
    name: "Sample Foxtrot",
    solution: "classes",
    edits: [
      [/CATCH_RADIUS/g, "REACH"],
      ["REACH = 30", "REACH = 45"],
      [/alex/g, "hunter"],
    ],
  },
  { name: "Sample Golf" },
];

export async function gameOf(solution: string, edits: DemoStudent["edits"] = []): Promise<Buffer> {
  let code = await readFile(packageFile("fixtures/chasing-alice/solutions", solution, GAME_FILE), "utf8");
  for (const [from, to] of edits) {
    const edited = code.replace(from, to);
    if (edited === code) throw new Error(`The sample solution "${solution}" has no ${from} to change.`);
    code = edited;
  }
  return Buffer.from(code);
}
