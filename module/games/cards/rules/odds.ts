import { sumBy } from "es-toolkit";
import { type Column, COLUMNS, type Results } from "../../../engine/dice-and-cards";
import { checkArguments, checkedChoice, checkList } from "../../../engine/input";
import { Refusal } from "../../../engine/refusal";
import { text } from "../../../engine/text";
import { type Defense, DEFENSES } from "./frames";
import { bump, checkedResult, contest, FAIL, LADDER, WIN } from "./ladder";

/** A pull still to be made, from the cards that it could draw. */
export interface FuturePull {
  pile: readonly Results[];
  column: Column;
  bumps?: number;
}

/** A pull already made. `result` is the card's own, before bumps. */
interface KnownPull {
  result: number;
  bumps?: number;
}

export type Pull = FuturePull | KnownPull;

interface ResultCount {
  result: number;
  count: number;
}

/** How many cards give each result of the ladder in one column, from worst to best. */
export function spread(pile: readonly Results[], column: Column): ResultCount[] {
  checkList(text("PNP.Term.Cards"), pile);
  checkedChoice(text("PNP.Term.Column"), column, COLUMNS);
  const term = text("PNP.Term.Card");
  const counts = new Array<number>(WIN - FAIL + 1);
  for (const card of pile) {
    checkArguments(term, card);
    const at = checkedResult(card[column]) - FAIL;
    counts[at] = (counts[at] ?? 0) + 1;
  }
  return LADDER.map(({ result }) => ({ result, count: counts[result - FAIL] ?? 0 }));
}

/** The results that a pull can have after its bumps. */
function outcomes(pull: Pull): ResultCount[] {
  checkArguments(text("PNP.Term.Pull"), pull);
  if (!("pile" in pull)) return [{ result: bump(pull.result, pull.bumps), count: 1 }];
  const counts = spread(pull.pile, pull.column);
  if (!pull.pile.length) throw new Refusal("PNP.Bad.EmptyDeck");
  return counts.map(({ result, count }) => ({ result: bump(result, pull.bumps), count }));
}

const cardsIn = (counts: readonly ResultCount[]): number => sumBy(counts, ({ count }) => count);

/** C4, C12: the chance that an attack hits, or that whoever starts a contest wins it. */
export function hitChance(attack: Pull, defense: Pull | null = null): number {
  const attacks = outcomes(attack);
  // An absent defense counts as −1.
  const defenses = outcomes(defense ?? { result: -1 });
  const cardsBeatenBy = (result: number) => cardsIn(defenses.filter((other) => contest(result, other.result).won));
  const hits = sumBy(attacks, ({ result, count }) => count * cardsBeatenBy(result));
  // Dividing whole numbers only once means that equal chances compare as equal.
  return hits / (cardsIn(attacks) * cardsIn(defenses));
}

/** C4: the chance to pass a test. */
export function passChance(pull: Pull): number {
  return hitChance(pull);
}

/** C12: of the defenses offered, the one likelier to stop the attack. Parry wins a tie. */
export function likelierDefense(attack: Pull, offered: Partial<Record<Defense, Pull>>): Defense {
  checkArguments(text("PNP.Term.Defenses"), offered);
  const { parry, dodge } = offered;
  if (parry && dodge) return hitChance(attack, dodge) < hitChance(attack, parry) ? "dodge" : "parry";
  const only = DEFENSES.find((defense) => offered[defense]);
  if (!only) throw new Refusal("PNP.Bad.Missing", { name: text("PNP.Term.Defenses") });
  return only;
}

/** C5: the chance that a repull beats the card's own `result`, once both have had the pull's bumps. */
export function repullChance(repull: FuturePull, result: number): number {
  const counts = outcomes(repull);
  const current = bump(result, repull.bumps);
  return cardsIn(counts.filter((each) => each.result > current)) / cardsIn(counts);
}
