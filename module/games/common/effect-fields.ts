// G2: how an effect is stored, on an item and on the character who has it.
import { boolean, counter, group, integer, list, longList, mutable, oneOf, string } from "../../engine/fields";
import { modifiers } from "./items";

export const MAX_EFFECTS = 50;
export const MAX_ROUNDS = 999;
/** G3: the most damage dice, or harm, that a hazard or an effect can do. */
export const MAX_DAMAGE = 99;

export const DURATIONS = ["scene", "rounds", "removed"] as const;

/** What an effect does, and for how long. Its modifiers always count, since it has no box to tick. */
export const effectFields = {
  modifiers,
  /** G3: what it does as each round ends. `damage` is dice in the dice pool, and `harm` is for Action Cards. */
  damage: integer(0, MAX_DAMAGE),
  harm: integer(0, MAX_DAMAGE),
  until: oneOf(DURATIONS),
  /** While `until` is "rounds": how many rounds it lasts after the one in which it is added. */
  rounds: integer(0, MAX_ROUNDS, 1),
};

/** An effect that nobody has yet. A blank `img` stands for the usual icon. */
export const effectData = group({ name: string(), img: string(), ...effectFields });
export type EffectData = ReturnType<typeof effectData.initial>;

/** The effects that a weapon or a complication leaves on its target. */
export const effectsLeft = list(effectData, { max: 5 });

const effect = group({
  id: string(),
  ...effectData.fields,
  /** The uuid of the fight whose rounds count it down, and the round in which it was added. Blank outside a fight. */
  fight: string(),
  round: counter(),
  /** A7: it came from the Area that they are in, and ends when they leave. */
  inArea: boolean(),
});
export type Effect = ReturnType<typeof effect.initial>;

export const effects = mutable(longList(list(effect, { max: MAX_EFFECTS }), "id"));
