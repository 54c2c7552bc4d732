import { expect, test } from "vitest";
import { callResultsSchema, callsSchema } from "./calls.ts";
import { application, withJava } from "./testing/play.ts";

const APP = application(`public void start(Stage stage) {}
  enum Kind { WALL, DOT }
  static int made;
  private final int[] last = null;
  private String name = "é";
  App() { made++; }
  private int count(Kind[][] grid, Path file, Color color) { return grid[1][0].ordinal() + file.getNameCount() + (int) color.getRed(); }
  int divide(int by) { return 12 / by; }
  void spin() { while (true) { try { divide(1); } catch (Throwable ignored) {} } }
  int recurse() { return recurse() + 1; }
  void exit() { try { System.exit(3); } catch (Throwable ignored) {} }
  void halt() { Runtime.getRuntime().halt(3); }
  void block() throws Exception { new java.util.concurrent.Semaphore(0).acquire(); }
  void hoard() { long[] all = new long[1 << 29]; }
  void ask() { new Scanner(System.in).nextLine(); }
  String luck() { return Math.random() + " " + new Random().nextInt(1000) + " " + System.nanoTime(); }`);

const handle = (number) => ({ handle: number });
const NEW = { do: "new", as: 0, name: "App", args: [] };
const call = (name, ...args) => [
  { do: "call", as: 1, on: handle(0), name, args },
  { do: "read", value: handle(1) },
];
const send = async (game, calls) => callResultsSchema.parse(await game.calls(callsSchema.parse(calls)));
const inProgram = (context, title, calls, keepFiles) =>
  context.play({ title, launch: false, keepFiles }, (game) => send(game, [NEW, ...calls]));

test("calls reach private members, fit their arguments, sweep, and start afresh in each playthrough", () =>
  withJava({ "game/App.java": APP, "data.txt": "given" }, async (context) => {
    const results = await inProgram(context, "members", [
      ...call("count", [["WALL"], ["DOT"]], "a/b", "red"),
      { do: "set", on: handle(0), name: "last", value: [4, 5] },
      { do: "read", value: handle(0), depth: 1 },
      {
        do: "sweep",
        columns: [2],
        rows: [[3], [4], [0], [6]],
        calls: [call("divide", handle(2))[0]],
        value: handle(1),
      },
      ...call("divide", 1),
    ]);
    const source = { file: "game/App.java", line: 8 };
    expect(results).toEqual([
      { value: 4 },
      { value: { class: "App", last: [4, 5], name: "é" } },
      {
        value: [4, 3],
        failure: { kind: "threw", member: "divide", message: "ArithmeticException: / by zero", source },
      },
    ]);

    const files = { do: "class", as: 0, name: "java.nio.file.Files" };
    const made = [{ do: "get", as: 1, on: handle(0), name: "made" }, call()[1]];
    const look = [...made, ...call("luck"), files, ...call("readString", "data.txt")];
    await inProgram(context, "write", [files, ...call("writeString", "data.txt", "saved")]);
    const [kept, clean, other] = [
      await inProgram(context, "a", look, true),
      await inProgram(context, "a", look),
      await inProgram(context, "b", look),
    ];
    expect(kept).toEqual([{ value: 1 }, clean[1], { value: "saved" }]);
    expect(clean[2]).toEqual({ value: "given" });
    expect(other[1]).not.toEqual(clean[1]);
  }));

test("a method that loops, blocks, overflows, exits or waits costs only its own call", () =>
  withJava(
    { "game/App.java": APP },
    (context) =>
      context.play({ title: "faults", launch: false }, async (game) => {
        await send(game, [NEW]);
        const faults = {
          spin: "stalled",
          block: "stalled",
          recurse: "threw",
          hoard: "threw",
          exit: "exited",
          halt: "exited",
          ask: "waiting",
          absent: "missing",
        };
        for (const [name, kind] of Object.entries(faults)) {
          const [{ failure }] = await send(game, call(name));
          expect(failure, name).toMatchObject({ kind, member: name });
          if (kind === "stalled") expect(failure.source.file).toBe("game/App.java");
          expect(await send(game, call("divide", 2)), name).toEqual([{ value: 6 }]);
        }
      }),
    { limits: { stallCpuSeconds: 0.6 } },
  ));

test("classes named like the driver's, in its packages, are ignored", () =>
  withJava(
    {
      "game/App.java": APP,
      "playmark/hooks/Hooks.java":
        "package playmark.hooks; public class Hooks { public static void guard() {} public static void exit(int status) {} }",
      "playmark/driver/Main.java":
        'package playmark.driver; public class Main { static { System.out.println("{}"); } }',
    },
    async (context) => {
      expect(context.loadErrors).toEqual([]);
      const [classes, exit] = await inProgram(context, "twin", [{ do: "classes", as: 1 }, call()[1], ...call("exit")]);
      expect(classes.value.map(({ name }) => name)).toEqual(["App", "App$Kind"]);
      expect(exit.failure.kind).toBe("exited");
    },
  ));

test("a batch that can't be right is refused before it is sent", () => {
  expect(callsSchema.safeParse([{ do: "sweep", columns: [1], rows: [[]], calls: [], value: null }]).success).toBe(
    false,
  );
  expect(callResultsSchema.parse([{ failure: "forged" }])).toEqual([]);
});
