import { innerArea } from "./boxes.ts";
import { type Area, sizeOf } from "./draw-calls.ts";
import { viewport } from "./field.ts";
import { wrapMethod } from "./patching.ts";

const BUTTON = "button, input:is([type=button], [type=submit], [type=image]), [role=button]";
const PRESSES = ["click", "mousedown", "mouseup", "pointerdown", "pointerup"];
/** What takes clicks over more of the viewport than this is the game itself. */
const LARGEST_SHARE = 0.1;

/** Finds the elements that are made to be pressed: real buttons, and whatever the game has given a handler of its own. */
export class Buttons {
  private readonly listening = new WeakSet<EventTarget>();

  install(): void {
    const { listening } = this;
    wrapMethod(
      EventTarget.prototype,
      "addEventListener",
      (real) =>
        function (type, ...rest) {
          if (this instanceof Element && PRESSES.includes(type)) listening.add(this);
          real.call(this, type, ...rest);
        },
    );
  }

  /** Those that show and work, apart from a board's cells. */
  list(cells: Element[]): Area[] {
    const isButton = (element: HTMLElement): boolean =>
      element.matches(BUTTON) || this.listening.has(element) || Boolean(element.onclick);
    const isUsable = (element: HTMLElement): boolean =>
      !element.matches("canvas, :disabled") &&
      element.checkVisibility({ visibilityProperty: true, opacityProperty: true }) &&
      !cells.some((cell) => element.contains(cell));
    const all = Array.from(document.querySelectorAll<HTMLElement>("body *")).filter(isButton);
    // A box may listen on behalf of the buttons in it. In the page's order, those come right after it.
    return all
      .filter((element, at) => !element.contains(all[at + 1] ?? null) && isUsable(element))
      .map(innerArea)
      .filter((area) => sizeOf(area) > 0 && sizeOf(area) <= sizeOf(viewport) * LARGEST_SHARE);
  }
}
