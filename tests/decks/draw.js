import { drawCard, outAfter } from "../../module/games/cards/rules/deck";

/** Draws a card and takes it out of its deck, which play does in two steps. */
export function drawAndTake(deck, chance, inPlay = []) {
  const { card, reshuffled } = drawCard(deck, chance, inPlay);
  return { card, reshuffled, out: outAfter(deck, card, reshuffled ? inPlay : undefined) };
}
