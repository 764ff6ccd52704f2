import { text } from "../../engine/text";
import type { Play } from "../../engine/action-context";
import type { Character } from "../../engine/world";

/** Spends a Drama point. Call it inside `play.once`. If the GM overrules an empty purse, it is free. */
export function spendDrama(play: Play, character: Character): void {
  const who = { who: character.uuid };
  const { drama } = character.system;
  play.require(drama > 0, "PNP.Refused.NoDrama", { who });
  play.change(character, { system: { drama: Math.max(0, drama - 1) } });
  play.note(text("PNP.Card.SpendsDrama", { who }));
}
