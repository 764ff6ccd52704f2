/** P13 tells these apart. `muscle` is a bow or sling; `powered` is a gun or crossbow, with damage dice of its own. */
export const WEAPON_KINDS = ["unarmed", "melee", "thrown", "muscle", "powered"] as const;
export type WeaponKind = (typeof WEAPON_KINDS)[number];

export function isRanged(kind: WeaponKind): boolean {
  return kind !== "unarmed" && kind !== "melee";
}

/** Names bare hands where a weapon is asked for. With none named, a character uses their first. */
export const UNARMED = "unarmed";
