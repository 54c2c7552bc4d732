// The page script. It runs in every page before the game's own scripts; page-link.ts has the overview.
import { type PageSetup, SCOPES_GLOBAL, SEND_GLOBAL, SETUP_GLOBAL, STEPS_GLOBAL } from "../page-link.ts";
import { Program } from "./program.ts";
import type { Scope } from "./variables.ts";

interface NavigateEvent extends Event {
  destination: { url: string; sameDocument: boolean };
}

const MAX_CALLBACKS = 4;

function takeGlobal<T>(name: string): T {
  const value = Reflect.get(window, name);
  Reflect.deleteProperty(window, name);
  return value;
}

function run(setup: PageSetup, sendJson: (json: string) => void): void {
  const { stringify, parse } = JSON;
  /** Set while the driver waits for `STEPS_GLOBAL` to settle. */
  let settle: ((json?: string) => void) | undefined;
  const program = new Program(setup, (message) => {
    const waiting = message.type === "played" ? settle : undefined;
    if (waiting) settle = undefined;
    // A prompt holds the page still before any promise can settle, so its reply has to be sent.
    if (waiting && "opensPrompt" in message && !message.opensPrompt) return waiting(stringify(message));
    waiting?.();
    sendJson(stringify(message));
  });
  const play = (json: string): Promise<string | undefined> =>
    new Promise((resolve) => {
      settle = resolve;
      void program.play(parse(json));
    });
  Object.assign(window, {
    alert: (words: unknown = "") => void program.ask(String(words)),
    confirm: (words: unknown = "") => !/^(n|no|cancel)$/i.test(program.ask(String(words))?.trim() ?? "no"),
    prompt: (words: unknown = "", suggested: unknown = "") => {
      const answer = program.ask(String(words));
      return answer === "" ? String(suggested) : answer;
    },
    close: () => program.close(),
    open: (address: unknown = "") => {
      const url = new URL(String(address), location.href);
      if (url.origin === location.origin) program.goTo(url.href);
      return null;
    },
  });
  // The driver loads the next page itself, so that it can hand on the clock and the rest of the steps.
  (Reflect.get(window, "navigation") as EventTarget).addEventListener("navigate", (event) => {
    const { destination } = event as NavigateEvent;
    if (destination.sameDocument) return;
    event.preventDefault();
    program.goTo(destination.url);
  });
  Object.defineProperty(window, STEPS_GLOBAL, { value: play });
  const { page } = program;
  const scopes = {
    // Every function has the scope of the page's scripts. This one is there for it, and holds nothing of ours.
    listFunctions: () => [new Function(), ...page.clock.listCallbacks().slice(0, MAX_CALLBACKS)],
    take: (...lists: Scope[][]) => {
      page.scopes = lists.flat();
    },
  };
  Object.defineProperty(window, SCOPES_GLOBAL, { value: scopes });
  void program.play([]);
}

const sendJson = takeGlobal<(json: string) => void>(SEND_GLOBAL);
Reflect.set(window, SETUP_GLOBAL, (setup: PageSetup) => {
  takeGlobal(SETUP_GLOBAL);
  if (window === window.top) run(setup, sendJson);
});
