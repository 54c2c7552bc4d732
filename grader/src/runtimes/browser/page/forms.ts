// What a player sees to before pressing a form's button, in the plainest way: the first choice, and any name.

const NAMES = ["Robin", "Alex", "Charlie", "Jo"];
const SMALL_NUMBER = "3";

const shows = (element: Element): boolean => element.checkVisibility({ visibilityProperty: true });

/** React puts a setter on the field itself, and takes a value that came through that for its own. */
export function enterValue(field: HTMLInputElement | HTMLTextAreaElement | HTMLSelectElement, value: string): void {
  Reflect.set(Object.getPrototypeOf(field), "value", value, field);
  field.dispatchEvent(new InputEvent("input", { bubbles: true }));
}

function findAnswer(field: HTMLInputElement | HTMLSelectElement, turn: number): string | undefined {
  if (field instanceof HTMLSelectElement)
    return Array.from(field.options).find(({ value, disabled }) => value !== "" && !disabled)?.value;
  if (!field.required) return undefined;
  if (field.type === "number") return field.min || SMALL_NUMBER;
  return field.type === "text" ? NAMES[turn % NAMES.length] : undefined;
}

/** Makes each choice that is still open, and fills in each field that may not stay empty. */
export function completeForms(): void {
  const radios = Array.from(document.querySelectorAll<HTMLInputElement>("input[type=radio]:enabled"));
  for (const [first, ...others] of Map.groupBy(radios, ({ name }) => name).values()) {
    // A radio button is often hidden behind a label of the page's own design.
    const isOpen = first && ![first, ...others].some(({ checked }) => checked);
    if (isOpen && [first, ...(first.labels ?? [])].some(shows)) first.click();
  }
  const fields = document.querySelectorAll<HTMLInputElement | HTMLSelectElement>("input:enabled, select:enabled");
  for (const [turn, field] of fields.entries()) {
    const answer = field.value === "" && shows(field) ? findAnswer(field, turn) : undefined;
    if (answer === undefined) continue;
    enterValue(field, answer);
    field.dispatchEvent(new Event("change", { bubbles: true }));
  }
}
