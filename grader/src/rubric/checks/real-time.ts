import { z } from "zod";
import { keyChoice, side } from "./settings.ts";

// These checks play the rubric's `controlled` actor and watch its `swarm`. The far side is the one across from where
// the player starts.

const share = z.number().min(0).max(1);
const span = z.tuple([share, share]).refine(([from, to]) => from < to, "The first share must be the smaller.");

const region = z
  .strictObject({
    title: z.string().min(1).describe("What findings call it: `the top left`."),
    across: span.describe("From and to, as shares of the window's width from the left."),
    down: span.describe("From and to, as shares of the window's height from the top."),
    nearMiss: share.default(0.05).describe("A miss by less than this share of the window asks for review."),
  })
  .describe("Where the middle of the text's drawn box must lie: `{ title, across, down, nearMiss }`.");

const captions = z
  .array(z.string().regex(/\p{L}/u, "A caption needs a letter."))
  .min(1)
  .describe(
    "Words that mark the counter; findings use the first. Without any, a number that rises per crossing counts.",
  );

const TOP_LEFT = { title: "the top left", across: [0, 0.4], down: [0, 0.25] };
const CENTRE = { title: "the centre", across: [0.35, 0.65], down: [0.35, 0.65] };

export const realTimeChecks = {
  "keeps-running": z
    .strictObject({
      seconds: z.number().positive().max(10).default(3).describe("For how long, in game time, after play begins."),
    })
    .describe(
      "A window opens and shows the player, and the program keeps running. Start screens and prompts are passed.",
    )
    .meta({ examples: [{}] }),

  "begins-at": z
    .strictObject({
      x: z.number().describe("In the game's own units."),
      y: z.number().describe("In the game's own units."),
      heading: z.number().optional().describe("Degrees anticlockwise from east."),
    })
    .describe("The player stands at this place when play begins.")
    .meta({ examples: [{ x: 0, y: -280, heading: 90 }] }),

  advances: z
    .strictObject({
      on: keyChoice.optional().describe("The key, or a list of which any one will do. By default any key."),
      only: z.boolean().default(false).describe("No key may move the player back or sideways."),
    })
    .describe("A key, tapped or held, moves the player toward the far side.")
    .meta({ examples: [{}, { on: "Up", only: true }] }),

  "swarm-moves": z
    .strictObject({ from: side.optional().describe("The side that all must come from. By default any.") })
    .describe("The swarm keeps coming, in varied lanes, and drives across the window.")
    .meta({ examples: [{}, { from: "right" }] }),

  "swarm-keeps-clear": z
    .strictObject({ px: z.number().positive().describe("The least distance from a member's middle to either edge.") })
    .describe("The swarm leaves a safe strip at the player's side of the window and at the far side.")
    .meta({ examples: [{ px: 50 }] }),

  "swarm-rate": z
    .strictObject({ everyFrames: z.number().min(1).max(60).describe("Turns of the game's loop for each newcomer.") })
    .describe("New members of the swarm come at this average rate. A right game fails less than once in a million.")
    .meta({ examples: [{ everyFrames: 6 }] }),

  "swarm-is-drawn": z
    .strictObject({})
    .describe("A member of the swarm is a drawing of the student's: neither a plain block nor an image file.")
    .meta({ examples: [{}] }),

  "swarm-speeds-up": z
    .strictObject({})
    .describe("After a crossing, the swarm covers more pixels in a second of game time.")
    .meta({ examples: [{}] }),

  "hit-ends-game": z
    .strictObject({})
    .describe("A square hit by the swarm stops play, after the last life if there are lives.")
    .meta({ examples: [{}] }),

  "whole-body-hits": z
    .strictObject({
      slackPx: z.number().min(0).default(3).describe("How deep two drawn boxes may overlap without a hit."),
    })
    .describe("Touching any part of a member of the swarm is a hit, its corners included.")
    .meta({ examples: [{}] }),

  "crossing-sends-back": z
    .strictObject({})
    .describe("At the far side, the player goes back to the start.")
    .meta({ examples: [{}] }),

  "counter-shown": z
    .strictObject({ captions, region })
    .describe("The counter of crossings is shown in a part of the window.")
    .meta({ examples: [{ captions: ["level"], region: TOP_LEFT }] }),

  "counter-rises": z
    .strictObject({ captions })
    .describe("The counter rises by one with each crossing, and isn't drawn over its old value.")
    .meta({ examples: [{ captions: ["level", "stage"] }] }),

  "end-text": z
    .strictObject({
      says: z
        .string()
        .regex(/\p{L}/u, "It needs a letter.")
        .describe("The words, free in case, spacing and punctuation. Other words in the right place ask for review."),
      region,
    })
    .describe("Words appear in a part of the window when a hit ends the game, and not before.")
    .meta({ examples: [{ says: "GAME OVER", region: CENTRE }] }),

  "window-outlasts-game": z
    .strictObject({})
    .describe("The window is still there after a hit has ended the game.")
    .meta({ examples: [{}] }),
};
