import { z } from "zod";
import { side } from "./checks/settings.ts";

/** How to tell an actor from the others, by what it looks like and does. The best match wins, so a wrong colour hides nobody. */
export const actorDescriptionSchema = z.strictObject({
  title: z
    .string()
    .optional()
    .describe("What findings call it. By default its key, with a capital and with spaces for dashes."),
  controlled: z.boolean().optional().describe("Whether it answers the player's keys."),
  color: z.string().optional().describe("Its colour, by name or as a quoted `#rrggbb`."),
  shape: z.string().optional().describe("Its shape: `turtle`, `square`, `circle`."),
  moving: z.boolean().optional().describe("Whether it moves by itself, in a real-time game."),
  side: side.optional().describe("The side of the window that it starts at, in a real-time game."),
  swarm: z.boolean().optional().describe("It stands for many actors that move alike, such as cars."),
});

export type ActorDescription = z.infer<typeof actorDescriptionSchema>;
