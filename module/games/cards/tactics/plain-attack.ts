// An attack's arguments and its harm, before a tactic adds anything to it.
import { memoize } from "es-toolkit";
import { parse } from "../../../engine";
import { type AttackArgs, attackArgs } from "../attack/args";
import { harmFrom } from "../harm";
import type { CardCharacter } from "../schema/actor";

const USUAL_ARGS = parse(attackArgs, { actor: "", weapon: undefined });

/** With no weapon named, it is the first that the attacker has in hand. */
export const argsFor = ({ uuid }: CardCharacter, weapon?: string): AttackArgs => ({
  ...USUAL_ARGS,
  actor: uuid,
  weapon,
});

const harmByReductions = memoize((reductions: number) =>
  memoize((full: number) => harmFrom([{ label: "", value: full }], 0, reductions).harm),
);

/** C15. `weaponHarm` is the weapon's harm less the target's armor. */
export const harmAt = (weaponHarm: number, margin: number, reductions = 0): number =>
  harmByReductions(reductions)(weaponHarm + margin);
