import { z } from "zod";
import { type Actor, boxSchema, colorSchema, pointSchema, type Shape, sourcePlaceSchema, type Text } from "./items.ts";

export const windowSchema = z.object({
  state: z.enum(["unopened", "open", "closed"]),
  title: z.string().max(400),
  widthPx: z.number(),
  heightPx: z.number(),
  /** False while the window has the size that the toolkit chose. */
  sized: z.boolean(),
  background: colorSchema,
  /** The part of the game's world that the window shows. */
  view: boxSchema,
  /** All that the window shows, where that is more than `view`: a page around a canvas, or labels beside one. */
  surround: boxSchema.optional(),
  /** How much more another system may show at a side, where the game's size includes a title bar and borders. */
  frameMarginPx: z.number().optional(),
  /** The drawing area, where the game gave it a size apart from the window's (turtle's `screensize`). */
  canvas: boxSchema.optional(),
});

export const gameErrorSchema = z.object({
  /** As the language prints it: `NameError: name 'x' is not defined`. */
  message: z.string().max(4000),
  /** The innermost place in the student's own files. */
  source: sourcePlaceSchema.optional(),
});

const stopCauseSchema = z.enum([
  "stalled",
  "output",
  "memory",
  "processes",
  "scratch",
  "cpu",
  "wall",
  "exited",
  "garbled",
  "drawing",
]);

export const programSchema = z.discriminatedUnion("state", [
  /** Game time moves it on: it is in a loop, a pause or an animation, or it has a timer set. */
  z.object({ state: z.literal("running") }),
  /** Only the player moves it on: by a key or click, a line on the terminal, or an answer in a dialog. */
  z.object({
    state: z.literal("waiting"),
    for: z.enum(["events", "line", "dialog", "number-dialog"]),
    prompt: z.string().max(2000),
    /** The range that a number dialog takes. */
    min: z.number().optional(),
    max: z.number().optional(),
  }),
  /** It reached its end or asked to exit. */
  z.object({ state: z.literal("ended") }),
  z.object({ state: z.literal("crashed"), error: gameErrorSchema }),
  /** It ran into a limit, left without a word (`os._exit`, a signal), or broke the driver's channel. */
  z.object({ state: z.literal("stopped"), cause: stopCauseSchema, error: gameErrorSchema }),
]);

const keyName = z.string().max(40);

/** What the game listens for. Keys have Tk's names in every runtime: `w`, `Up`, `space`, `Return`. `*` is any key. */
export const controlsSchema = z.object({
  pressKeys: z.array(keyName).max(300),
  releaseKeys: z.array(keyName).max(300),
  clicks: z.boolean(),
  /** Whether it reads where the pointer is, apart from where it clicks. Older replays don't say. */
  pointer: z.boolean().optional(),
  /** False when keys can't reach the game, as when it never called `listen()`. */
  focused: z.boolean(),
  /** The middle of each text field that is shown and still empty, up to four. */
  emptyFields: z.array(pointSchema).max(4).optional(),
  /** The buttons that show, where the runtime knows them as such. A board's cells are none. */
  buttons: z.array(boxSchema).max(12).optional(),
  /** Boxes of one size that can be clicked, such as a board's cells. They may have no paint of their own. */
  cells: z.array(boxSchema).max(49).optional(),
});

export type GameWindow = z.infer<typeof windowSchema>;
export type GameError = z.infer<typeof gameErrorSchema>;
export type StopCause = z.infer<typeof stopCauseSchema>;
export type ProgramState = z.infer<typeof programSchema>;
export type Controls = z.infer<typeof controlsSchema>;

/** What a player would see at one moment. It never changes. After the window closes, it keeps the last picture. */
export interface Scene {
  /** Its place among the scenes of its playthrough, from 0. */
  readonly index: number;
  readonly timeMs: number;
  readonly frame: number;
  readonly window: GameWindow;
  readonly program: ProgramState;
  readonly controls: Controls;
  /** Hidden ones too, oldest first. */
  readonly actors: readonly Actor[];
  readonly texts: readonly Text[];
  readonly shapes: readonly Shape[];
  /** What the game printed since the scene before. */
  readonly output: string;
  /** The errors that it survived since the scene before. */
  readonly errors: readonly GameError[];
}

/** Whether the program can still do anything. */
export function isAlive(scene: Scene): boolean {
  return scene.program.state === "running" || scene.program.state === "waiting";
}
