import type { WorldReader } from "../../engine";
import { gearCount } from "../../games/cards/order";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { spreadView } from "./decks/views";

/** What a printed character needs besides their sheet's context: their whole deck, and the count that they start on. */
export function printed(character: CardCharacter, world: WorldReader): object {
  const parts = { numbers: "pnp-cards-printed-numbers", lists: "pnp-cards-printed-lists" };
  return { parts, wholeDeck: spreadView(character.system.deck.cards), usualCount: gearCount(character, world) };
}
