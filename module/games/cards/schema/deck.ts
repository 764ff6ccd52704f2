import type { Card } from "../../../engine/dice-and-cards";
import { type Field, group, integer, list, longList, string } from "../../../engine/fields";
import { checkIds, MAX_CARDS, standardDeck } from "../rules/deck";
import { checkedResult, FAIL, WIN } from "../rules/ladder";

/** A field with one more check, which runs once the field's own has passed. */
function withCheck<T>(field: Field<T>, check: (value: unknown) => unknown): Field<T> {
  return {
    ...field,
    check(value, name) {
      field.check(value, name);
      check(value);
    },
  };
}

const result = withCheck(integer(FAIL, WIN, 1), (value) => checkedResult(Number(value)));

const card = group({
  id: string(),
  name: string(),
  text: string(),
  image: string(),
  combat: result,
  physical: result,
  social: result,
  mental: result,
});

const cards = longList(list(card, { max: MAX_CARDS, initial: standardDeck }), "id");

/** Two cards with one id would be spent together, so a macro that writes such a list is refused. */
export const cardList: Field<Card[]> = withCheck(cards, (value) => Array.isArray(value) && checkIds(value));
