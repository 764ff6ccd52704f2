import type { Character, ItemState, Part } from "../../engine";
import type { Modifier } from "./items";

export interface OwnedModifier extends Modifier {
  /** Names it in an intent's list of ticks. */
  id: string;
  item: ItemState;
}

/** The modifiers that a character's Talents, abilities and equipped gear could give. */
export function modifiersOf(
  character: Character,
  applies: (modifier: Modifier, item: ItemState) => boolean,
): OwnedModifier[] {
  return character.items.flatMap((item) => {
    const { system } = item;
    if (!("modifiers" in system) || ("equipped" in system && !system.equipped)) return [];
    return system.modifiers.flatMap((modifier, index) =>
      applies(modifier, item) ? { ...modifier, id: `${item.id}:${index}`, item } : [],
    );
  });
}

/** Whether an item is ticked on the sheet, which counts wherever nobody is asked. */
export function isTickedOnSheet({ system }: ItemState): boolean {
  return "ticked" in system && system.ticked;
}

/** The parts that modifiers add to a sum: those that always count, and those that are ticked. */
export function modifierParts(character: Character, modifiers: OwnedModifier[], ticked?: readonly string[]): Part[] {
  return modifiers
    .filter((modifier) => modifier.always || (ticked ? ticked.includes(modifier.id) : isTickedOnSheet(modifier.item)))
    .map(({ item, value }) => ({ label: item.name, value, secret: character.uuid }));
}
