import type { CallSites } from "./call-sites.ts";
import { wrapMethod } from "./patching.ts";

const WEBGL_GAP = "The game draws with WebGL or the like, which the grader can't see.";
/** A library that draws on a 2D canvas where there is no WebGL, unless the game insists. It then says so in an error. */
const FALLS_BACK = /\/phaser[^/]*\.js/i;

/** Takes the place of a worker or a socket, and never answers. */
class Inert extends EventTarget {
  postMessage(): void {}
  terminate(): void {}
  send(): void {}
  close(): void {}
}

/** Turns off what the grader can't see or step. A game that uses any of it leaves a gap, so that its faults ask for review. */
export function installUnseen(gaps: Set<string>, sites: CallSites): void {
  for (const { prototype } of [HTMLCanvasElement, OffscreenCanvas]) {
    wrapMethod(
      prototype,
      "getContext",
      (real) =>
        function (kind, options) {
          if (kind === "2d") return real.call(this, kind, options);
          if (!FALLS_BACK.test(new Error().stack ?? "")) gaps.add(WEBGL_GAP);
          return null;
        },
    );
  }
  wrapMethod(
    CanvasRenderingContext2D.prototype,
    "putImageData",
    (real) =>
      function (...parts) {
        if (this.canvas.isConnected)
          gaps.add("The game paints its canvas pixel by pixel, which the grader can't follow.");
        real.apply(this, parts);
      },
  );
  for (const name of ["Worker", "SharedWorker", "WebSocket", "EventSource", "RTCPeerConnection"]) {
    const construct = (): Inert => {
      // A sound library makes a worker for its own timing, which no game depends on.
      if (sites.current().source) gaps.add(`The game uses a ${name}, which does nothing in the grader.`);
      return new Inert();
    };
    Reflect.set(window, name, new Proxy(Inert, { construct }));
  }
  addEventListener("error", ({ message }) => /webgl/i.test(message) && gaps.add(WEBGL_GAP));
  addEventListener("load", () => {
    const isFramed = document.querySelector("iframe") && !document.querySelector("canvas");
    if (isFramed) gaps.add("The page shows another page in a frame, which the grader doesn't look into.");
  });
  // Chromium lists four empty places, where a game that was written in Firefox expects none.
  Navigator.prototype.getGamepads = () => [];
  Reflect.deleteProperty(Navigator.prototype, "serviceWorker");
}
