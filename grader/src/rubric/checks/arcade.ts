import { z } from "zod";
import { actorName, keyChoice, side } from "./settings.ts";

const touches = actorName.describe("The actor that it touches, or any of them for a `swarm`.");

/** What happens to `actor`, which the grader brings about by playing. */
const event = {
  actor: actorName,
  touches: actorName.optional().describe("The actor that it touches. Its own name stands for its own body."),
  reaches: side.optional().describe("The side that it reaches, in place of `touches`. A player there makes way."),
};

const oneEvent = [
  (settings: { touches?: string; reaches?: string }) =>
    (settings.touches === undefined) !== (settings.reaches === undefined),
  "Give exactly one of touches, reaches.",
] as const;

export const arcadeChecks = {
  steers: z
    .strictObject({
      actor: actorName,
      on: keyChoice,
      towards: z.enum(["up", "down", "left", "right"]).describe("The way it goes on the screen."),
    })
    .describe("A key gives the actor a direction, and it keeps going that way after the key is let go.")
    .meta({ examples: [{ actor: "player", on: ["Up", "w"], towards: "up" }] }),

  "keeps-moving": z
    .strictObject({
      actor: actorName,
      step: z.number().positive().optional().describe("The length of a step, in pixels."),
      speed: z.number().positive().optional().describe("Pixels a second, give or take a tenth."),
      even: z.boolean().default(true).describe("With `false`, its steps may differ in length."),
    })
    .describe(
      "The actor moves by itself in even steps, from the start or from its first key, and as fast in each direction.",
    )
    .meta({ examples: [{ actor: "enemy" }, { actor: "player", step: 20, speed: 200 }] }),

  "never-reverses": z
    .strictObject({
      actor: actorName,
      afterTouching: actorName
        .optional()
        .describe("It may turn back until it has touched this actor, as one with no body yet may."),
    })
    .describe("While a steered actor goes one way, the key for the opposite way does nothing.")
    .meta({ examples: [{ actor: "player" }] }),

  bounces: z
    .strictObject({ actor: actorName, off: actorName.describe("A paddle, a wall or a `swarm` of bricks.") })
    .describe(
      "An actor that moves by itself turns back when it meets another. The grader plays the paddles. For the window's sides, use `edges`.",
    )
    .meta({ examples: [{ actor: "enemy", off: "player" }] }),

  collects: z
    .strictObject({
      actor: actorName,
      touches,
      item: z
        .enum(["moves", "vanishes"])
        .optional()
        .describe("What becomes of it: it `moves` to a new place in the window, or `vanishes`. By default either."),
    })
    .describe("What the actor touches is taken away, and the game goes on.")
    .meta({ examples: [{ actor: "player", touches: "enemy", item: "moves" }] }),

  grows: z
    .strictObject({
      actor: actorName,
      touches,
      by: z.int().positive().optional().describe("How many parts it gains. By default any number."),
    })
    .describe("A steered actor gains a part with each touch, and its parts trail it in an unbroken line.")
    .meta({ examples: [{ actor: "player", touches: "enemy", by: 1 }] }),

  scores: z
    .strictObject({
      ...event,
      by: z
        .int()
        .refine((by) => by !== 0, "A score can't change by 0.")
        .optional()
        .describe("By how much; below 0 for lives. By default any rise."),
      for: actorName
        .optional()
        .describe("The player whose number it is: the one nearest that player's side, and no other."),
    })
    .refine(...oneEvent)
    .describe(
      "A number is in the window from the start, changes with each such event, and isn't written over its old value. Records, levels and clocks don't count.",
    )
    .meta({
      examples: [
        { actor: "player", touches: "enemy" },
        { actor: "enemy", reaches: "left", by: 1, for: "player" },
      ],
    }),

  ends: z
    .strictObject({
      ...event,
      game: z
        .enum(["stops", "restarts"])
        .optional()
        .describe("Whether the game `stops`, or `restarts` by itself. By default either."),
      lives: z.int().min(1).max(5).default(1).describe("The touch that ends it, counted from 1."),
    })
    .refine(...oneEvent)
    .refine(({ lives, reaches }) => lives === 1 || reaches === undefined, "lives goes only with touches.")
    .describe("The event ends the game. A crash before any closing words is half right.")
    .meta({
      examples: [
        { actor: "player", touches: "enemy" },
        { actor: "enemy", reaches: "bottom", game: "stops" },
      ],
    }),

  "two-players": z
    .strictObject({ actors: z.tuple([actorName, actorName]).describe("Two of the rubric's `actors`.") })
    .describe("Each of the two has keys of its own, and no key moves both.")
    .meta({ examples: [{ actors: ["player", "enemy"] }] }),
};
