// What the templates see of effects.
import { type Character, type Game, text, type TextArg, type WorldReader } from "../../engine";
import { EFFECT_IMAGE, localize } from "../../foundry";
import { WITHDRAWALS } from "../../games/common/character";
import type { EffectData } from "../../games/common/effect-fields";
import { durationText, effectTexts, roundsLeft } from "../../games/common/effect-text";
import { hasWithdrawn } from "../../games/common/withdrawal";

export const effectImage = ({ img }: Pick<EffectData, "img">): string => img || EFFECT_IMAGE;

/** What an effect does and for how long. With more than one game, it says which part is for which. */
export function effectSummary(effect: EffectData, games: readonly Game[]): string {
  const parts = games.flatMap((game): TextArg[] => {
    const words = effectTexts(game, effect);
    if (!words.length) return [];
    return [games.length > 1 ? text("PNP.Effect.InGame", { game: text(`PNP.GameTitle.${game}`), words }) : words];
  });
  return [...parts, durationText(effect)].map((each) => localize(each)).join(" · ");
}

/** The rows of the `pnp-effect-list` partial. */
export const effectRows = (effects: readonly EffectData[], games: readonly Game[]) =>
  effects.map((effect) => ({ name: effect.name, img: effectImage(effect), summary: effectSummary(effect, games) }));

/** A character's effects, for the `pnp-markers` partial. */
export function effectChips(character: Character, world: WorldReader, mayRemove: boolean) {
  if (!character.system.effects.length) return [];
  const fight = world.fightOf(character)?.fight;
  return character.system.effects.map((effect) => {
    const rounds = roundsLeft(effect, fight);
    const countdown =
      rounds > 1
        ? text("PNP.Effect.Chip.More", { rounds })
        : text(rounds > 0 ? "PNP.Effect.Chip.One" : "PNP.Effect.Chip.Last");
    return {
      id: effect.id,
      name: effect.name,
      img: effectImage(effect),
      countdown: effect.until === "rounds" && localize(countdown),
      summary: effectSummary({ ...effect, rounds }, [character.game]),
      mayRemove,
    };
  });
}

/** G4: what the `pnp-withdraw-buttons` partial draws. `selected` are those whom a click would be for. */
export function withdrawalView(character: Character, selected: string[]) {
  const ways = WITHDRAWALS.filter((how) => how !== character.system.withdrawn);
  return { ways, isAway: hasWithdrawn(character), count: selected.length > 1 && selected.length };
}
