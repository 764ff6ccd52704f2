// What the actions share that are done to several characters at once, and have nobody who acts.
import { partition, uniq } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, Character, Mention, WorldReader } from "../../engine";
import { GM_ONLY, mention, ref, Refusal, text } from "../../engine";

export const MAX_TARGETS = 100;

export const targetsArg = v.pipe(v.array(ref), v.minLength(1), v.maxLength(MAX_TARGETS));

/** The characters of either game. It refuses if one is gone. */
export function requireCharacters(world: WorldReader, uuids: string[]): Character[] {
  return uniq(uuids).map((uuid) => {
    const character = world.findCharacter(uuid);
    if (!character) throw new Refusal("PNP.Refused.CharacterGone");
    return character;
  });
}

/**
 * Those whom a card's title may name. Any who are hidden go in a note for the GM instead, unless all are, since the
 * whole card is then kept from the players.
 */
export function namedInTitle(context: ActionContext, characters: Pick<Character, "uuid" | "hidden">[]): Mention[] {
  const [hidden, seen] = partition(characters, (each) => each.hidden);
  if (!seen.length) return hidden.map(mention);
  if (hidden.length) context.note(text("PNP.Card.AlsoHidden", { who: hidden.map(mention) }), { secret: GM_ONLY });
  return seen.map(mention);
}

/** Does something for one of several characters. If they are hidden, only the GM sees the lines that it shows. */
export function forOneOfSeveral<T>(context: ActionContext, character: Character, work: () => T): T {
  const from = context.lines.length;
  const result = work();
  if (character.hidden) for (const line of context.lines.slice(from)) line.secret = GM_ONLY;
  return result;
}
