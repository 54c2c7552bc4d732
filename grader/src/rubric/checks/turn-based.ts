import { z } from "zod";
import { actorName, keyChoice, side } from "./settings.ts";

const length = z.number().positive();

const stride = z.union([length, z.literal("any")]);

const chance = z
  .union([
    z.number(),
    z
      .string()
      .regex(/^\d+\s*(\/|in)\s*\d+$/, 'Write a chance as 0.5, "1/2" or "1 in 2".')
      .transform((text) =>
        text.split(/\/|in/).reduce((over, part, at) => (at ? over / Number(part) : Number(part)), 0),
      ),
  ])
  .pipe(z.number().gt(0).lt(1));

export const edgeMode = z
  .enum(["respawn", "reset", "wrap", "bounce", "stop", "end", "leave"])
  .describe(
    "`respawn` at a random place inside (in a real-time game, at any place), `reset` to one place (in a real-time game, to where it began), `wrap` to the opposite edge, `bounce` back, `stop` at the edge, `end` the game, or `leave` the field.",
  );
export type EdgeMode = z.infer<typeof edgeMode>;

const exactlyOne = (...keys: string[]) =>
  [
    (settings: Record<string, unknown>) => keys.filter((key) => settings[key] !== undefined).length === 1,
    `Give exactly one of ${keys.join(", ")}.`,
  ] as const;

const pair = z.tuple([actorName, actorName]).describe("Two of the rubric's `actors`.");

export const turnBasedChecks = {
  looks: z
    .strictObject({ actor: actorName })
    .describe("The actor has the colour and shape that `actors` gives it. Any shade of the colour will do.")
    .meta({ examples: [{ actor: "player" }] }),

  "starts-at": z
    .strictObject({
      actor: actorName,
      place: z
        .union([z.enum(["centre", "random"]), z.strictObject({ x: z.number(), y: z.number() })])
        .describe("`centre`, `random` (inside the field, and not the same from run to run), or `{ x, y }`."),
    })
    .describe("Where the actor is when play begins.")
    .meta({ examples: [{ actor: "player", place: "centre" }] }),

  "window-size": z
    .strictObject({ width: length.describe("In pixels."), height: length.describe("In pixels.") })
    .describe("The window, or the canvas in it, has this size.")
    .meta({ examples: [{ width: 500, height: 500 }] }),

  moves: z
    .strictObject({
      actor: actorName,
      on: keyChoice,
      forward: stride.optional().describe("How far it goes the way it faces."),
      back: stride.optional().describe("How far it goes backwards, without turning."),
      up: stride.optional().describe("How far it goes up the screen, whichever way it faces."),
      down: stride.optional().describe("How far it goes down the screen."),
      left: stride.optional().describe("How far it goes to the left of the screen."),
      right: stride.optional().describe("How far it goes to the right of the screen."),
      per: z
        .enum(["press", "frame", "second"])
        .optional()
        .describe(
          "In a real-time game: the distance is for each `press`, or for each `frame` or `second` that the key is held. By default a press or a frame.",
        ),
    })
    .refine(...exactlyOne("forward", "back", "up", "down", "left", "right"))
    .describe("One press of a key moves the actor by this many pixels, every time, or by `any` distance.")
    .meta({
      examples: [
        { actor: "player", on: ["w", "Up"], forward: 30 },
        { actor: "player", on: "Left", left: 5, per: "frame" },
      ],
    }),

  turns: z
    .strictObject({
      actor: actorName,
      on: keyChoice,
      left: length.max(180).optional().describe("Degrees anticlockwise."),
      right: length.max(180).optional().describe("Degrees clockwise."),
    })
    .refine(...exactlyOne("left", "right"))
    .describe("One press of a key turns the actor on the spot by this much, every time.")
    .meta({ examples: [{ actor: "player", on: "a", left: 45 }] }),

  wanders: z
    .strictObject({
      actor: actorName,
      forward: length.describe("The length of a step."),
      turn: length.max(180).describe("The angle of a turn, in degrees."),
      chance: chance.describe("The chance of a step rather than a turn: `0.5`, `2/3` or `2 in 3`."),
    })
    .describe(
      "In each turn of the game the actor either steps forward or turns, to each side equally often. Chances are judged by a sequential test that fails a right game less than once in a million.",
    )
    .meta({ examples: [{ actor: "enemy", forward: 20, turn: 90, chance: "2/3" }] }),

  "ends-near": z
    .strictObject({ actors: pair, within: length.describe("The distance between their middles.") })
    .describe(
      "The game ends once the two are this close, in any direction, and never farther out. It has ended when keys play no more turns. A wrong zone or a restart is half right.",
    )
    .meta({ examples: [{ actors: ["player", "enemy"], within: 30 }] }),

  edges: z
    .strictObject({
      actor: actorName,
      mode: edgeMode.optional(),
      sides: z.partialRecord(side, edgeMode).default({}).describe("A mode for single sides, in place of `mode`."),
      margin: z.number().min(0).default(0).describe("How far from the edge, either way, the game may draw its line."),
    })
    .refine(({ mode, sides }) => mode !== undefined || Object.keys(sides).length > 0, "Give a mode, or sides.")
    .describe(
      "What happens when the actor crosses an edge, and that it doesn't happen inside. The edges are those of the rubric's `field`, or of the game's own window, canvas or drawn border. Some edges, or another mode, is half right.",
    )
    .meta({ examples: [{ actor: "player", mode: "respawn", sides: { bottom: "stop" } }] }),

  "shows-turns": z
    .strictObject({})
    .describe("The number of turns played is in the window, current and legible, in any words, from 0 or 1.")
    .meta({ examples: [{}] }),

  "shows-distance": z
    .strictObject({ actors: pair })
    .describe("The distance between the two is in the window, current and legible, in any words and rounding.")
    .meta({ examples: [{ actors: ["player", "enemy"] }] }),

  "reads-lines": z
    .strictObject({})
    .describe("A key is a line on the terminal, and any other line gets a message and a new prompt, and plays no turn.")
    .meta({ examples: [{}] }),

  "no-errors": z
    .strictObject({})
    .describe("The program starts, and raised no error while the checks before this one played it. Put it last.")
    .meta({ examples: [{}] }),
};
