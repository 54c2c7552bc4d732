import { z } from "zod";
import { gameErrorSchema } from "../../scene/index.ts";

// A batch of calls is a small program. A call with `as` keeps its value under that handle for the rest of the playthrough.
// Only `read` and `sweep` answer, and the first call that fails ends the batch.

const handle = z.int().min(0);
const name = z.string().min(1).max(200);
const reference = z.object({ handle });

type Argument = number | string | boolean | null | z.infer<typeof reference> | Argument[];
/** Fitted to the declared type: a string may become an enum constant, a Path or a Color, and a list an array. */
const argument: z.ZodType<Argument> = z.lazy(() =>
  z.union([z.number(), z.string(), z.array(argument), reference, z.boolean(), z.null()]),
);
const args = z.array(argument).max(255);
const size = z.number().positive().max(10_000);
/** `depth` is how many of the game's objects deep their fields are copied. */
const reading = { value: argument, depth: z.int().min(0).max(100).optional() };

const action = z.discriminatedUnion("do", [
  z.object({ do: z.literal("class"), as: handle, name }),
  z.object({ do: z.literal("classes"), as: handle }),
  z.object({ do: z.literal("application"), as: handle }),
  z.object({ do: z.literal("new"), as: handle, name, args }),
  z.object({ do: z.literal("call"), as: handle, on: reference, name, args }),
  z.object({ do: z.literal("get"), as: handle, on: reference, name }),
  z.object({ do: z.literal("set"), on: reference, name, value: argument }),
  /** The GraphicsContext of a canvas that is in no window. Reading it gives what was drawn. */
  z.object({ do: z.literal("canvas"), as: handle, width: size, height: size }),
  /** Moves the clock on without running a frame. */
  z.object({ do: z.literal("pass-time"), ms: z.int().min(0).max(3_600_000) }),
  /** Scenes show that canvas from now on or, with null, the game's window again. */
  z.object({ do: z.literal("show"), on: reference.nullable() }),
]);

export const callsSchema = z.array(
  z.discriminatedUnion("do", [
    action,
    z.object({ do: z.literal("read"), ...reading }),
    /** For each row: puts its values under the handles `columns`, makes the calls, and reads. */
    z
      .object({
        do: z.literal("sweep"),
        columns: z.array(handle),
        rows: z.array(args).max(100_000),
        calls: z.array(action),
        ...reading,
      })
      .refine(({ columns, rows }) => rows.every((row) => row.length === columns.length), "Rows differ in length."),
  ]),
);

const failure = gameErrorSchema.extend({
  kind: z.enum(["threw", "stalled", "exited", "waiting", "missing"]),
  /** The class, method or field that the call named. */
  member: z.string().max(200),
});

/** A sweep that failed has both: the values of the rows before, and the failure. Anything else counts as no answer. */
export const callResultsSchema = z
  .array(z.object({ value: z.unknown().optional(), failure: failure.optional() }))
  .catch([]);
