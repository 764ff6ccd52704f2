import { sumBy } from "es-toolkit";
import { type Column, sumOf } from "../../../engine";
import type { AttackArgs } from "../attack/args";
import { bumpsFrom, defensePulls, fixedDefense } from "../attack/defense";
import { type Attack, hasEffect, previewComplications, totalOf } from "../attack/pricing";
import type { AttackAttempt, AttackProfile } from "../attack/profile";
import { attackProfile, attackPurpose, bystanders, targetProfile } from "../attack/profile";
import { nextPull } from "../pulls";
import type { CardCharacter } from "../schema/actor";
import { type Chances, chancesOf, chanceToPass, expected, marginChances, pileOf } from "./chances";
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
  }

  attemptOn(targets: CardCharacter[], more?: Pick<AttackArgs, "complications" | "offsets">): AttackAttempt {
    const args = { ...this.#unaimed.args, targets: targets.map(({ uuid }) => uuid), ...more };
    return { ...this.#unaimed, targets, args };
  }

  weigh(attempt: AttackAttempt, complications = previewComplications(this.situation.world, attempt)): WeighedAttack {
    const { attacker, targets, profile, args, byGM } = attempt;
    const attack = { attacker, targets, profile, args, byGM, complications, worth: 0 };
    attack.worth = sumBy(attack.targets, (target, index) => this.#withStrays(attack, target, index));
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
      attack: chancesOf(this.#pull, sumOf(circumstances.attackBumps)),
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
  #withStrays(attack: Attack, target: CardCharacter, index: number): number {
    const { crowd, friends } = this.#matchup(target);
    const [worth, friend] = [this.#worthOn(attack, target, index), friends[0]];
    const strays = friends.length / (crowd + 1);
    return friend ? (1 - strays) * worth - strays * this.#worthOn(attack, friend, index) : worth;
  }

  #marginsOn(attack: Attack, target: CardCharacter, index: number): number[] {
    const matchup = this.#matchup(target);
    const known = this.known?.get(target.uuid);
    if (known) return marginChances(matchup.attack, [known]);
    const bumps = sumBy(attack.complications, (each) => bumpsFrom(each, attack, index));
    const defenses = matchup.defenses.map((pull) => chancesOf(pull, bumps));
    return marginChances(matchup.attack, defenses);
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
      setback = together(setback, setbackFrom(grade.effect, target, frame), chance);
      for (const each of complication.effects ?? [])
        setback = together(setback, setbackFromEffect(each, target, frame), chance);
    }
    return { setback, standing, harmful };
  }

  #worthOn(attack: Attack, target: CardCharacter, index: number): number {
    const { weaponHarm, strength, rating, share } = this.#matchup(target);
    const { setback, standing, harmful } = this.#aftermath(attack, target);
    const [threat, harmTaken] = [rating.threat * setback.threat, rating.harmTaken * setback.harmTaken];
    const reductions = totalOf(attack.complications, "reductions");
    return expected(this.#marginsOn(attack, target, index), (margin) => {
      const health = rating.health - harmAt(weaponHarm, margin, reductions);
      // Harm that comes as rounds end leaves the target time to act, so it never counts as putting them out.
      const later = health > 0 ? Math.max(0.5, health - setback.harm) : 0;
      return harmful * (share - standing * strength.shareOf(target, { threat, harmTaken, health: later }));
    });
  }
}
