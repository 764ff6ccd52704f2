// How much a side has left to fight with. Every choice of a tactic is judged by how it changes this.
import { sumBy } from "es-toolkit";
import { cachedByArgument, CharacterCache, sumOf, WorldCache, type WorldReader } from "../../../engine";
import type { Situation } from "../../common/tactics/types";
import { weaponChoices } from "../actions/attack";
import { armorOf, attackProfile, attackPurpose } from "../attack/profile";
import { nextPull } from "../pulls";
import { WEAPON_HARM } from "../rules/attack";
import { standardDeck } from "../rules/deck";
import { DEFENSES, type Frame, FRAME_COLUMNS } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import { hasCards } from "../status";
import { turnsPerRound } from "../turns";
import { chancesOf, expected, marginChances } from "./chances";
import { argsFor, harmAt } from "./plain-attack";

export type CardSituation = Situation<CardCharacter>;

/** What a character is worth to their side, by their whole deck and against an ordinary opponent. */
export interface Rating {
  /** The harm that they do in a round. */
  threat: number;
  /** The harm that one attack does to them. */
  harmTaken: number;
  health: number;
}

const ORDINARY = chancesOf({ pile: standardDeck(), column: "combat", bumps: 0 });

/** The harm of an attack with a medium weapon, between two who have standard decks and no armor. */
export const ORDINARY_HARM = expected(marginChances(ORDINARY, [ORDINARY]), (margin) =>
  harmAt(WEAPON_HARM.medium, margin),
);

/** Nobody is taken to be quite harmless, or quite safe, so that every hit is worth something. */
const LEAST = 0.02;

/** The last hit usually does more harm than is needed, so even one point of health takes a whole hit. */
const WASTED_HARM = 2;

/** The harm that a character does in a round with their best weapon. No hit counts for more than `most`. */
export function threatOf(world: WorldReader, character: CardCharacter, frame: Frame, most = Infinity): number {
  const harms = weaponChoices(character, frame).map((weapon) => {
    const profile = attackProfile(world, character, argsFor(character, weapon));
    const pull = nextPull(character, attackPurpose(profile), [], character.system.deck.cards);
    const weaponHarm = sumOf(profile.harm);
    return expected(marginChances(chancesOf(pull), [ORDINARY]), (margin) => Math.min(most, harmAt(weaponHarm, margin)));
  });
  return Math.max(LEAST, ...harms) * turnsPerRound(character);
}

function harmTakenBy(character: CardCharacter, frame: Frame): number {
  const defenses = (hasCards(character) ? DEFENSES : []).map((use) => {
    const purpose = { column: FRAME_COLUMNS[frame][use], use, frame };
    return chancesOf(nextPull(character, purpose, [], character.system.deck.cards));
  });
  const weaponHarm = WEAPON_HARM.medium + sumOf(armorOf(character, frame));
  return Math.max(
    LEAST,
    expected(marginChances(ORDINARY, defenses), (margin) => harmAt(weaponHarm, margin)),
  );
}

/** The part of a rating that pulling cards and taking harm leave as it is. */
const lasting = new CharacterCache<Pick<Rating, "threat" | "harmTaken">>();

function lastingRating(world: WorldReader, character: CardCharacter, frame: Frame) {
  const { system, activeEffects } = character;
  const { disabled, dropped, aided } = system.conditions;
  const sources = [
    frame,
    activeEffects,
    system.effects,
    system.deck.cards,
    system.rank,
    system.turns,
    disabled,
    dropped,
    aided,
  ];
  return lasting.get(character, sources, () => ({
    threat: threatOf(world, character, frame),
    harmTaken: harmTakenBy(character, frame),
  }));
}

/** How many attacks it takes to put them out. */
const attacksNeeded = ({ health, harmTaken }: Rating): number => (health > 0 ? (health + WASTED_HARM) / harmTaken : 0);

/**
 * A side's strength is the harm that it would do while its members are put out one by one, in the order that is best
 * for its enemies. Of any two members, one goes on attacking for as long as the other lasts.
 */
export class Strength {
  readonly #up: { uuid: string; threat: number; attacks: number }[];
  readonly #total: number;

  constructor(
    private readonly situation: CardSituation,
    side: readonly CardCharacter[],
  ) {
    this.#up = side.filter(situation.isUp).map((character) => {
      const rating = this.ratingOf(character);
      return { uuid: character.uuid, threat: rating.threat, attacks: attacksNeeded(rating) };
    });
    const inOrder = this.#up.toSorted((a, b) => b.threat / b.attacks - a.threat / a.attacks);
    let attacks = 0;
    this.#total = Math.max(
      LEAST,
      sumBy(inOrder, (each) => each.threat * (attacks += each.attacks)),
    );
  }

  readonly ratingOf = cachedByArgument((character: CardCharacter): Rating => {
    const { world, fight } = this.situation;
    const { threat, harmTaken } = lastingRating(world, character, fight.system.cards.frame);
    return { threat, harmTaken, health: this.situation.healthOf(character) };
  });

  /** The share of the side's strength that hangs on one member, if they had this rating. */
  shareOf({ uuid }: CardCharacter, rating: Rating): number {
    const [{ threat }, attacks] = [rating, attacksNeeded(rating)];
    if (!attacks) return 0;
    let part = threat * attacks;
    for (const other of this.#up)
      if (other.uuid !== uuid) part += Math.min(threat * other.attacks, other.threat * attacks);
    return part / this.#total;
  }
}

/** It is kept under the side's first member. */
const bySide = new WorldCache<Strength>();

export const strengthOf = (situation: CardSituation, side: readonly CardCharacter[]): Strength =>
  bySide.get(situation.world, side[0] ?? situation.fight, () => new Strength(situation, side));
