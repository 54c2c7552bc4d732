import type { Controls, Point } from "../../../scene/index.ts";
import type { Button } from "../../protocol.ts";
import { completeForms, enterValue } from "./forms.ts";
import { browserKey } from "./keys.ts";
import { wrapMethod } from "./patching.ts";

/** A held key repeats, as on a real keyboard. */
const REPEAT = { afterMs: 500, everyMs: 33 };
const CLICKABLE = "button, a[href], input, summary";
const FOCUSABLE_BOX = ":is(div, canvas, main, section, table)[tabindex]";
const BUTTONS = { left: { button: 0, bit: 1 }, right: { button: 2, bit: 2 } };

/** The player's keyboard and pointer, as the events that a browser sends for them. */
export class Input {
  private readonly heard = new Set<string>();
  private repeating: { key: string; dueMs: number } | undefined;
  private place: Point = { x: 0, y: 0 };
  private hovered: Element | undefined;
  private pressedOn: Element | undefined;
  private buttons = 0;
  /** The field that has been typed into since it got the focus. */
  private edited: Element | undefined;

  constructor(private readonly namedKeys: string[]) {}

  install(): void {
    const { heard } = this;
    addEventListener("click", followScriptLink);
    wrapMethod(
      EventTarget.prototype,
      "addEventListener",
      (real) =>
        function (type, ...rest) {
          heard.add(type);
          real.call(this, type, ...rest);
        },
    );
    // These need a real pointer or a real screen.
    Object.assign(Element.prototype, {
      setPointerCapture() {},
      releasePointerCapture() {},
      async requestFullscreen() {},
    });
  }

  /** A browser does this when it first paints a page, and ours never paints. */
  focusAtStart(): void {
    if (document.activeElement !== document.body) return;
    document.querySelector<HTMLElement>("[autofocus]")?.focus({ preventScroll: true });
  }

  controls(): Controls {
    const elements = [window, document, ...document.querySelectorAll("*")];
    const hears = (...types: string[]): boolean =>
      types.some((type) => this.heard.has(type) || elements.some((element) => Reflect.get(element, `on${type}`)));
    // A library such as p5 listens for everything, and a game may start on any key.
    const keys = [...this.namedKeys, "*"];
    return {
      pressKeys: hears("keydown", "keypress") ? keys : [],
      releaseKeys: hears("keyup") ? keys : [],
      clicks:
        hears("click", "mousedown", "mouseup", "pointerdown", "pointerup") ||
        document.querySelector(CLICKABLE) !== null,
      pointer: hears("mousemove", "pointermove"),
      focused: true,
    };
  }

  key(name: string, down: boolean, nowMs: number): void {
    if (down) this.repeating = { key: name, dueMs: nowMs + REPEAT.afterMs };
    else if (this.repeating?.key === name) this.repeating = undefined;
    this.sendKey(name, down, false);
  }

  get repeatDueMs(): number | undefined {
    return this.repeating?.dueMs;
  }

  repeatKey(): void {
    if (!this.repeating) return;
    this.repeating.dueMs += REPEAT.everyMs;
    this.sendKey(this.repeating.key, true, true);
  }

  point(place: Point): void {
    const movement = { movementX: place.x - this.place.x, movementY: place.y - this.place.y };
    this.place = place;
    const [left, entered] = [this.hovered, this.target()];
    this.hovered = entered;
    if (left !== entered) {
      for (const type of ["out", "leave"]) if (left) this.sendPointer(left, type, { bubbles: type === "out" });
      for (const type of ["over", "enter"]) this.sendPointer(entered, type, { bubbles: type === "over" });
    }
    this.sendPointer(entered, "move", movement);
  }

  button(name: Button, down: boolean): void {
    const { button, bit } = BUTTONS[name];
    const target = this.target();
    this.buttons = down ? this.buttons | bit : this.buttons & ~bit;
    const isAllowed = this.sendPointer(target, down ? "down" : "up", { button });
    if (down) {
      this.pressedOn = target;
      if (target.closest("button, input:is([type=submit], [type=button])")) completeForms();
      if (isAllowed) {
        this.finishEditing();
        (document.activeElement as HTMLElement | null)?.blur();
        target.closest<HTMLElement>(`${CLICKABLE}, [tabindex]`)?.focus({ preventScroll: true });
      }
      if (name === "right") target.dispatchEvent(new MouseEvent("contextmenu", this.mouseInit({ button })));
    } else if (name === "left" && !target.closest(":disabled")) {
      let both: Element | null = target;
      while (both && !both.contains(this.pressedOn ?? null)) both = both.parentElement;
      // Only one tab is watched, so a link to a new one opens in this one.
      both?.closest("a[target=_blank]:not([href^='http'])")?.removeAttribute("target");
      both?.dispatchEvent(new PointerEvent("click", this.mouseInit({ detail: 1 })));
    }
  }

  private target(): Element {
    const found = document.elementFromPoint(this.place.x, this.place.y) ?? findBelowFold(this.place);
    return found ?? document.querySelector("canvas") ?? document.documentElement;
  }

  private mouseInit(extra: MouseEventInit): PointerEventInit {
    const { x, y } = this.place;
    const base = { bubbles: true, cancelable: true, composed: true, view: window, buttons: this.buttons };
    return {
      ...base,
      clientX: x,
      clientY: y,
      screenX: x,
      screenY: y,
      pointerType: "mouse",
      pointerId: 1,
      isPrimary: true,
      ...extra,
    };
  }

  private sendPointer(target: Element, type: string, extra: MouseEventInit): boolean {
    target.dispatchEvent(new PointerEvent(`pointer${type}`, this.mouseInit(extra)));
    return target.dispatchEvent(new MouseEvent(`mouse${type}`, this.mouseInit(extra)));
  }

  private sendKey(name: string, down: boolean, repeat: boolean): void {
    const { key, code, keyCode } = browserKey(name);
    const target = findKeyTarget();
    const send = (type: string, numbers: KeyboardEventInit & { which: number }): boolean =>
      target.dispatchEvent(
        new KeyboardEvent(type, { bubbles: true, cancelable: true, view: window, key, code, repeat, ...numbers }),
      );
    const typed = key === "Enter" ? "\r" : key;
    const charCode = typed.charCodeAt(0);
    let isAllowed = send(down ? "keydown" : "keyup", { keyCode, which: keyCode });
    if (isAllowed && down && typed.length === 1)
      isAllowed = send("keypress", { keyCode: charCode, charCode, which: charCode });
    if (key === "Enter") this.finishEditing();
    // Space would press a clicked Start button again, and the new game would look like the key's effect.
    const wasClicked = target instanceof HTMLButtonElement && target.contains(this.pressedOn ?? null);
    if (isAllowed && !wasClicked && actByDefault(target, key, down) === "typed") this.edited = target;
  }

  private finishEditing(): void {
    this.edited?.dispatchEvent(new Event("change", { bubbles: true }));
    this.edited = undefined;
  }
}

/** The browser would run a link's script a moment later, in real time. */
function followScriptLink(click: MouseEvent): void {
  const link = click.target instanceof Element ? click.target.closest("a[href^='javascript:' i]") : null;
  if (!link || click.defaultPrevented) return;
  click.preventDefault();
  // As code, "javascript:" is only a label.
  new Function(link.getAttribute("href") ?? "")();
}

/** A game may listen for keys on a box of its own, on which a player would click first. They go on from there to the page. */
function findKeyTarget(): Element {
  const focused = document.activeElement ?? document.documentElement;
  if (!focused.matches("body, button") || focused.closest(FOCUSABLE_BOX)) return focused;
  return Array.from(document.querySelectorAll(FOCUSABLE_BOX)).find((box) => box.checkVisibility()) ?? focused;
}

/** A player would scroll down to it. The page is scrolled back at once, since many games count places from the viewport. */
function findBelowFold({ x, y }: Point): Element | null {
  const top = scrollY;
  scrollTo({ top: top + y - innerHeight / 2, behavior: "instant" });
  const found = document.elementFromPoint(x, y + top - scrollY);
  scrollTo({ top, behavior: "instant" });
  return found;
}

/** A browser does this itself only for real events: a key types into a field, or presses the button that has the focus. */
function actByDefault(target: Element, key: string, down: boolean): "typed" | undefined {
  if (target instanceof HTMLButtonElement && key === (down ? "Enter" : " ")) target.click();
  if (!down || !(target instanceof HTMLInputElement || target instanceof HTMLTextAreaElement)) return undefined;
  if (key === "Enter") target.form?.requestSubmit();
  if (key.length > 1 && key !== "Backspace") return undefined;
  enterValue(target, key === "Backspace" ? target.value.slice(0, -1) : target.value + key);
  return "typed";
}
