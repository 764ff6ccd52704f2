import {
  cachedByItems,
  excerpt,
  itemsOf,
  type ItemState,
  mention,
  type Part,
  Refusal,
  sumOf,
  text,
} from "../../engine";
import { modifierParts, modifiersOf } from "../common/modifiers";
import { UNARMED, type WeaponKind } from "../common/weapons";
import { cachedByRatings } from "./rating-cache";
import type { PoolCharacter } from "./schema/actor";
import { nameKey } from "./skill-names";
import { attributeParts } from "./traits";

/** P11, P12 */
export const WEAPON_SKILLS = {
  unarmed: "fighting",
  melee: "fighting",
  thrown: "athletics",
  muscle: "shooting",
  powered: "shooting",
} as const satisfies Record<WeaponKind, string>;

/** Undefined stands for bare hands. */
export type Weapon = ItemState<"weapon"> | undefined;

export const weaponKind = (weapon: Weapon): WeaponKind => weapon?.system.kind ?? "unarmed";

/** P24 */
export const isAreaWeapon = (weapon: Weapon): boolean => weapon?.system.area ?? false;

/** The weapons that are equipped, and then bare hands. */
export const readyWeapons = cachedByItems((owner): readonly Weapon[] => [
  ...itemsOf(owner, "weapon").filter(({ system }) => system.equipped),
  undefined,
]);

/** A weapon by its id or name, or else the first that is equipped. */
export function weaponOf(character: PoolCharacter, wanted: string | undefined): Weapon {
  if (!wanted) return readyWeapons(character)[0];
  const weapons = itemsOf(character, "weapon");
  const weapon =
    weapons.find(({ id }) => id === wanted) ?? weapons.find(({ name }) => nameKey(name) === nameKey(wanted));
  if (weapon || nameKey(wanted) === UNARMED) return weapon;
  throw new Refusal("PNP.Pool.Refused.UnknownWeapon", { who: mention(character), name: excerpt(wanted) });
}

function baseDamage(character: PoolCharacter, weapon: Weapon): Part[] {
  const might = attributeParts(character, "might");
  if (!weapon || weapon.system.kind === "unarmed") return might;
  if (weapon.system.kind !== "powered") return [...might, { label: weapon.name, value: 1 }];
  return [{ label: weapon.name, value: weapon.system.dice, secret: character.uuid }];
}

function damageWith(character: PoolCharacter, weapon: Weapon, ticks?: readonly string[]) {
  const modifiers = modifiersOf(
    character,
    ({ target }, item) => target === "damage" && (item?.type !== "weapon" || item.id === weapon?.id),
  );
  return {
    parts: [...baseDamage(character, weapon), ...modifierParts(character, modifiers, ticks)],
    optional: modifiers.filter(({ always }) => !always),
  };
}

const usualDamage = cachedByRatings((character, weapon: Weapon) => damageWith(character, weapon));

/** P13: the damage dice before Advantage, and the modifiers that could be ticked. Penalties to actions do not apply. */
export const damageOf = (character: PoolCharacter, weapon: Weapon, ticks?: readonly string[]) =>
  ticks ? damageWith(character, weapon, ticks) : usualDamage(character, weapon);

/** Modifiers cannot take a weapon's dice below 0, so they never reduce the dice that Advantage adds. */
export const damageDice = (parts: Part[]): number => Math.max(0, sumOf(parts));

export const weaponName = (weapon: Weapon) => weapon?.name ?? text("PNP.Pool.Attack.BareHands");
