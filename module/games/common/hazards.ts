// G3: what the hazards of both games share.
import { chunk, groupBy, uniq } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Character, Game, IntentType } from "../../engine";
import { anyNumber, normalizeTyped, ref, shortText, text, wholeNumber } from "../../engine";
import { MAX_DAMAGE } from "./effect-fields";
import { damageIn } from "./effect-text";
import { followAtEnd } from "./follow";
import { MAX_TARGETS, namedInTitle, targetsArg } from "./several";
import { hasWithdrawn } from "./withdrawal";

/** Each game adds its own `save`. */
export const hazardArgs = v.object({
  targets: targetsArg,
  name: v.optional(shortText, ""),
  /** Dice in the dice pool, and harm in Action Cards. */
  damage: anyNumber,
  /** If it comes as a round ends, that round as `roundStamp` gives it. */
  ended: v.optional(ref),
});

type Hazard = IntentType<v.InferInput<typeof hazardArgs>>;

export const checkedDamage = (game: Game, damage: unknown): number =>
  wholeNumber(text(`PNP.Hazard.Damage.${game}`), damage, 1, MAX_DAMAGE);

/** Checks a hazard's arguments, and gives its card a title. */
export function beginHazard<G extends Game>(context: ActionContext, game: G, args: v.InferOutput<typeof hazardArgs>) {
  const damage = checkedDamage(game, args.damage);
  const targets = uniq(args.targets).map((uuid) => context.character(uuid, game));
  const name = normalizeTyped(args.name) || text("PNP.Hazard.Name");
  context.title = text("PNP.Effect.Words", { words: name });
  const who = namedInTitle(context, targets);
  context.subtitle = text(args.ended ? "PNP.Hazard.AtRoundEnd" : "PNP.Hazard.Strikes", { who });
  return { name, damage, targets };
}

/**
 * G2: has the damage of effects follow the end of a round, with one card for all who have the same effect. Call it
 * before any effect expires. It gives those who will take damage. `key` tells apart the rounds that one card ends.
 */
export function followWithEffectDamage(
  context: ActionContext,
  hazard: Hazard,
  characters: Character[],
  ended: string,
  key = "effect",
): Character[] {
  const all = characters
    .filter(({ system }) => system.effects.length)
    .flatMap((character) =>
      character.system.effects.map((effect) => ({
        character,
        name: effect.name,
        damage: damageIn(character.game, effect),
      })),
    )
    .filter(({ character, damage }) => damage && !hasWithdrawn(character));
  if (!all.length) return [];
  const groups = Object.values(groupBy(all, ({ name, damage }) => `${damage} ${name}`));
  for (const [index, group] of groups.flatMap((each) => chunk(each, MAX_TARGETS)).entries()) {
    const [{ name = "", damage = 0 } = {}] = group;
    const targets = group.map(({ character }) => character.uuid);
    followAtEnd(context, `${key}${index}_`, hazard, { targets, name, damage, ended });
  }
  return all.map(({ character }) => character);
}
