import type { ItemState } from "../../engine";
import { gameOf, itemStateOf, readActor } from "../../foundry/live/world";
import { documentHooks, template, translate } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import { modifier as modifierField } from "../../games/common/items";
import { ITEM_TYPES } from "../../games/schema";
import { addRow } from "../base/edit";
import type { Handlers } from "../base/windows";
import { SystemSheetMixin } from "./document-sheet";

/** An item's sheet. A type with more to show extends it, with a template wrapped in the `pnp-item` partial. */
export class SystemItemSheet extends SystemSheetMixin<Item>(foundry.applications.sheets.ItemSheetV2) {
  static override DEFAULT_OPTIONS: object = { position: { width: 460, height: "auto" } };
  static override PARTS = { sheet: { template: template("sheets/item") } };

  override get title(): string {
    return this.document.name;
  }

  /** What a modifier or a style names can come and go with other items. */
  protected override renderHooks(): readonly string[] {
    return documentHooks("Item");
  }

  protected override async context(): Promise<object> {
    const [item] = itemStateOf(this.document);
    if (!item) return {};
    const { name, img, type, system } = item;
    const game = gameOf(this.document.actor) ?? GAME_IDS.find((each) => ITEM_TYPES[each].includes(type)) ?? "cards";
    const heading = { name, img, game, typeLabel: translate(`TYPES.Item.${type}`), description: system.description };
    if (this.document.limited) return { ...heading, limited: true };
    return { ...heading, system, editable: this.isEditable, ...(await this.details(item)) };
  }

  /** Added to the context. It is never called for a limited view. */
  protected details(item: ItemState): object | Promise<object> {
    const { actor } = this.document;
    const owner = actor ? readActor(actor).character : undefined;
    return import("./item-fields").then(({ itemFields }) => itemFields(item, owner));
  }

  protected override actions(): Handlers {
    return {
      ...super.actions(),
      addModifier: ({ dataset: { target } }) =>
        addRow(this.document, "system.modifiers", { ...modifierField.initial(), target }),
    };
  }
}
