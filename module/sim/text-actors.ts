// An encounter may give an actor as text, such as "Dock rat (minor): Might 3, Club".
import type { Game, Rulings } from "../engine/entities";
import type { Vocabulary } from "../games/character-text";
import { checkedRulings } from "../games/schema";
import { at, type CastEntry, checkEncounter, type Encounter } from "./encounter";
import { withEnglishRefusals } from "./english";

/** A pack and a key, or a name that was meant as one, has none of these. */
const isText = ({ actor }: CastEntry): boolean => typeof actor === "string" && /[:(,;\n]| \d/.test(actor);

type LoadVocabulary = (rulings: Rulings) => Promise<Vocabulary>;

async function entryReader(game: Game, vocabulary: Vocabulary) {
  const { onlyCharacter, readCharacters, requireUnderstood } = await import("../games/character-text");
  return (entry: CastEntry): CastEntry => {
    if (typeof entry.actor !== "string" || !isText(entry)) return entry;
    const characters = readCharacters(entry.actor, vocabulary, game);
    requireUnderstood(entry.actor, characters);
    const { actor, copies } = onlyCharacter(characters);
    return { ...entry, actor, copies: entry.copies ?? copies };
  };
}

/** Refuses a bad encounter, and any text that is not wholly understood. `load` is called only if there is some. */
export async function withTextRead(encounter: Encounter, load: LoadVocabulary): Promise<Encounter> {
  withEnglishRefusals(undefined, () => checkEncounter(encounter));
  if (!encounter.cast.some(isText)) return encounter;
  const read = await entryReader(encounter.game, await load(checkedRulings(encounter.rulings)));
  const readAll = () => encounter.cast.map((entry, index) => at(`cast[${index}].actor`, () => read(entry)));
  return { ...encounter, cast: withEnglishRefusals(undefined, readAll) };
}
