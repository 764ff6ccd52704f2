import { type Card, MAX_CARDS, standardDeck } from "../rules/deck";
import { checkIds } from "../rules/deck-edit";
import { checkedResult, FAIL, WIN } from "../rules/ladder";
import { type Field, group, list, whole, words } from "../../../engine/fields";

function result(): Field<number> {
  const number = whole(FAIL, WIN, 1);
  return {
    ...number,
    check(value, name) {
      number.check(value, name);
      checkedResult(Number(value));
    },
  };
}

const card = group({
  id: words(),
  name: words(),
  text: words(),
  image: words(),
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
