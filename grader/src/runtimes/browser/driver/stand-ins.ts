// Small scripts that take the place of libraries which only adorn a game.

import { WORD_ICONS } from "../page-link.ts";

export const ICON_FONT = /font-?awesome|(bootstrap-|box|remix|un|ion)icon|Material\+(Icons|Symbols)/i;
/** Without its font an icon has no size, and a button that is only an icon could not be clicked. */
export const ICON_STYLE = `
  :is(i, span):is([class*="fa-"], [class*="bi-"], [class*="bx-"], [class^="ri-"], [class*="uil-"], ${WORD_ICONS}), ion-icon {
    display: inline-block; width: 1em; height: 1em; overflow: hidden }`;
/** Some sets of icons come as a script. */
export const ICON_SCRIPT = `document.head.appendChild(document.createElement("style")).textContent = ${JSON.stringify(ICON_STYLE)};`;

const CONFETTI = `
  globalThis.confetti = Object.assign(async () => {}, { create: () => confetti, reset() {} });
  globalThis.JSConfetti = class { async addConfetti() {} clearCanvas() {} };`;

/** SweetAlert's boxes become the browser's own, so that their words are in the scene. */
const SWEET_ALERT = `
  globalThis.swal = globalThis.Swal = async (first, second = "") => {
    const { title = "", text = "", html = "" } = typeof first === "object" ? first : { title: first, text: second };
    await undefined;
    alert([title, text, html].join(" ").replace(/<[^<>]*>/g, " ").trim());
    return { isConfirmed: true, value: true };
  };
  Object.assign(Swal, { fire: Swal, mixin: () => Swal, close() {} });`;

/** Howler plays sounds. */
const HOWLER = `
  const silent = () => new Proxy({}, { get: (_, name, self) => (name === "then" ? undefined : () => name !== "playing" && self) });
  globalThis.Howler = silent();
  globalThis.Howl = function ({ onload } = {}) {
    if (onload) setTimeout(onload);
    return silent();
  };`;

/** GSAP changes the numbers of a game's own objects over time, here at an even pace. An element only gets its last opacity. */
const GSAP = `
  globalThis.gsap = {
    to(target, { duration = 0.5, delay = 0, onComplete, ...goals }) {
      if (typeof target === "string") target = document.querySelector(target);
      const names = Object.keys(goals).filter((name) => !(target instanceof Node) && typeof target?.[name] === "number");
      const [from, startMs] = [names.map((name) => target[name]), performance.now() + delay * 1000];
      requestAnimationFrame(function step() {
        const share = Math.min(1, Math.max(0, performance.now() - startMs) / (duration * 1000 || 1));
        names.forEach((name, at) => (target[name] = from[at] + (goals[name] - from[at]) * share));
        if (share < 1) return requestAnimationFrame(step);
        if (target?.style && "opacity" in goals) target.style.opacity = goals.opacity;
        onComplete?.();
      });
    },
    fromTo: (target, _from, goals) => gsap.to(target, goals),
    from: (_target, { duration, delay, onComplete }) => gsap.to({}, { duration, delay, onComplete }),
  };`;

/** `isPartial` where a game may rely on more of the library than the stand-in has. */
const STAND_INS = [
  { name: /confetti/i, script: CONFETTI, isPartial: false },
  { name: /sweetalert/i, script: SWEET_ALERT, isPartial: false },
  { name: /howler/i, script: `{${HOWLER}}`, isPartial: false },
  { name: /\/gsap(\.min)?\.js$/i, script: GSAP, isPartial: true },
];

export function findStandIn({ pathname }: URL): { script: string; isPartial: boolean } | undefined {
  return STAND_INS.find(({ name }) => name.test(pathname));
}

/** Libraries that do nothing until a game calls them, which raises an error where they are missing. */
const CALLED_LIBRARY =
  /\b(lodash|underscore|modernizr|prefixfree|axios|moment|anime|tone|toastr|toastify|particles|typed|aos|dat\.gui|stats|hammer|jquery-ui|polyfill)\b[^/]*\.js$/i;

export const isCalledLibrary = ({ pathname }: URL): boolean => CALLED_LIBRARY.test(pathname);
