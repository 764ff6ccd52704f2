import { compact, sumBy } from "es-toolkit";
import type { Part, TextArg, WorldReader } from "../../../engine";
import { Refusal, sumOf, text } from "../../../engine";
import { allComplications, type Complication, elementsOf, gradeAt, isBarred } from "../catalog";
import type { Difficulty, Effect, Grade, Mix } from "../rules/complications";
import { DIFFICULTIES, isRetired, mixOf } from "../rules/complications";
import { FRAMES, isPhysical } from "../rules/frames";
import { MAX_TARGETS } from "../../common/several";
import { isHero } from "../../common/sides";
import type { AttackArgs, Offset } from "./args";
import { testColumn } from "./frame";
import type { AttackAttempt } from "./profile";

/** One complication of one attack. `parts` holds what it costs, and then what has been offset. */
export interface PricedComplication extends Pick<Complication, "id" | "name" | "column" | "effects" | "carried"> {
  grade: Grade;
  parts: Record<Difficulty, Part[]>;
}

/** A complication with the difficulties that are left after offsets and overrules. */
export interface FinalComplication extends Omit<PricedComplication, "carried" | "parts"> {
  mix: Mix;
}

/** An attack whose complications have their final difficulties. */
export interface Attack extends AttackAttempt {
  complications: FinalComplication[];
}

export function withComplications(
  { attacker, targets, profile, args, byGM }: AttackAttempt,
  complications: FinalComplication[],
): Attack {
  return { attacker, targets, profile, args, byGM, complications };
}

export const perDifficulty = <T>(make: (kind: Difficulty) => T): Record<Difficulty, T> => ({
  bumps: make("bumps"),
  tests: make("tests"),
  resists: make("resists"),
  reductions: make("reductions"),
});

export const remainingMix = ({ parts }: PricedComplication): Mix => perDifficulty((kind) => sumOf(parts[kind]));

export const totalOf = (complications: FinalComplication[], kind: Difficulty) =>
  sumBy(complications, ({ mix }) => mix[kind]);

export const hasEffect = (complications: { grade: Grade }[], ...effects: Effect[]): boolean =>
  complications.some(({ grade }) => effects.includes(grade.effect));

/** C20: whether an attack goes no further than the first defender that it fails to hit. */
export const stopsAtMiss = (
  { rulings }: WorldReader,
  { profile, complications }: Pick<Attack, "profile" | "complications">,
): boolean => rulings.cards.sweepStops && !profile.area && hasEffect(complications, "sweep");

/** C18, C20: the complications that were picked, and those that being prone or naming several targets brings. */
export function complicationsOf(world: WorldReader, { attacker, targets, profile, args, byGM }: AttackAttempt) {
  const prone = isPhysical(profile.frame) && attacker.system.conditions.knockedDown && !isBarred("prone", world);
  const sweeping = targets.length > 1 && !profile.area;
  if (!args.complications.length && !prone && !sweeping) return [];

  const catalog = allComplications(world, attacker);
  const situation = { round: world.fightOf(attacker)?.fight.round ?? 0, targets: targets.length };
  const priced = new Map<string, PricedComplication>();
  const add = (pick: AttackArgs["complications"][number]) => {
    const complication = catalog.find(({ id }) => id === pick.id);
    const grade = complication && gradeAt(complication, pick.grade);
    if (!complication || !grade) throw new Refusal("PNP.Cards.Refused.NoComplication", { name: pick.id });
    const mix = (byGM ? pick.mix : undefined) ?? mixOf(grade, situation);
    const { id, name, effects, carried } = complication;
    const column = testColumn(profile.frame, complication.column);
    const parts = perDifficulty((kind): Part[] => (mix[kind] ? [{ label: name, value: mix[kind] }] : []));
    priced.set(id, { id, name, grade, column, effects, carried, parts });
  };
  for (const pick of args.complications) add(pick);
  if (prone && !priced.has("prone")) add({ id: "prone", grade: 0 });
  if (sweeping && !hasEffect([...priced.values()], "sweep")) add({ id: "sweep", grade: 0 });
  return [...priced.values()];
}

interface OffsetSource extends Pick<Offset, "by" | "element"> {
  value: string;
  label: TextArg;
}

function plainSource(by: "mook" | "description"): OffsetSource {
  return { by, value: by, label: text(`PNP.Cards.Offset.${by}`) };
}

/** C19: all that could offset a difficulty of the complication `id`. Only description can be used twice. */
export function offsetSources(world: WorldReader, attempt: AttackAttempt, all: PricedComplication[], id: string) {
  const { attacker, targets } = attempt;
  const styles = elementsOf(attacker, world)
    .filter(({ fits }) => fits.includes(id))
    .map(({ id, name }): OffsetSource => ({ by: "style", element: id, value: id, label: name }));
  // Against mooks a hero drops one difficulty, except in a sweep.
  const allMooks = targets.length > 0 && targets.every(({ system }) => system.rank === "mook");
  const hasMookAllowance = allMooks && isHero(attacker.uuid, world) && !hasEffect(all, "sweep");
  return [...styles, ...(hasMookAllowance ? [plainSource("mook")] : []), plainSource("description")];
}

/** C19: the difficulties of a kind that cannot be offset. A named target may always resist being put out at once. */
export function minimumOf(priced: PricedComplication, kind: Difficulty, { targets }: AttackAttempt): number {
  const anyNamed = targets.some(({ system }) => system.rank === "named");
  return Number(kind === "resists" && anyNamed && hasEffect([priced], "out", "knockedOut"));
}

/** C18, C19: the complications less their offsets. `refusals` has a key for each offset that does not count. */
export function priceComplications(world: WorldReader, attempt: AttackAttempt) {
  const priced = complicationsOf(world, attempt);
  if (!attempt.args.offsets.length) return { priced, refusals: [] };
  const used = new Set<string>();

  const apply = ({ complication, kind, by, element }: Offset): string | undefined => {
    const entry = priced.find((each) => each.id === complication);
    if (!entry || !sumOf(entry.parts[kind]))
      return entry && isRetired(entry.grade, kind) ? undefined : "PNP.Cards.Refused.NothingToOffset";
    if (sumOf(entry.parts[kind]) <= minimumOf(entry, kind, attempt)) return "PNP.Cards.Refused.KeepsResistance";
    const sources = offsetSources(world, attempt, priced, complication);
    const source = sources.find((each) => each.by === by && (by !== "style" || each.element === element));
    if (!source) return by === "style" ? "PNP.Cards.Refused.DoesNotFit" : "PNP.Cards.Refused.NoAllowance";
    if (by !== "description" && used.has(source.value)) return "PNP.Cards.Refused.OffsetUsed";
    used.add(source.value);
    entry.parts[kind].push({ label: source.label, value: -1 });
    return undefined;
  };
  return { priced, refusals: compact(attempt.args.offsets.map(apply)) };
}

/**
 * It is the same for two attempts of a GM whose complications cost the same, if the attacker's items and the world's
 * are the same too. Whatever else this file reads of an attempt must be in it.
 */
export function pricingKey(world: WorldReader, { attacker, targets, profile }: AttackAttempt): number {
  const round = world.fightOf(attacker)?.fight.round ?? 0;
  const flags = [
    profile.area,
    profile.ranged,
    attacker.system.conditions.knockedDown,
    isHero(attacker.uuid, world),
    targets.some(({ system }) => system.rank === "named"),
  ];
  const counts = (round * (MAX_TARGETS + 1) + targets.length) * FRAMES.length + FRAMES.indexOf(profile.frame);
  return flags.reduce((key, flag) => 2 * key + Number(flag), counts);
}

/** The complications as they will be unless the GM changes them on the card. */
export function previewComplications(world: WorldReader, attempt: AttackAttempt): FinalComplication[] {
  return priceComplications(world, attempt).priced.map((each) => ({ mix: remainingMix(each), ...each }));
}

/** A mix in words, such as "1 bump, resist". */
export function describeMix(mix: Mix): TextArg {
  const words = DIFFICULTIES.filter((kind) => mix[kind]).map((kind) => {
    const name = text(`PNP.Cards.Difficulty.${kind}`);
    return mix[kind] > 1 ? text("PNP.Cards.Times", { name, count: mix[kind] }) : name;
  });
  return words.length ? words : text("PNP.Cards.NoDifficulty");
}
