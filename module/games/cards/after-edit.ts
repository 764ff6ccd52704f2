import { isEqual } from "es-toolkit";
import type { Patch, Rulings, WorldReader } from "../../engine";
import { dramaForRank } from "../common/character";
import { startingDeck } from "./rules/deck";
import { FRAMES } from "./rules/frames";
import type { CardActor, CardCharacter } from "./schema/actor";
import { harmLimit } from "./status";

/** C2, C5, C12 */
export function startingValues({ rank }: Pick<CardActor, "rank">, rulings: Rulings) {
  if (rank === "named") return { drama: rulings.cards.namedDrama };
  return { drama: 0, standingDefense: "likelier" as const, deck: { cards: startingDeck(rank) } };
}

/** A new rank brings its starting values, unless the character has more Drama, a chosen defense or a deck in use. */
function forRank({ system }: CardCharacter, { rank }: Patch<CardActor>, { rulings }: WorldReader): Patch<CardActor> {
  if (!rank || rank === system.rank) return {};
  const start = startingValues({ rank }, rulings);
  const drama = dramaForRank(system.drama, start.drama, rank === "named");
  const { standingDefense } = start;
  const isUntouched = !system.deck.out.length && isEqual(system.deck.cards, startingDeck(system.rank));
  return {
    drama,
    ...(standingDefense && system.standingDefense === "ask" && { standingDefense }),
    ...(isUntouched && { deck: { cards: startingDeck(rank) } }),
  };
}

/** Less harm or a higher limit wakes someone whom harm knocked out, just as it revives anyone else who is out. */
function forHarm(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  const { rank, harm, conditions } = character.system;
  const limit = harmLimit(character.system, world.rulings);
  const wasFull = FRAMES.some((frame) => harm[frame].value >= limit);
  const { harmLimit: own = character.system.harmLimit } = edit;
  const newLimit = harmLimit({ rank, harmLimit: own }, world.rulings);
  const isFull = FRAMES.some((frame) => (edit.harm?.[frame]?.value ?? harm[frame].value) >= newLimit);
  return conditions.knockedOut && wasFull && !isFull ? { conditions: { knockedOut: false } } : {};
}

export function afterEdit(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  return { ...forRank(character, edit, world), ...forHarm(character, edit, world) };
}
