import areas from "../../lang/en/areas.json" with { type: "json" };
import complications from "../../lang/en/cards-complications.json" with { type: "json" };
import cards from "../../lang/en/cards.json" with { type: "json" };
import engine from "../../lang/en/engine.json" with { type: "json" };
import pool from "../../lang/en/pool.json" with { type: "json" };
import { RULES_ENGLISH } from "../engine/refusal";
import { formatText, type TextArg } from "../engine/text";
import type { World } from "../engine/world";

const english = new Map([
  ...RULES_ENGLISH,
  ...Object.entries({ ...areas, ...cards, ...complications, ...engine, ...pool }),
]);

/** Outside Foundry there are no translations, so the simulation brings the English of the games with it. */
export function inEnglish(words: TextArg, world: World): string {
  const name = (uuid: string) => {
    const character = world.read(uuid);
    return character?.kind === "character" ? character.name : uuid;
  };
  return formatText(words, { translate: (key) => english.get(key) ?? key, name });
}
