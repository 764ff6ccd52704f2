import type { ActionContext } from "../../engine/action-context";
import { text } from "../../engine/text";
import type { Character } from "../../engine/world";

/** Spends a Drama point. Call it inside `play.once`. If the GM overrules an empty purse, it is free. */
export function spendDrama(context: ActionContext, character: Character): void {
  const who = { who: character.uuid };
  const { drama } = character.system;
  context.require(drama > 0, "PNP.Refused.NoDrama", { who });
  context.change(character, { system: { drama: Math.max(0, drama - 1) } });
  context.note(text("PNP.Card.SpendsDrama", { who }));
}
