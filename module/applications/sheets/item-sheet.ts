import { fieldAt, group, type ItemState, type ItemType, valueAt } from "../../engine";
import { gameOf, itemStateOf } from "../../foundry/live/world";
import { template, translate } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import { MODIFIER_TARGETS, modifier as modifierField } from "../../games/common/items";
import { ITEM_FIELDS, ITEM_TYPES } from "../../games/schema";
import { addRow } from "../base/edit";
import { fieldView } from "../base/field-view";
import type { Handlers } from "../base/windows";
import { SystemSheetMixin } from "./document-sheet";

/** The fields that each type's sheet offers, by the game that uses them. */
const LAYOUT: Partial<Record<ItemType, Partial<Record<"both" | "pool" | "cards", string[]>>>> = {
  skill: { both: ["rating", "attribute", "countsAs"] },
  weapon: { both: ["kind", "equipped"], pool: ["dice"], cards: ["weight", "size", "frame", "area"] },
  armor: { both: ["equipped"], cards: ["weight", "frame"] },
  gear: { both: ["quantity", "equipped"] },
  ability: { both: ["speed", "parriesRanged", "precise"] },
};

/** An item's sheet. A type with more to show extends it, with a template wrapped in the `pnp-item` partial. */
export class SystemItemSheet extends SystemSheetMixin<Item>(foundry.applications.sheets.ItemSheetV2) {
  static override DEFAULT_OPTIONS: object = { position: { width: 460, height: "auto" } };
  static override PARTS = { sheet: { template: template("sheets/item") } };

  override get title(): string {
    return this.document.name;
  }

  protected override context(): object {
    const [item] = itemStateOf(this.document);
    if (!item) return {};
    const { name, img, type, system } = item;
    const game = gameOf(this.document.actor) ?? GAME_IDS.find((each) => ITEM_TYPES[each].includes(type)) ?? "cards";
    const heading = { name, img, game, typeLabel: translate(`TYPES.Item.${type}`), description: system.description };
    if (this.document.limited) return { ...heading, limited: true };
    return { ...heading, system, editable: this.isEditable, ...this.details(item) };
  }

  /** Added to the context. It is never called for a limited view. */
  protected details(item: ItemState): object {
    const owner = gameOf(this.document.actor);
    const games = GAME_IDS.filter((game) => ITEM_TYPES[game].includes(item.type) && game === (owner ?? game));
    const shape = group(ITEM_FIELDS[item.type]);
    const control = (name: string) => {
      const field = fieldAt(shape, name);
      const label = translate(`PNP.Field.${name}`);
      return field ? fieldView(field, `system.${name}`, valueAt(item.system, name), label) : [];
    };
    const isUsed = (name: string) => name !== "dice" || valueAt(item.system, "kind") === "powered";
    const sections = (["both", ...games] as const)
      .map((part) => ({
        game: part === "both" ? undefined : part,
        heading: part !== "both" && games.length > 1 && translate(`PNP.GameTitle.${part}`),
        fields: LAYOUT[item.type]?.[part]?.filter(isUsed).flatMap(control) ?? [],
      }))
      .filter(({ fields }) => fields.length);
    if (!("modifiers" in item.system)) return { sections };

    const modifiers = item.system.modifiers.map((modifier) => {
      const offered = GAME_IDS.filter(
        (game) => games.includes(game) || MODIFIER_TARGETS[game].some((each) => each === modifier.target),
      );
      const groups = offered.map((game) => ({
        label: translate(`PNP.GameTitle.${game}`),
        options: MODIFIER_TARGETS[game].map((value) => ({ value, selected: value === modifier.target })),
      }));
      return { ...modifier, groups };
    });
    return { sections, modifiers, hasModifiers: true, firstTarget: MODIFIER_TARGETS[games[0] ?? "pool"][0] };
  }

  protected override actions(): Handlers {
    return {
      ...super.actions(),
      addModifier: ({ dataset: { target } }) =>
        addRow(this.document, "system.modifiers", { ...modifierField.initial(), target }),
    };
  }
}
