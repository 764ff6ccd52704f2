import type { ItemState } from "../../engine";
import { readActor } from "../../foundry/live/world";
import { documentHooks, template } from "../../foundry";
import { modifier as modifierField } from "../../games/common/items";
import { showingRefusals } from "../../documents/refusals";
import { dragData } from "../base/controls";
import { addRow } from "../base/edit";
import type { Handlers } from "../base/windows";
import { SystemSheetMixin } from "./document-sheet";

const itemEffects = () => import("../effects/item-effects");

/** An item's sheet. A type with more to show extends it, with a template wrapped in the `pnp-item` partial. */
export class SystemItemSheet extends SystemSheetMixin<Item>(foundry.applications.sheets.ItemSheetV2) {
  static override DEFAULT_OPTIONS: object = { position: { width: 500, height: "auto" } };
  static override PARTS = { sheet: { template: template("sheets/item") } };

  override get title(): string {
    return this.document.name;
  }

  /** What a modifier or a style names can come and go with other items. */
  protected override renderHooks(): readonly string[] {
    return documentHooks("Item");
  }

  protected override async context(): Promise<object> {
    const { itemContext } = await import("./item-context");
    return itemContext(this.document, this.isEditable, (item) => this.details(item));
  }

  /** Added to the context. It is never called for a limited view. */
  protected details(item: ItemState): object | Promise<object> {
    const { actor } = this.document;
    const owner = actor ? readActor(actor).character : undefined;
    return import("./item-fields").then(({ itemFields }) => itemFields(item, owner));
  }

  /** An effect can be dropped on an item that leaves some. */
  protected override onOpen(): void {
    super.onOpen();
    this.element.addEventListener("dragover", (event) => event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      const data = dragData(event);
      if (this.isEditable) void showingRefusals(async () => (await itemEffects()).dropOnItem(this.document, data));
    });
  }

  protected override actions(): Handlers {
    return {
      ...super.actions(),
      editEffect: async ({ dataset: { index } }) =>
        (await itemEffects()).editEffect(this.document, index === undefined ? undefined : Number(index)),
      protect: async (box) => (await import("./item-fields")).setProtection(this.document, box),
      addModifier: ({ dataset: { target } }) =>
        addRow(this.document, "system.modifiers", { ...modifierField.initial(), target }),
    };
  }
}
