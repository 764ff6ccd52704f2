import { cachedByItems, type Character, type ItemState, type Part } from "../../engine";
import type { Modifier } from "./items";

export interface OwnedModifier extends Omit<Modifier, "target"> {
  target: string;
  /** Names it in an intent's list of ticks. */
  id: string;
  /** The name of its item or effect. */
  name: string;
  item?: ItemState;
  /** Everyone can see where it comes from. */
  isPublic?: boolean;
}

/** `item` is undefined for the modifier of an effect. */
type Applies = (modifier: Pick<OwnedModifier, "target" | "skill">, item?: ItemState) => boolean;

const itemModifiers = cachedByItems(({ items }): OwnedModifier[] =>
  items.flatMap((item) => {
    const { id, name, system } = item;
    if (!("modifiers" in system) || ("equipped" in system && !system.equipped)) return [];
    return system.modifiers.map((modifier, index) => ({ id: `${id}:${index}`, name, item, ...modifier }));
  }),
);

function addEffectModifiers(
  found: OwnedModifier[],
  effects: Character["activeEffects"],
  applies: Applies,
  isPublic: boolean,
): void {
  for (const { name, modifiers } of effects) {
    for (const { target, skill, value } of modifiers.filter((each) => applies(each)))
      found.push({ target, skill, value, always: true, id: "", name, isPublic });
  }
}

/** The modifiers that a character's Talents, abilities, equipped gear and effects could give. */
export function modifiersOf(character: Character, applies: Applies): OwnedModifier[] {
  const found = itemModifiers(character).filter((modifier) => applies(modifier, modifier.item));
  addEffectModifiers(found, character.system.effects, applies, true);
  addEffectModifiers(found, character.activeEffects, applies, false);
  return found;
}

/** Whether an item is ticked on the sheet, which counts wherever nobody is asked. */
export function isTickedOnSheet(item: ItemState | undefined): boolean {
  return item !== undefined && "ticked" in item.system && item.system.ticked;
}

/** The parts that modifiers add to a sum: those that always count, and those that are ticked. */
export function modifierParts(character: Character, modifiers: OwnedModifier[], ticked?: readonly string[]): Part[] {
  return modifiers
    .filter((modifier) => modifier.always || (ticked ? ticked.includes(modifier.id) : isTickedOnSheet(modifier.item)))
    .map(({ name: label, value, isPublic }) =>
      isPublic ? { label, value } : { label, value, secret: character.uuid },
    );
}
