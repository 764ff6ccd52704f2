import type { ActionContext, Character, Objection, Text, WorldReader } from "../../engine";
import { mention, objectUnless, text } from "../../engine";

export const dramaObjections = (character: Character): Objection[] =>
  objectUnless(character.system.drama > 0, "PNP.Refused.NoDrama", { who: mention(character) });

export function hasDrama(world: WorldReader, uuid: string): boolean {
  const character = world.findCharacter(uuid);
  return character !== undefined && !dramaObjections(character).length;
}

export const spendsDrama = (character: Character): Text => text("PNP.Card.SpendsDrama", { who: mention(character) });

/** Takes a Drama point, if there is one. */
export function takeDrama(context: ActionContext, character: Character): void {
  context.change(character, { system: { drama: Math.max(0, character.system.drama - 1) } });
}

/** Spends a Drama point. Call it inside `once`. If the GM overrules the lack of one, it costs nothing. */
export function spendDrama(context: ActionContext, character: Character): void {
  context.check(dramaObjections(character));
  takeDrama(context, character);
  context.note(spendsDrama(character));
}
