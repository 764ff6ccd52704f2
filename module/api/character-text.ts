// The API's calls for characters as text. They load on demand.
import * as v from "valibot";
import { createActors, requireMayCreate, withUnreadInNotes } from "../applications/character-text/create";
import { promptCharacters, usualGame } from "../applications/character-text/create-form";
import { actorAsText } from "../applications/character-text/sheet-text";
import { loadVocabulary } from "../applications/character-text/vocabulary";
import { checkedString } from "../engine";
import { isA } from "../foundry";
import { GAME_IDS } from "../games";
import { readCharacters, requireUnderstood } from "../games/character-text";
import { actorOf, parseOptions, type Who } from "./arguments";

export async function createCharacters(given: unknown, options?: object): Promise<Actor[] | undefined> {
  const { game, prompt, force } = parseOptions({ game: v.optional(v.picklist(GAME_IDS)) }, options);
  requireMayCreate();
  if (prompt) return promptCharacters(given === undefined ? given : checkedString("text", given), game);
  const text = checkedString("text", given);
  const characters = readCharacters(text, (await loadVocabulary())(), game, usualGame());
  if (!force || !characters.length) requireUnderstood(text, characters);
  return createActors(characters.map((each) => withUnreadInNotes(each, text)));
}

/** Unlike an action, this can be done for an actor in a compendium. */
export const formatCharacter = (who: Who): Promise<string> => actorAsText(isA("Actor", who) ? who : actorOf(who));
