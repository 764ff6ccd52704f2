// A tactic weighs hundreds of attacks for one choice, so it looks the ladder's rules up in tables that are made of them.
import { clamp, memoize, range } from "es-toolkit";
import { cachedByIdentity, type Card, type Column } from "../../../engine";
import { type Deck, drawPile } from "../rules/deck";
import { bump, contest, FAIL, LADDER, WIN } from "../rules/ladder";

/** The chance of each result of the ladder, from worst to best. */
export type Chances = readonly number[];

const RESULTS: number[] = LADDER.map(({ result }) => result);

/** Each result's place on the ladder, by how far the result is above that of a fail card. */
const PLACES = range(FAIL, WIN + 1).map((result) => RESULTS.indexOf(result));

/** V8 keeps a list of whole numbers in another form, and would convert each copy when it is given a fraction. */
const zeros = (length: number): number[] =>
  range(length)
    .map(() => 0.5)
    .fill(0);

const NO_CHANCES = zeros(RESULTS.length);

/** By the places of the attack's result and the defense's. */
const MARGINS = RESULTS.map((attack) => RESULTS.map((defense) => contest(attack, defense).margin));

export const WIDEST_MARGIN = Math.max(...MARGINS.flat());

/** The place that each result is moved to. More bumps than there are results move nothing further. */
const placesAfter = memoize((bumps: number) => RESULTS.map((result) => RESULTS.indexOf(bump(result, bumps))));

export function bumped(chances: Chances, bumps: number): Chances {
  if (!bumps) return chances;
  const places = placesAfter(clamp(bumps, -RESULTS.length, RESULTS.length));
  const moved = NO_CHANCES.slice();
  places.forEach((to, from) => (moved[to] = (moved[to] ?? 0) + (chances[from] ?? 0)));
  return moved;
}

/** A card that is already on the table. */
export const certain = (result: number): Chances => NO_CHANCES.with(RESULTS.indexOf(result), 1);

/** C4: a defense that is not pulled counts as −1. */
export const NO_DEFENSE = certain(-1);

const lastPileOf = cachedByIdentity((_cards: Card[]): { out?: string[]; pile: Card[] } => ({ pile: [] }));

/** C2: the cards that a deck's next pull is drawn from. */
export function pileOf(deck: Deck): Card[] {
  const last = lastPileOf(deck.cards);
  if (last.out !== deck.out) [last.out, last.pile] = [deck.out, drawPile(deck).pile];
  return last.pile;
}

/** The chances of a card from a pile, before any bumps. */
export function cardChances({ pile, column }: { pile: Card[]; column: Column }): Chances {
  const counts = NO_CHANCES.slice();
  for (const card of pile) {
    const place = PLACES[card[column] - FAIL] ?? 0;
    counts[place] = (counts[place] ?? 0) + 1;
  }
  for (let place = 0; pile.length && place < counts.length; place++) counts[place] = (counts[place] ?? 0) / pile.length;
  return counts;
}

/** C3: the chances of a pull. */
export const chancesOf = (pull: { pile: Card[]; column: Column; bumps: number }): Chances =>
  bumped(cardChances(pull), pull.bumps);

function chanceToBeat(margins: number[], defense: Chances): number {
  let chance = 0;
  // The defenses that an attack beats are the worst ones.
  for (let at = 0; at < margins.length && margins[at]; at++) chance += defense[at] ?? 0;
  return chance;
}

const NO_MARGINS = zeros(WIDEST_MARGIN + 1);

/** C12: the chance of a hit by each margin. With two defenses, each result of the attack meets the likelier. */
export function marginChances(attack: Chances, [first = NO_DEFENSE, second]: readonly Chances[]): number[] {
  const chances = NO_MARGINS.slice();
  for (let place = 0; place < MARGINS.length; place++) {
    const chance = attack[place];
    const margins = MARGINS[place];
    if (!chance || !margins?.[0]) continue;
    const defense = second && chanceToBeat(margins, second) < chanceToBeat(margins, first) ? second : first;
    for (let at = 0; at < margins.length; at++) {
      const margin = margins[at];
      if (!margin) break;
      chances[margin] = (chances[margin] ?? 0) + chance * (defense[at] ?? 0);
    }
  }
  return chances;
}

/** The chance that an attack has each card and hits with it. `bumps` are those of the attack. */
export function hittingCards(cards: Chances, bumps: number, [first = NO_DEFENSE, second = first]: readonly Chances[]) {
  const places = placesAfter(clamp(bumps, -RESULTS.length, RESULTS.length));
  const hitting = NO_CHANCES.slice();
  for (let card = 0; card < places.length; card++) {
    const [chance, margins] = [cards[card], MARGINS[places[card] ?? 0]];
    if (chance && margins)
      hitting[card] = chance * Math.min(chanceToBeat(margins, first), chanceToBeat(margins, second));
  }
  return hitting;
}

/** The sum over all hits of their chance times what they are worth. */
export function expected(margins: readonly number[], worth: (margin: number) => number): number {
  let total = 0;
  for (let margin = 0; margin < margins.length; margin++) {
    const chance = margins[margin];
    if (chance) total += chance * worth(margin);
  }
  return total;
}

/** C4 */
export const chanceToPass = (pull: Chances): number => expected(marginChances(pull, []), () => 1);
