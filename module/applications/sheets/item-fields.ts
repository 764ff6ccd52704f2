import { type Character, fieldAt, group, type ItemState, type ItemType, valueAt, wholeNumber } from "../../engine";
import { translate } from "../../foundry";
import { itemStateOf } from "../../foundry/live/world";
import { GAME_IDS } from "../../games/common/character";
import { countsInGame } from "../../games/common/effect-text";
import { MAX_MODIFIER, MODIFIER_TARGETS } from "../../games/common/items";
import { protectionIn, withProtection } from "../../games/common/protection";
import { ITEM_FIELDS, ITEM_TYPES } from "../../games/schema";
import { labelOf, valueOf } from "../base/controls";
import { edit } from "../base/edit";
import { fieldView } from "../base/field-view";
import { knownSkillNames } from "../known-skills";
import { modifierWarning } from "./modifier-warning";

/** The fields that each type's sheet offers, by the game that uses them. */
const LAYOUT: Partial<Record<ItemType, Partial<Record<"both" | "pool" | "cards", string[]>>>> = {
  skill: { both: ["rating", "attribute", "countsAs"] },
  weapon: { both: ["kind", "equipped", "area"], pool: ["dice"], cards: ["weight", "size", "frame", "column"] },
  armor: { both: ["equipped"], cards: ["weight", "frame"] },
  gear: { both: ["quantity", "equipped"] },
  ability: { both: ["speed", "parriesRanged", "precise"] },
  effect: { both: ["until", "rounds"], pool: ["damage"], cards: ["harm"] },
};

/** The controls of a plain item's sheet: its fields, by game, and its modifiers. */
export function itemFields(item: ItemState, owner: Character | undefined): object {
  const isEffect = item.type === "effect";
  const games = GAME_IDS.filter(
    (game) => (isEffect || ITEM_TYPES[game].includes(item.type)) && game === (owner?.game ?? game),
  );
  const shape = group(ITEM_FIELDS[item.type]);
  const control = (name: string) => {
    const field = fieldAt(shape, name);
    const label = translate(`PNP.Field.${name}`);
    return field ? fieldView(field, `system.${name}`, valueAt(item.system, name), label) : [];
  };
  const isUsed = (name: string) =>
    (name !== "dice" || valueAt(item.system, "kind") === "powered") &&
    (name !== "rounds" || valueAt(item.system, "until") === "rounds");
  // It is shown as one number under the dice pool, and not among the modifiers.
  const ownProtection = item.type === "armor" ? protectionIn(item.system.modifiers) : undefined;
  const sections = (["both", ...games] as const)
    .map((part) => ({
      game: part === "both" ? undefined : part,
      heading: part !== "both" && games.length > 1 && translate(`PNP.GameTitle.${part}`),
      fields: LAYOUT[item.type]?.[part]?.filter(isUsed).flatMap(control) ?? [],
      protection: part === "pool" && item.type === "armor" && { value: ownProtection?.value ?? 0 },
    }))
    .filter(({ fields, protection }) => fields.length || protection);
  if (!("modifiers" in item.system)) return { sections };

  const modifiers = item.system.modifiers.flatMap((modifier, index) => {
    if (modifier === ownProtection) return [];
    const offered = GAME_IDS.filter((game) => games.includes(game) || countsInGame(game, modifier));
    const groups = offered.map((game) => ({
      label: translate(`PNP.GameTitle.${game}`),
      options: MODIFIER_TARGETS[game].map((value) => ({ value, selected: value === modifier.target })),
    }));
    return { ...modifier, index, groups, warning: modifierWarning(modifier, item, owner) };
  });
  return {
    sections,
    modifiers,
    skills: knownSkillNames(),
    hasModifiers: true,
    mayTick: !isEffect,
    firstTarget: isEffect ? "actions" : MODIFIER_TARGETS[games[0] ?? "pool"][0],
  };
}

/** Stores the protection that was typed on an armor's sheet. */
export function setProtection(armor: Item, box: HTMLElement): Promise<unknown> {
  const value = wholeNumber(labelOf(box), valueOf(box) ?? "", -MAX_MODIFIER, MAX_MODIFIER);
  return edit(armor, "system.modifiers", (stored) => {
    const [item] = itemStateOf(armor);
    return item?.type === "armor" ? withProtection(item.system.modifiers, value) : stored;
  });
}
