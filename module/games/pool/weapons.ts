import { excerpt, itemsOf, type ItemState, mention, type Part, Refusal, text } from "../../engine";
import { modifierParts, modifiersOf, type OwnedModifier } from "../common/modifiers";
import { UNARMED, type WeaponKind } from "../common/weapons";
import type { PoolCharacter } from "./schema/actor";
import { attributeName, nameKey } from "./traits";

/** P11, P12 */
export const WEAPON_SKILLS = {
  unarmed: "fighting",
  melee: "fighting",
  thrown: "athletics",
  muscle: "shooting",
  powered: "shooting",
} as const satisfies Record<WeaponKind, string>;

export type Weapon = ItemState<"weapon"> | undefined;

export const weaponKind = (weapon: Weapon): WeaponKind => weapon?.system.kind ?? "unarmed";

/** The weapons that are equipped, and then bare hands. */
export function readyWeapons(character: PoolCharacter): Weapon[] {
  return [...itemsOf(character, "weapon").filter(({ system }) => system.equipped), undefined];
}

/** A weapon by its id or name, or else the first that is equipped. Nothing stands for bare hands. */
export function weaponOf(character: PoolCharacter, wanted: string | undefined): Weapon {
  if (!wanted) return readyWeapons(character)[0];
  const weapons = itemsOf(character, "weapon");
  const weapon =
    weapons.find(({ id }) => id === wanted) ?? weapons.find(({ name }) => nameKey(name) === nameKey(wanted));
  if (weapon || nameKey(wanted) === UNARMED) return weapon;
  throw new Refusal("PNP.Pool.Refused.UnknownWeapon", { who: mention(character), name: excerpt(wanted) });
}

/** P13: the damage dice before Advantage. No penalty to actions touches them. */
export function damageOf(
  character: PoolCharacter,
  weapon: Weapon,
  ticks?: readonly string[],
): { parts: Part[]; optional: OwnedModifier[] } {
  const secret = character.uuid;
  const might = { label: attributeName("might"), value: character.system.attributes.might, secret };
  const modifiers = modifiersOf(
    character,
    ({ target, item }) => target === "damage" && (item.type !== "weapon" || item.id === weapon?.id),
  );
  let base: Part[] = [might];
  if (weapon?.system.kind === "powered") base = [{ label: weapon.name, value: weapon.system.dice, secret }];
  else if (weapon && weapon.system.kind !== "unarmed") base = [might, { label: weapon.name, value: 1 }];
  return {
    parts: [...base, ...modifierParts(character, modifiers, ticks)],
    optional: modifiers.filter(({ always }) => !always),
  };
}

export const weaponName = (weapon: Weapon) => weapon?.name ?? text("PNP.Pool.Attack.BareHands");
