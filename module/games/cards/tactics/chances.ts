// A tactic weighs hundreds of attacks for one choice, so it looks the ladder's rules up in tables that are made of them.
import { clamp, memoize, range } from "es-toolkit";
import type { Card, Column } from "../../../engine";
import { type Deck, drawPile } from "../rules/deck";
import { bump, contest, LADDER } from "../rules/ladder";

/** The chance of each result of the ladder, from worst to best. */
export type Chances = readonly number[];

const RESULTS: number[] = LADDER.map(({ result }) => result);

const NO_CHANCES = RESULTS.map(() => 0);

/** By the places of the attack's result and the defense's. */
const MARGINS = RESULTS.map((attack) => RESULTS.map((defense) => contest(attack, defense).margin));

const WIDEST_MARGIN = Math.max(...MARGINS.flat());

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
export const certain = (result: number): Chances => RESULTS.map((each) => Number(each === result));

/** C4: a defense that is not pulled counts as −1. */
export const NO_DEFENSE = certain(-1);

/** A list of cards is never changed in place, so what is counted of one holds for good. */
const counted = new WeakMap<readonly Card[], Partial<Record<Column, Chances>>>();
const piles = new WeakMap<Deck, Card[]>();

/** C2: the cards that a deck's next pull is drawn from. */
export function pileOf(deck: Deck): Card[] {
  const pile = piles.get(deck) ?? drawPile(deck).pile;
  piles.set(deck, pile);
  return pile;
}

/** C3: the chances of a pull, with any further bumps netted with its own. */
export function chancesOf({ pile, column, bumps }: { pile: Card[]; column: Column; bumps: number }, more = 0): Chances {
  const known = counted.get(pile) ?? {};
  if (!known[column]) {
    const counts = NO_CHANCES.slice();
    for (const place of pile.map((card) => RESULTS.indexOf(card[column]))) counts[place] = (counts[place] ?? 0) + 1;
    known[column] = counts.map((count) => count && count / pile.length);
    counted.set(pile, known);
  }
  return bumped(known[column], bumps + more);
}

function chanceToBeat(margins: number[], defense: Chances): number {
  let chance = 0;
  for (let at = 0; at < margins.length; at++) if (margins[at]) chance += defense[at] ?? 0;
  return chance;
}

const NO_MARGINS = range(WIDEST_MARGIN + 1).map(() => 0);

/** C12: the chance of a hit by each margin. With two defenses, each result of the attack meets the likelier. */
export function marginChances(attack: Chances, [first = NO_DEFENSE, second]: readonly Chances[]): number[] {
  const chances = NO_MARGINS.slice();
  MARGINS.forEach((margins, place) => {
    const chance = attack[place];
    if (!chance || !margins[0]) return;
    const defense = second && chanceToBeat(margins, second) < chanceToBeat(margins, first) ? second : first;
    for (let at = 0; at < margins.length; at++) {
      const margin = margins[at];
      if (margin) chances[margin] = (chances[margin] ?? 0) + chance * (defense[at] ?? 0);
    }
  });
  return chances;
}

/** The chance of a hit for each result of the ladder, on an attack's card that has these bumps. */
export function hitChancesByCard(bumps: number, [first = NO_DEFENSE, second = first]: readonly Chances[]): number[] {
  return placesAfter(clamp(bumps, -RESULTS.length, RESULTS.length)).map((place) => {
    const margins = MARGINS[place] ?? [];
    return Math.min(chanceToBeat(margins, first), chanceToBeat(margins, second));
  });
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
