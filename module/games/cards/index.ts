import type { GameDefinition } from "../common/game";
import { withdrawalMarkers } from "../common/withdrawal";
import { afterEdit, startingValues } from "./after-edit";
import { markers } from "./markers";
import { gearCount, sortKey, turnIndex, turnsOf } from "./order";
import { drawPile } from "./rules/deck";
import { repullChance } from "./rules/odds";
import type { CardCharacter } from "./schema/actor";
import { frameOf, harmLimit, isOut, isOutOfFight } from "./status";

export const cardGame: GameDefinition<CardCharacter> = {
  markers: [...markers, ...withdrawalMarkers],
  afterEdit,
  afterNewRulings: (character, before, after) =>
    isOut(character, before) && !isOut(character, after) ? { conditions: { out: true } } : undefined,
  isOut,
  isBeaten: isOutOfFight,
  track(character, world) {
    const frame = frameOf(character, world) ?? "physical";
    return { key: `harm.${frame}`, value: character.system.harm[frame].value };
  },
  isTrackSecret: true,
  trackLimit: harmLimit,
  startingValues,
  joiningValues(character, world, fight) {
    const count = gearCount(character, world, fight?.system.cards.frame);
    return { initiative: count, system: { cards: { gear: count } } };
  },
  sortKey,
  // C15: the only offer is to revive someone whom the end of a scene has left out.
  isStillOffered: (_offer, character, world, hasChanged) =>
    isOut(character, world) && !hasChanged(character, "system.conditions.out") && !hasChanged(character, "system.harm"),
  repullOdds({ who, column, bumps, card }, all, world) {
    const deck = world.find(who, "cards")?.system.deck;
    const inPlay = all.flatMap((pull) => (pull.who === who ? [pull.card.id, pull.replaced?.id ?? []].flat() : []));
    const pile = deck ? drawPile(deck, inPlay).pile : [];
    return pile.length ? repullChance({ pile, column, bumps: bumps.value }, card[column]) : undefined;
  },
  active: (fight, world) => turnsOf(fight, world).active || undefined,
  turnIndex: (fight, world) => turnIndex(turnsOf(fight, world)),
};
