// An attack's arguments and its harm, before a tactic adds anything to it.
import { range } from "es-toolkit";
import { BoundedMemo, parse } from "../../../engine";
import { type AttackArgs, attackArgs } from "../attack/args";
import { harmFrom } from "../harm";
import { MAX_HARM_PART } from "../rules/attack";
import type { CardCharacter } from "../schema/actor";
import { WIDEST_MARGIN } from "./chances";

const USUAL_ARGS = parse(attackArgs, { actor: "", weapon: undefined });

/** With no weapon named, it is the first that the attacker has in hand. */
export const argsFor = ({ uuid }: CardCharacter, weapon?: string): AttackArgs => ({
  ...USUAL_ARGS,
  actor: uuid,
  weapon,
});

const harms = new BoundedMemo<number[]>();

/** C15: the harm of a hit by each margin. `weaponHarm` is the weapon's harm less the target's armor. */
export function harmsByMargin(weaponHarm: number, reductions = 0): readonly number[] {
  const halvings = Math.min(reductions, MAX_HARM_PART);
  const harmBy = (margin: number) => harmFrom([{ label: "", value: weaponHarm + margin }], 0, halvings).harm;
  return harms.get(weaponHarm * (MAX_HARM_PART + 1) + halvings, () => range(WIDEST_MARGIN + 1).map(harmBy));
}

export const harmAt = (weaponHarm: number, margin: number): number => harmsByMargin(weaponHarm)[margin] ?? 0;
