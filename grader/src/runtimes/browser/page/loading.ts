import { afterSetting, wrapMethod } from "./patching.ts";

/** What has not loaded after this much real time never will. Every file is in memory, so this is only a backstop. */
const GIVE_UP_MS = 6000;

const realSetTimeout = window.setTimeout.bind(window);
const listen = EventTarget.prototype.addEventListener;

/** Knows what the page is loading. Game time stands still meanwhile, so the speed of the machine changes nothing. */
export class Loading {
  private readonly pending = new Set<Promise<unknown>>();

  get isBusy(): boolean {
    return this.pending.size > 0;
  }

  /** Waits until all is loaded, also what the game's own handlers then go on to load. */
  async finish(): Promise<void> {
    while (this.isBusy) {
      await Promise.all(this.pending);
      await new Promise((resolve) => realSetTimeout(resolve));
    }
  }

  waitFor(work: Promise<unknown>): void {
    const settled: Promise<unknown> = new Promise((resolve) => {
      work.then(resolve, resolve);
      realSetTimeout(resolve, GIVE_UP_MS);
    }).then(() => this.pending.delete(settled));
    this.pending.add(settled);
  }

  /** For elements that were put into the page, since those made from markup pass no setter. */
  noteAdded(node: Node): void {
    if (node instanceof HTMLScriptElement && node.src && document.readyState === "complete")
      this.waitForEvent(node, "load", "error");
    if (!(node instanceof Element)) return;
    for (const image of [node, ...node.getElementsByTagName("img")]) this.noteImage(image);
  }

  install(): void {
    const loading = this;
    this.waitForEvent(window, "load");
    afterSetting(HTMLImageElement.prototype, "src", (image) => this.noteImage(image));
    wrapMethod(
      XMLHttpRequest.prototype,
      "send",
      (send) =>
        function (body) {
          send.call(this, body);
          if (this.readyState !== this.DONE) loading.waitForEvent(this, "loadend");
        },
    );
    const promising: [object, string[]][] = [
      [window, ["fetch", "createImageBitmap"]],
      [Response.prototype, ["arrayBuffer", "blob", "json", "text"]],
      [Blob.prototype, ["arrayBuffer", "text"]],
      [HTMLImageElement.prototype, ["decode"]],
      [FontFace.prototype, ["load"]],
      [Object.getPrototypeOf(document.fonts), ["load"]],
      [BaseAudioContext.prototype, ["decodeAudioData"]],
      [Worklet.prototype, ["addModule"]],
    ];
    for (const [owner, names] of promising) {
      for (const name of names) {
        wrapMethod(
          owner,
          name,
          (real) =>
            function (...parts) {
              const work = real.apply(this, parts);
              loading.waitFor(work);
              return work;
            },
        );
      }
    }
  }

  noteImage(element: Element): void {
    if (element instanceof HTMLImageElement && !element.complete) this.waitForEvent(element, "load", "error");
  }

  private waitForEvent(target: EventTarget, ...types: string[]): void {
    this.waitFor(
      new Promise((resolve) => {
        for (const type of types) listen.call(target, type, resolve, { once: true });
      }),
    );
  }
}
