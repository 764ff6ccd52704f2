import { once, sumBy } from "es-toolkit";
import { type Column, sumOf } from "../../../engine";
import type { AttackArgs } from "../attack/args";
import { bumpsFrom, defensePulls, fixedDefense } from "../attack/defense";
import { type Attack, hasEffect, previewComplications, stopsAtMiss, totalOf } from "../attack/pricing";
import type { AttackAttempt, AttackProfile } from "../attack/profile";
import { attackProfile, attackPurpose, bystanders, targetProfile } from "../attack/profile";
import { nextPull } from "../pulls";
import type { CardCharacter } from "../schema/actor";
import {
  bumped,
  type Chances,
  chancesOf,
  chanceToPass,
  expected,
  hitChancesByCard,
  marginChances,
  pileOf,
} from "./chances";
import { followUpsOn } from "./follow-ups";
import { argsFor, harmAt } from "./plain-attack";
import { NO_SETBACK, setbackFrom, setbackFromEffect, together } from "./setbacks";
import { type CardSituation, strengthOf } from "./strength";

/** An attack, with the share of the enemies' strength that it is expected to take. */
export interface WeighedAttack extends Attack {
  worth: number;
}

/** The cards that an exchange has put on the table, for weighing a repull of its attack. */
export type KnownDefenses = ReadonlyMap<string, Chances>;

function chanceOfTest(character: CardCharacter, column: Column): number {
  return chanceToPass(chancesOf(nextPull(character, { column }, [], pileOf(character.system.deck))));
}

/** Weighs a character's attacks with one weapon. Hits are exact, and the tests that follow are taken as independent. */
export class WeaponWorth {
  readonly profile: AttackProfile;
  readonly #unaimed: AttackAttempt;
  readonly #pull: ReturnType<typeof nextPull>;
  /** The attack's card, before any bumps. */
  readonly #cards: Chances;
  readonly #matchups = new Map<string, ReturnType<WeaponWorth["matchupWith"]>>();

  constructor(
    private readonly situation: CardSituation,
    readonly weapon: string | undefined,
    private readonly known?: KnownDefenses,
  ) {
    const { world, character } = situation;
    const args = argsFor(character, weapon);
    this.profile = attackProfile(world, character, args);
    this.#unaimed = { attacker: character, targets: [], profile: this.profile, args, byGM: true };
    this.#pull = nextPull(character, attackPurpose(this.profile), [], pileOf(character.system.deck));
    this.#cards = chancesOf({ ...this.#pull, bumps: 0 });
  }

  attemptOn(targets: CardCharacter[], more?: Pick<AttackArgs, "complications" | "offsets">): AttackAttempt {
    const args = { ...this.#unaimed.args, targets: targets.map(({ uuid }) => uuid), ...more };
    return { ...this.#unaimed, targets, args };
  }

  weigh(attempt: AttackAttempt, complications = previewComplications(this.situation.world, attempt)): WeighedAttack {
    const { attacker, targets, profile, args, byGM } = attempt;
    const attack = { attacker, targets, profile, args, byGM, complications, worth: 0 };
    const stops = targets.length > 1 && stopsAtMiss(this.situation.world, attack);
    // The chance of each card with which the attack gets as far as the next target.
    let cards = this.#cards;
    for (const [index, target] of targets.entries()) {
      attack.worth += this.#withStrays(attack, target, index, cards);
      if (!stops) continue;
      const hits = hitChancesByCard(this.#matchup(target).attackBumps, this.#defensesOf(attack, target, index));
      cards = cards.map((chance, place) => chance * (hits[place] ?? 0));
    }
    return attack;
  }

  /** C14: those on the attacker's side whom a shot at a target could strike instead. */
  friendsNear(target: CardCharacter): CardCharacter[] {
    return this.#matchup(target).friends;
  }

  /** All that depends on a target, and not on the complications. */
  private matchupWith(target: CardCharacter) {
    const { world, fighter, allies, enemies } = this.situation;
    const isFriend = (other: CardCharacter) => world.fightOf(other)?.fighter.friendly === fighter.friendly;
    const circumstances = targetProfile(world, this.#unaimed, target);
    const defender = { target, frame: this.profile.frame, ...circumstances };
    const fixed = fixedDefense(defender);
    const pulls = defensePulls(defender, pileOf(target.system.deck));
    const crowd = bystanders(world, this.#unaimed, target, []);
    const strength = strengthOf(this.situation, isFriend(target) ? allies : enemies);
    const rating = strength.ratingOf(target);
    return {
      attackBumps: this.#pull.bumps + sumOf(circumstances.attackBumps),
      followUps: once(() => followUpsOn(this.situation, target, rating)),
      defenses: (fixed === "none" ? [] : fixed ? [fixed] : circumstances.defenses).map((use) => pulls[use]),
      weaponHarm: sumOf(this.profile.harm) + sumOf(circumstances.armor),
      crowd: crowd.length,
      friends: crowd.filter(isFriend),
      strength,
      rating,
      share: strength.shareOf(target, rating),
    };
  }

  #matchup(target: CardCharacter) {
    const matchup = this.#matchups.get(target.uuid) ?? this.matchupWith(target);
    this.#matchups.set(target.uuid, matchup);
    return matchup;
  }

  /** One friend in a melee stands for all of them, and any other enemy in it counts as the target does. */
  #withStrays(attack: Attack, target: CardCharacter, index: number, cards: Chances): number {
    const { crowd, friends } = this.#matchup(target);
    const [worth, friend] = [this.#worthOn(attack, target, index, cards), friends[0]];
    const strays = friends.length / (crowd + 1);
    return friend ? (1 - strays) * worth - strays * this.#worthOn(attack, friend, index, cards) : worth;
  }

  #defensesOf(attack: Attack, target: CardCharacter, index: number): Chances[] {
    const known = this.known?.get(target.uuid);
    if (known) return [known];
    const bumps = sumBy(attack.complications, (each) => bumpsFrom(each, attack, index));
    return this.#matchup(target).defenses.map((pull) => chancesOf(pull, bumps));
  }

  /** What follows from a hit that leaves its target standing. */
  #aftermath({ attacker, complications, profile }: Attack, target: CardCharacter) {
    const { frame, effects = [] } = profile;
    let setback = effects.reduce((all, each) => together(all, setbackFromEffect(each, target, frame), 1), NO_SETBACK);
    let [standing, harmful] = [1, 1];
    for (const complication of complications) {
      const { mix, column, grade } = complication;
      const passed = mix.tests ? chanceOfTest(attacker, column) ** mix.tests : 1;
      const chance = passed * (mix.resists ? (1 - chanceOfTest(target, column)) ** mix.resists : 1);
      if (hasEffect([complication], "out", "knockedOut")) standing *= 1 - chance;
      if (grade.effect === "thrown") harmful *= passed;
      setback = together(setback, setbackFrom(grade.effect, target, frame, this.#matchup(target).followUps), chance);
      for (const each of complication.effects ?? [])
        setback = together(setback, setbackFromEffect(each, target, frame), chance);
    }
    return { setback, standing, harmful };
  }

  #worthOn(attack: Attack, target: CardCharacter, index: number, cards: Chances): number {
    const { attackBumps, weaponHarm, strength, rating, share } = this.#matchup(target);
    const { setback, standing, harmful } = this.#aftermath(attack, target);
    const [threat, harmTaken] = [rating.threat * setback.threat, rating.harmTaken * setback.harmTaken];
    const reductions = totalOf(attack.complications, "reductions");
    const margins = marginChances(bumped(cards, attackBumps), this.#defensesOf(attack, target, index));
    return expected(margins, (margin) => {
      const health = rating.health - harmAt(weaponHarm, margin, reductions);
      // Harm that is still to come may leave the target time to act, so it never counts as putting them out.
      const later = health > 0 ? Math.max(0.5, health - setback.harm) : 0;
      return harmful * (share - standing * strength.shareOf(target, { threat, harmTaken, health: later }));
    });
  }
}
