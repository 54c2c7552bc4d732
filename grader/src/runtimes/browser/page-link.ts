/**
 * What passes between the two halves of the browser's driver.
 *
 *   host ◄─ protocol ─► driver (Node) ◄─ DevTools pipe ─► Chromium [ page script + the game ]
 *
 * The driver starts Chromium and answers its requests from the submission's files. The page script runs before the
 * game's own scripts. It holds the clock, carries out the steps and describes the scenes.
 */
import type { SceneChange } from "../../scene/index.ts";
import type { Step } from "../protocol.ts";

/** Where the game seems to be served from. The name is reserved, so it can never be a real site. */
export const ORIGIN = "https://game.invalid";
/** The part of a laptop's screen that a maximized browser gives to a page. */
export const VIEWPORT = { width: 1440, height: 800 };
/** The global function that starts the page script with a `PageSetup`. */
export const SETUP_GLOBAL = "__playmarkSetup";
/** The global function through which the driver hands steps to the page. Its promise may give a `PageMessage`, as JSON. */
export const STEPS_GLOBAL = "__playmarkSteps";
/** The global object through which the driver shows the page its game's variables, which only DevTools can list. */
export const SCOPES_GLOBAL = "__playmarkScopes";
/** The global function through which the page sends a `PageMessage`, as JSON. */
export const SEND_GLOBAL = "__playmarkSend";

/** What a playthrough keeps when the game reloads its page or goes to another. */
export interface Carried {
  nowMs: number;
  frames: number;
  randomState: number;
  storage: Record<"localStorage" | "sessionStorage", Record<string, string>>;
  /** The steps that are left, beginning with the rest of the run that was under way. */
  steps: Step[];
  runs: SceneChange[][];
  /** True where the last of `runs` is not over. */
  isMidRun: boolean;
  /** The items that the host has been sent, which go with the old page. */
  shownIds: number[];
  nextId: number;
}

export interface PageSetup {
  seed: number;
  outputBytes: number;
  /** The keys that the game's code names. */
  keys: string[];
  /** Painting pixels takes time, and is needed only where the game reads them back. */
  readsPixels: boolean;
  /** The student's own scripts and pages, as against libraries. */
  ownPaths: string[];
  carried: Carried;
}

export type PageMessage =
  /** The game is still showing frames, in a run that takes long. */
  | { type: "progress" }
  | { type: "played"; runs: SceneChange[][]; gaps: string[]; storage: Carried["storage"]; opensPrompt: boolean }
  | { type: "navigate"; url: string; gaps: string[]; carried: Carried }
  | { type: "flooded" };

/** Icons whose font draws a word as a picture. */
export const WORD_ICONS = '[class*="material-icons"], [class*="material-symbols"]';
