import { showingRefusals } from "../../documents/refusals";
import { SYSTEM_ID } from "../../foundry";
import { closest, closestData, isControl, labelOf, saveOrRevert, valueOf } from "../base/controls";
import { addRow, edit, removeRow, setValue } from "../base/edit";
import { type Handlers, LiveApplicationMixin, withHandlebars } from "../base/windows";

/** The members that we use of Foundry's document sheets. */
declare class CoreSheet<D> {
  get document(): D;
  get isEditable(): boolean;
  /** Only an actor's sheet has this. */
  protected _onDropItem(event: DragEvent, item: Item): Promise<unknown>;
}

/** Extends Foundry's actor or item sheet. Each `data-field="path"` control saves itself when it changes. */
export function SystemSheetMixin<D extends Actor | Item>(base: unknown) {
  return class SystemSheet extends LiveApplicationMixin<CoreSheet<D>>(withHandlebars(base)) {
    static override DEFAULT_OPTIONS: object = {
      classes: ["pnp-window"],
      // Foundry's form saves only the portrait, since our controls have no `name`.
      form: { submitOnChange: true },
      window: { resizable: true },
    };

    /** The item whose row holds a control, or else the sheet's own document. */
    protected documentAt(control: HTMLElement): Actor | Item {
      const document: Actor | Item = this.document;
      return ("items" in document && document.items.get(closestData(control, "item-id"))) || document;
    }

    #save(control: HTMLElement, path = "", value: unknown): Promise<unknown> {
      return setValue(this.documentAt(control), path, value, labelOf(control));
    }

    protected override onOpen(): void {
      const onChange = (event: Event) => {
        const control = closest(event, "[data-field]");
        if (!control || !isControl(control)) return;
        event.stopPropagation();
        if (!this.isEditable) return;
        void showingRefusals(() =>
          saveOrRevert(control, () => this.#save(control, control.dataset.field, valueOf(control))),
        );
      };
      // Captured, so that Foundry's own listener on the form does not submit as well.
      this.element.addEventListener("change", onChange, { capture: true });
      const { element } = this;
      void import("../rich-text/view").then(({ watchEditors }) => {
        const save = (path: string, html: string) => this.isEditable && edit(this.document, path, () => html);
        watchEditors(element, save, () => this.render());
      });
    }

    /** `data-list="path"` buttons add a row to a stored list, or remove the row at `data-index`. */
    protected override actions(): Handlers {
      const list = (button: HTMLElement) => button.dataset.list ?? "";
      return {
        /** Foundry's own action needs a click on the picture itself, which a keyboard cannot reach. */
        pickImage: (button, event) => event.target === button && button.querySelector("img")?.click(),
        addRow: (button) => addRow(this.documentAt(button), list(button)),
        removeRow: (button) => removeRow(this.documentAt(button), list(button), Number(button.dataset.index)),
        /** Sets `data-path` to the number in `data-value`, as for a box of a track. */
        setNumber: (button) => this.#save(button, button.dataset.path, Number(button.dataset.value)),
      };
    }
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
