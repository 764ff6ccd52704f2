// G2: an effect in words, for cards, chips and sheets.
import { type Fight, type Game, signed, type Text, text } from "../../engine";
import type { Effect, EffectData } from "./effect-fields";
import { type Modifier, MODIFIER_TARGETS } from "./items";
import { traitText } from "./trait-text";

export const countsInGame = (game: Game, { target }: { target: string }): boolean =>
  MODIFIER_TARGETS[game].some((each) => each === target);

export function modifierText({
  target,
  skill,
  value,
  always = true,
}: { target: string } & Partial<Omit<Modifier, "target">>): Text {
  const what = target === "skill" && skill ? traitText(skill) : text(`PNP.Choice.target.${target}`);
  return text(always ? "PNP.Item.Modifier" : "PNP.Item.ModifierTicked", { value: signed(value ?? 0), what });
}

/** G3: the dice or the harm that an effect does as each round ends. */
export const damageIn = (game: Game, { damage, harm }: Pick<EffectData, "damage" | "harm">): number =>
  game === "pool" ? damage : harm;

/** What an effect does in one game. */
export function effectTexts(game: Game, effect: Pick<EffectData, "modifiers" | "damage" | "harm">): Text[] {
  const modifiers = effect.modifiers.filter((each) => countsInGame(game, each));
  const damage = damageIn(game, effect);
  return [
    ...modifiers.map((each) => modifierText({ ...each, always: true })),
    ...(damage ? [text(`PNP.Effect.Damage.${game}`, { damage })] : []),
  ];
}

/** The rounds that an effect has left after this one. It has them all until a fight begins to count it down. */
export function roundsLeft(effect: Effect, fight: Fight | undefined): number {
  return effect.fight === fight?.uuid ? effect.round + effect.rounds - fight.round : effect.rounds;
}

export function durationText({
  until,
  rounds,
  inArea,
}: Pick<EffectData, "until" | "rounds"> & { inArea?: boolean }): Text {
  if (inArea) return text("PNP.Area.WhileInside");
  if (until !== "rounds") return text(`PNP.Effect.Until.${until}`);
  return rounds > 1
    ? text("PNP.Effect.Rounds", { rounds })
    : text(rounds > 0 ? "PNP.Effect.OneRound" : "PNP.Effect.LastRound");
}

/** What an effect does in one game, and then how long it lasts. */
export const effectDetails = (game: Game, effect: EffectData): Text[] => [
  ...effectTexts(game, effect),
  durationText(effect),
];
