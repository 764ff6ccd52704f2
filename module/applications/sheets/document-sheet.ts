import { attempt } from "../../documents/checked";
import { SYSTEM_ID } from "../../foundry/system";
import { closest, isControl, labelOf, valueOf } from "../base/controls";
import { addRow, removeRow, setValue } from "../base/edit";
import type { Handlers } from "../base/windows";

/** What is used of Foundry's document sheets. */
export declare class Sheet<D> {
  get document(): D;
  get isEditable(): boolean;
}

/** Only the portrait is saved by Foundry's form. Our controls have no `name`, and each saves itself. */
export const SHEET_OPTIONS = { classes: ["pnp-window"], form: { submitOnChange: true }, window: { resizable: true } };

interface OpenSheet extends Sheet<Actor | Item> {
  element: HTMLElement;
  render(): Promise<unknown>;
}

/** The item whose row holds a control, or else the sheet's own document. */
export function subjectOf({ document }: Sheet<Actor | Item>, control: HTMLElement): Actor | Item {
  const id = control.closest<HTMLElement>("[data-item-id]")?.dataset.itemId;
  return (id && "items" in document && document.items.get(id)) || document;
}

/** Saves each `data-field="path"` control when it changes. */
export function saveOnChange(sheet: OpenSheet): void {
  const save = (event: Event) => {
    const control = closest(event, "[data-field]");
    if (!control || !isControl(control)) return;
    event.stopPropagation();
    if (!sheet.isEditable) return;
    void attempt(async () => {
      try {
        await setValue(subjectOf(sheet, control), control.dataset.field ?? "", valueOf(control), labelOf(control));
      } catch (error) {
        if ("defaultValue" in control) control.value = control.defaultValue;
        throw error;
      }
    });
  };
  // Captured, so that Foundry's own listener on the form does not submit as well.
  sheet.element.addEventListener("change", save, { capture: true });
}

/** A window can be closed by a key while a box still holds unsaved text. */
export function saveTyping({ element }: OpenSheet): void {
  element.querySelector<HTMLElement>("[data-field]:focus")?.blur();
}

/** What every sheet can do. `data-list="path"` buttons add a row to a stored list, and remove the row at `data-index`. */
export function sheetActions(sheet: Sheet<Actor | Item>): Handlers {
  const path = (button: HTMLElement) => button.dataset.list ?? "";
  return {
    /** Foundry's own action wants the click on the picture itself, which a keyboard cannot reach. */
    pickImage: (button, event) => event.target === button && button.querySelector("img")?.click(),
    addRow: (button) => addRow(subjectOf(sheet, button), path(button)),
    removeRow: (button) => removeRow(subjectOf(sheet, button), path(button), Number(button.dataset.index)),
    /** Sets `data-path` to the number in `data-value`: a box of a track, or a pip. */
    setNumber: (button) => {
      return setValue(
        subjectOf(sheet, button),
        button.dataset.path ?? "",
        Number(button.dataset.value),
        labelOf(button),
      );
    },
  };
}

export function registerSheet(
  document: "Actor" | "Item" | "JournalEntryPage",
  sheet: unknown,
  types: readonly string[],
  label = "PNP.Sheet.Label",
): void {
  // The types want subtypes that are declared to them, and a sheet class with their own generics.
  const config = foundry.applications.apps.DocumentSheetConfig as unknown as {
    registerSheet(type: unknown, scope: string, sheet: unknown, options: object): void;
  };
  config.registerSheet(foundry.documents[document], SYSTEM_ID, sheet, { types, makeDefault: true, label });
}
