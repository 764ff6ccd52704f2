import type { Card } from "../../../engine/dice-and-cards";
import { type Field, group, integer, list, string } from "../../../engine/fields";
import { MAX_CARDS, standardDeck } from "../rules/deck";
import { checkIds } from "../rules/deck-edit";
import { checkedResult, FAIL, WIN } from "../rules/ladder";

function result(): Field<number> {
  const number = integer(FAIL, WIN, 1);
  return {
    ...number,
    check(value, name) {
      number.check(value, name);
      checkedResult(Number(value));
    },
  };
}

const card = group({
  id: string(),
  name: string(),
  text: string(),
  image: string(),
  combat: result(),
  physical: result(),
  social: result(),
  mental: result(),
});

const cards = list(card, { max: MAX_CARDS, initial: standardDeck });

/** Two cards with one id would be spent together, so a macro that writes such a list is refused. */
export const cardList: Field<Card[]> = {
  ...cards,
  check(value, name) {
    cards.check(value, name);
    if (Array.isArray(value)) checkIds(value);
  },
};
