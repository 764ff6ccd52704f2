// An attack's arguments and its harm, before a tactic adds anything to it.
import { BoundedMemo, parse } from "../../../engine";
import { type AttackArgs, attackArgs } from "../attack/args";
import { harmFrom } from "../harm";
import { MAX_HARM_PART } from "../rules/attack";
import type { CardCharacter } from "../schema/actor";

const USUAL_ARGS = parse(attackArgs, { actor: "", weapon: undefined });

/** With no weapon named, it is the first that the attacker has in hand. */
export const argsFor = ({ uuid }: CardCharacter, weapon?: string): AttackArgs => ({
  ...USUAL_ARGS,
  actor: uuid,
  weapon,
});

const harms = new BoundedMemo<number>();

/** C15. `weaponHarm` is the weapon's harm less the target's armor. */
export function harmAt(weaponHarm: number, margin: number, reductions = 0): number {
  const [value, halvings] = [weaponHarm + margin, Math.min(reductions, MAX_HARM_PART)];
  return harms.get(value * (MAX_HARM_PART + 1) + halvings, () => harmFrom([{ label: "", value }], 0, halvings).harm);
}
