import type { Column, Part, Text, TextArg, WorldReader } from "../../../engine";
import { Refusal, sumOf, text } from "../../../engine";
import { allComplications, elementsOf, isBarred } from "../catalog";
import type { Difficulty, Effect, Grade, Mix } from "../rules/complications";
import { DIFFICULTIES, mixOf, sweepBumps } from "../rules/complications";
import type { CardCharacter } from "../schema/actor";
import type { AttackArgs, Offset } from "./args";
import type { AttackProfile } from "./profile";

/** One complication of one attack. `parts` holds what it costs, and then what has been offset. */
export interface Priced {
  id: string;
  name: TextArg;
  grade: Grade;
  column: Column;
  carried: boolean;
  parts: Record<Difficulty, Part[]>;
}

export interface AttackAttempt {
  attacker: CardCharacter;
  targets: CardCharacter[];
  blow: AttackProfile;
  args: AttackArgs;
  byGM: boolean;
}

export const perDifficulty = <T>(make: (kind: Difficulty) => T): Record<Difficulty, T> => ({
  bumps: make("bumps"),
  tests: make("tests"),
  resists: make("resists"),
  reductions: make("reductions"),
});

export const mixLeft = ({ parts }: Priced): Mix => perDifficulty((kind) => sumOf(parts[kind]));

const ONE_BLOW: readonly Effect[] = ["out", "knockedOut"];

/** C18, C20: the complications that were picked, and those that being prone or naming several targets brings. */
export function complicationsOf(world: WorldReader, { attacker, targets, blow, args, byGM }: AttackAttempt): Priced[] {
  const prone = attacker.system.conditions.knockedDown && !isBarred("prone", world);
  const sweeping = targets.length > 1 && !blow.area;
  if (!args.complications.length && !prone && !sweeping) return [];

  const catalog = allComplications(world, attacker);
  const situation = { round: world.fightOf(attacker)?.fight.round ?? 0, targets: targets.length };
  const priced = new Map<string, Priced>();
  const add = (pick: AttackArgs["complications"][number]) => {
    const complication = catalog.find(({ id }) => id === pick.id);
    const grade = complication?.grades[pick.grade];
    if (!complication || !grade) throw new Refusal("PNP.Cards.Refused.NoComplication", { name: pick.id });
    const mix = (byGM ? pick.mix : undefined) ?? mixOf(grade, situation);
    const { id, name, column, carried } = complication;
    const parts = perDifficulty((kind): Part[] => (mix[kind] ? [{ label: name, value: mix[kind] }] : []));
    priced.set(id, { id, name, grade, column, carried, parts });
  };
  for (const pick of args.complications) add(pick);
  if (prone && !priced.has("prone")) add({ id: "prone", grade: 0 });
  const sweeps = [...priced.values()].some(({ grade }) => grade.effect === "sweep");
  if (sweeping && !sweeps) add({ id: "sweep", grade: 0 });
  return [...priced.values()];
}

/** C19: against mooks a player drops one difficulty, except in a sweep. */
export function hasMookAllowance({ attacker, targets }: AttackAttempt, priced: Priced[]): boolean {
  const mooks = targets.length > 0 && targets.every(({ system }) => system.rank === "mook");
  return attacker.isPlayer && mooks && !priced.some(({ grade }) => grade.effect === "sweep");
}

/** C19: how many difficulties of a kind no offset can take. A named target always resists being put out at once. */
export function leastOf({ grade }: Priced, kind: Difficulty, { targets }: AttackAttempt): number {
  const anyNamed = targets.some(({ system }) => system.rank === "named");
  return Number(kind === "resists" && anyNamed && ONE_BLOW.includes(grade.effect));
}

/** C18, C19: the complications with their offsets taken off, and why any offset does not count. */
export function priceComplications(world: WorldReader, attempt: AttackAttempt, offsets: readonly Offset[]) {
  const priced = complicationsOf(world, attempt);
  const elements = offsets.length ? elementsOf(attempt.attacker, world) : [];
  const used = new Set<string>();
  const faults: Text[] = [];

  const apply = ({ complication, kind, by, element: id }: Offset): string | undefined => {
    const entry = priced.find((each) => each.id === complication);
    if (!entry || !sumOf(entry.parts[kind])) return "PNP.Cards.Refused.NothingToOffset";
    if (sumOf(entry.parts[kind]) <= leastOf(entry, kind, attempt)) return "PNP.Cards.Refused.KeepsResistance";
    const element = by === "style" ? elements.find((each) => each.id === id) : undefined;
    if (by === "style" && !element?.fits.includes(complication)) return "PNP.Cards.Refused.DoesNotFit";
    if (by === "mook" && !hasMookAllowance(attempt, priced)) return "PNP.Cards.Refused.NoAllowance";
    const source = element?.id ?? by;
    if (by !== "description" && used.has(source)) return "PNP.Cards.Refused.OffsetUsed";
    used.add(source);
    entry.parts[kind].push({ label: element?.name ?? text(`PNP.Cards.Offset.${by}`), value: -1 });
    return undefined;
  };
  for (const offset of offsets) {
    const fault = apply(offset);
    if (fault) faults.push(text(fault));
  }
  return { priced, faults };
}

/** A complication, with the difficulties that it finally has. */
export interface Costed extends Pick<Priced, "id" | "name" | "grade" | "column"> {
  mix: Mix;
}

/** C18, C20: the bumps that complications give to the defender at `index`. */
export function defenderBumps(costed: Costed[], index: number, targets: number): Part[] {
  return costed
    .map(({ name, grade, mix }) => {
      return { label: name, value: grade.effect === "sweep" ? sweepBumps(mix.bumps, index, targets) : mix.bumps };
    })
    .filter(({ value }) => value);
}

/** A mix in words, such as "1 bump, resist". */
export function mixInWords(mix: Mix): TextArg {
  const words = DIFFICULTIES.filter((kind) => mix[kind]).map((kind) => {
    const name = text(`PNP.Cards.Difficulty.${kind}`);
    return mix[kind] > 1 ? text("PNP.Cards.Times", { name, count: mix[kind] }) : name;
  });
  return words.length ? words : text("PNP.Cards.NoDifficulty");
}
