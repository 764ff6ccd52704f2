// G2: the effects that a weapon or a complication leaves, in words.
import { type Text, text } from "../../../engine";
import type { EffectData } from "../../common/effect-fields";
import { effectDetails } from "../../common/effect-text";

/** Each effect's name, with what it does and how long it lasts. */
export const describeEffects = (effects: EffectData[] = []): Text[] =>
  effects.map((effect) =>
    text("PNP.Cards.Attack.EffectLeft", { name: effect.name, details: effectDetails("cards", effect) }),
  );
