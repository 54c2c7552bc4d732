// Keys for the marking page. They act only while the focus is on one of the form's choices, or on nothing, so typing,
// the replay's own keys and a screen reader's are left alone.

const form = document.querySelector("form:has([data-criterion])");

function criteria() {
  return [...form.querySelectorAll("[data-criterion]")].filter((each) => !each.closest("details:not([open])"));
}

function current() {
  return document.activeElement.closest("[data-criterion]") ?? criteria()[0];
}

function enter(criterion) {
  (criterion?.querySelector(":checked") ?? criterion?.querySelector("input:not([type=hidden])"))?.focus();
}

function move(by) {
  const all = criteria();
  enter(all[all.indexOf(current()) + by]);
}

function pick(input) {
  input?.focus();
  input?.click();
}

const KEYS = {
  j: () => move(1),
  k: () => move(-1),
  a: () => pick(current()?.querySelector("[data-suggested]")),
  r: () => form.elements.reason.focus(),
  n: () => document.querySelector("[data-next]").click(),
  Enter: () => form.requestSubmit(),
  o() {
    const overrides = form.querySelector("[data-overrides]");
    overrides?.setAttribute("open", "");
    enter(overrides?.querySelector("[data-criterion]"));
  },
};

if (form) {
  document.querySelector("[data-keys]").hidden = false;
  if (!form.querySelector("[autofocus]")) criteria()[0]?.querySelector(":checked")?.focus({ preventScroll: true });
  document.addEventListener("keydown", (event) => {
    const { key, target, ctrlKey, metaKey, altKey } = event;
    if (ctrlKey || metaKey || altKey || !target.matches("body, [data-criterion] :is([type=radio], [type=checkbox])"))
      return;
    const level = () => pick(current()?.querySelectorAll("[data-level], [type=checkbox]")[key - 1]);
    const act = /^[1-9]$/.test(key) ? level : KEYS[key];
    if (!act) return;
    event.preventDefault();
    act();
  });
}
