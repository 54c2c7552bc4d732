import { describeEnd, describeError } from "../../../scene/wording.ts";
import { blocked, type CheckResult, fail, unsure } from "../../../scoring/check-result.ts";
import type { Game } from "./game.ts";
import { submission } from "./submission.ts";
import type { GameError, Shape, Text } from "./types.ts";
import { conclude, Verdict } from "./verdict.ts";

/** Fitted to the declared type: a string may become an enum constant, a Path or a Color, and a list an array. */
export type JavaArgument = number | string | boolean | null | JavaValue | readonly JavaArgument[];

export interface JavaFailure extends GameError {
  /** `missing`: the game has no such class or member. `waiting`: the call opened a dialog or read a line. */
  kind: "threw" | "stalled" | "exited" | "waiting" | "missing";
  /** The class, method or field that the call named. */
  member: string;
}

/** One of the game's classes. Names are without the package; `fields` and `methods` are those that it declares itself. */
export interface JavaClass {
  name: string;
  /** Its superclasses, the nearest first. */
  extends: string[];
  abstract: boolean;
  fields: string[];
  methods: string[];
  file: string;
}

/** What reading a canvas gives: its paint in the order drawn, with y up, so the canvas lies below y = 0. */
export interface JavaDrawing {
  items: ((Omit<Shape, "id" | "layer"> | Omit<Text, "id" | "layer">) & { opacity: number })[];
  /** It also used effects, clips, dashes or parts of images, which `items` doesn't show. */
  effects: boolean;
}

/** A call failed. Unless the script catches this, it ends the check with `result`. */
export class JavaError extends Verdict {
  constructor(readonly failure: JavaFailure) {
    super(resultOf(failure));
  }
}

function resultOf(failure: JavaFailure): CheckResult {
  const { kind, member, message, source } = failure;
  // The student may only have renamed it.
  if (kind === "missing") return unsure(fail(`This could not be checked: ${message}.`));
  const what = kind === "threw" ? `it threw ${message}` : message;
  const evidence = source && { source: [source] };
  return fail(`When ${member} was called, ${describeError({ message: what, source })}`, evidence);
}

type Queue = (call: object) => JavaValue;

/** A handle on a value in the game. Its verbs only queue calls; reading anything sends them. */
export class JavaValue {
  constructor(
    private readonly java: Java,
    private readonly queue: Queue,
    private readonly handle: number,
  ) {}

  /** Calls a method, private or not. On a class, a static one. */
  call(name: string, ...args: JavaArgument[]): JavaValue {
    return this.queue({ do: "call", on: this, name, args });
  }

  get(name: string): JavaValue {
    return this.queue({ do: "get", on: this, name });
  }

  /** Sets fields, private and final ones too. */
  set(fields: Record<string, JavaArgument>): JavaValue {
    for (const [name, value] of Object.entries(fields)) this.queue({ do: "set", on: this, name, value });
    return this;
  }

  /** As `Java.read`. */
  read<T = unknown>(depth = 0): Promise<T> {
    return this.java.read(this, depth);
  }

  toJSON(): object {
    return { handle: this.handle };
  }
}

/** One for each game, so that values from any `Java` of that game can be mixed. */
const batches = new WeakMap<Game, { queued: object[]; handles: number }>();

/** Reaches into a Java game: `await new Java(game).new("Stack").call("isEmpty").read()`. */
export class Java {
  private readonly batch: { queued: object[]; handles: number };

  constructor(readonly game: Game) {
    this.batch = batches.get(game) ?? { queued: [], handles: 0 };
    batches.set(game, this.batch);
  }

  /** Constructs an object. The game's classes go by their short names, and the JDK's by their full ones. */
  new(name: string, ...args: JavaArgument[]): JavaValue {
    return this.queue({ do: "new", name, args });
  }

  /** A class, for its static members. */
  class(name: string): JavaValue {
    return this.queue({ do: "class", name });
  }

  /** The running Application. It is null until the game has run. */
  application(): JavaValue {
    return this.queue({ do: "application" });
  }

  classes(): Promise<JavaClass[]> {
    return this.read(this.queue({ do: "classes" }));
  }

  /** The GraphicsContext of a blank canvas, to hand to a method that draws. Reading it gives a `JavaDrawing`. */
  canvas(width: number, height: number): JavaValue {
    return this.queue({ do: "canvas", width, height });
  }

  /** Makes such a canvas the latest scene, for `game.moment()` to point at. With null, the game's window is back. */
  async show(canvas: JavaValue | null): Promise<void> {
    this.queue({ do: "show", on: canvas });
    await this.run();
    await this.game.perform([{ do: "run", ms: 0 }]);
  }

  /** Moves the game's clock on without running a frame, for code that reads `System.nanoTime()`. */
  passTime(ms: number): void {
    this.queue({ do: "pass-time", ms });
  }

  /** Sends the queued calls. The first that fails ends them, and a `JavaError` is thrown. */
  async run(): Promise<void> {
    await this.read(null);
  }

  /**
   * Sends the queued calls and copies values out: arrays and collections as lists, enum constants by name, a Color as
   * `#rrggbb`, and an object as its `class` with, `depth` objects deep, its fields. Students can return anything: check it.
   */
  async read<T = unknown>(value: JavaArgument, depth = 0): Promise<T> {
    const { value: copy, failure } = await this.send({ do: "read", value, depth });
    if (failure) throw new JavaError(failure);
    return copy as T;
  }

  /**
   * Makes the calls that `body` queues once for each row, all in one message, and reads what it returns. If a row fails,
   * the sweep ends there: `values` is as long as that row's index.
   */
  async sweep<T = unknown>(
    rows: readonly (readonly JavaArgument[])[],
    body: (...columns: JavaValue[]) => JavaArgument,
    depth = 0,
  ): Promise<{ values: T[]; error?: JavaError }> {
    const earlier = this.batch.queued;
    this.batch.queued = [];
    const columns = (rows[0] ?? []).map(() => this.batch.handles++);
    const value = rows.length > 0 ? body(...columns.map((handle) => this.valueAt(handle))) : null;
    const calls = this.batch.queued;
    this.batch.queued = earlier;
    const { value: values, failure } = await this.send({ do: "sweep", columns, rows, calls, value, depth });
    if (failure && !values) throw new JavaError(failure);
    return { values: Array.isArray(values) ? values : [], error: failure && new JavaError(failure) };
  }

  private async send(last: object): Promise<{ value?: unknown; failure?: JavaFailure }> {
    const calls = [...this.batch.queued, last];
    this.batch.queued = [];
    const [error] = submission.loadErrors;
    if (error)
      conclude(blocked("This can't be checked until the game compiles.", error.source && { source: [error.source] }));
    const [result] = await this.game.calls(calls);
    return result ?? conclude(fail(describeEnd(this.game.scene) ?? "The game stopped answering."));
  }

  private readonly queue: Queue = (call) => {
    const handle = this.batch.handles++;
    this.batch.queued.push({ ...call, as: handle });
    return this.valueAt(handle);
  };

  private valueAt(handle: number): JavaValue {
    return new JavaValue(this, this.queue, handle);
  }
}
