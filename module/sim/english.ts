import areas from "../../lang/en/areas.json" with { type: "json" };
import complications from "../../lang/en/cards-complications.json" with { type: "json" };
import cards from "../../lang/en/cards.json" with { type: "json" };
import effects from "../../lang/en/effects.json" with { type: "json" };
import engine from "../../lang/en/engine.json" with { type: "json" };
import pool from "../../lang/en/pool.json" with { type: "json" };
import tactics from "../../lang/en/tactics.json" with { type: "json" };
import { RULES_ENGLISH } from "../engine/english";
import { Refusal } from "../engine/refusal";
import { formatText, type TextArg } from "../engine/text";
import type { World } from "../engine/world";

const english = new Map([
  ...RULES_ENGLISH,
  ...Object.entries({ ...areas, ...cards, ...complications, ...effects, ...engine, ...pool, ...tactics }),
]);

/** Words in English, with the characters called by their names in a world. */
export function inEnglish(words: TextArg, world?: World): string {
  const name = (uuid: string) => {
    const character = world?.read(uuid);
    return character?.kind === "character" ? character.name : uuid;
  };
  return formatText(words, { translate: (key) => english.get(key) ?? key, name });
}

/** Outside Foundry there are no translations, so the simulation gives each refusal its English message. */
export function withEnglishRefusals<T>(world: World | undefined, work: () => T): T {
  try {
    return work();
  } catch (error) {
    if (error instanceof Refusal) error.message = inEnglish(error.text, world);
    throw error;
  }
}
