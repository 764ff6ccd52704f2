import { storedTrait } from "../trait-names";

/** What a control holds. A number box gives null when it is empty, and never rounds. */
export type ControlValue = string | number | boolean | null;

/** What a control does. It may throw a Refusal. */
export type Handler = (target: HTMLElement, event: Event) => unknown;

type Control = HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement;

export function isControl(element: Element): element is Control {
  return element.matches("input, select, textarea");
}

/** Goes by tag name, since a detached window has element classes of its own. */
export function isTextBox(element: Element): element is HTMLInputElement | HTMLTextAreaElement {
  return element.matches("textarea, input:not([type=checkbox], [type=radio], [type=file])");
}

export function closest(event: Event, selector: string): HTMLElement | null {
  // In a detached window `instanceof Element` is false, and the targets of our events are always elements.
  return (event.target as Element).closest<HTMLElement>(selector);
}

/** The value of `data-<name>` on an element or on the nearest ancestor that has it. Blank if there is none. */
export function closestData(element: Element, name: string): string {
  return element.closest(`[data-${name}]`)?.getAttribute(`data-${name}`) ?? "";
}

/** What Foundry has put in a drag. */
export const dragData = (event: DragEvent): unknown =>
  foundry.applications.ux.TextEditor.implementation.getDragEventData(event);

export function valueOf(element: Element): ControlValue {
  if (!isControl(element)) return null;
  if (element.type === "checkbox" && "checked" in element) return element.checked;
  if (element.hasAttribute("data-trait")) return storedTrait(element.value);
  if (element.type !== "number" && !element.hasAttribute("data-number")) return element.value;
  // A browser reports non-numeric text as empty, which would be mistaken for "not given".
  if (element.validity.badInput) return NaN;
  return element.value.trim() === "" ? null : Number(element.value);
}

/** What a screen reader would call a control. A refusal names it the same way. */
export function labelOf(element: Element): string {
  const label = isControl(element) ? element.labels?.[0]?.textContent : undefined;
  return (element.getAttribute("aria-label") ?? label ?? "").trim();
}

/** Puts a control back to the value that it was rendered with. */
function revert(control: Control): void {
  if ("options" in control) for (const option of control.options) option.selected = option.defaultSelected;
  else if ("checked" in control && control.type === "checkbox") control.checked = control.defaultChecked;
  else control.value = control.defaultValue;
}

/** Saves a control's value, or reverts it if that fails. Once saved, what was typed no longer outlasts a redraw. */
export async function saveOrRevert(control: Element, save: () => unknown): Promise<void> {
  const typed = isTextBox(control) ? control.value : "";
  try {
    await save();
    if (isTextBox(control)) control.defaultValue = typed;
  } catch (error) {
    if (isControl(control)) revert(control);
    throw error;
  }
}

/** The named controls of a form. */
export class FormValues {
  readonly #values = new Map<string, ControlValue[]>();

  constructor(initial: Record<string, ControlValue | string[] | undefined> = {}) {
    for (const [name, value] of Object.entries(initial)) if (value !== undefined) this.set(name, value);
  }

  /** Reads the controls that are there now, and remembers the values of those that are not. */
  read(form: HTMLElement): void {
    const controls = [...form.querySelectorAll("[name]")].filter(isControl);
    for (const { name } of controls) this.#values.set(name, []);
    for (const control of controls) {
      const isOneOfMany = control.type === "radio" || (control.type === "checkbox" && control.hasAttribute("value"));
      if (!isOneOfMany) this.#values.get(control.name)?.push(valueOf(control));
      else if ("checked" in control && control.checked) this.#values.get(control.name)?.push(control.value);
    }
  }

  get(name: string): ControlValue | undefined {
    return this.#values.get(name)?.[0];
  }

  set(name: string, value: ControlValue | string[]): void {
    this.#values.set(name, [value].flat());
  }

  text(name: string): string {
    return String(this.get(name) ?? "");
  }

  /** Undefined when the box is empty. It may be a fraction or NaN, which the rules refuse by name. */
  number(name: string): number | undefined {
    return this.text(name) === "" ? undefined : Number(this.get(name));
  }

  flag(name: string): boolean {
    return this.get(name) === true;
  }

  /** The ticked values of the checkboxes that share a name. */
  all(name: string): string[] {
    return this.#values.get(name)?.map(String) ?? [];
  }
}
