import { Refusal } from "../engine/refusal";
import { formatText, type TextArg } from "../engine/text";
import type { World } from "../engine/world";

let english: ReadonlyMap<string, string> | undefined;

export function useEnglish(words: ReadonlyMap<string, string>): void {
  english = words;
}

/** Words in English, with the characters called by their names in a world. */
export function inEnglish(words: TextArg, world?: World): string {
  const name = (uuid: string) => {
    const character = world?.read(uuid);
    return character?.kind === "character" ? character.name : uuid;
  };
  return formatText(words, { translate: (key) => english?.get(key) ?? key, name });
}

/** Outside Foundry there are no translations, so the simulation gives each refusal its English message. */
export function withEnglishRefusals<T>(world: World | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (english && error instanceof Refusal) error.message = inEnglish(error.text, world);
    throw error;
  }
}
