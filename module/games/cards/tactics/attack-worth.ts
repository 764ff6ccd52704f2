import { once } from "es-toolkit";
import { cachedByArgument, type Column, sumOf } from "../../../engine";
import type { AttackArgs } from "../attack/args";
import { bumpsFrom, defensePulls, fixedDefense } from "../attack/defense";
import {
  type Attack,
  type FinalComplication,
  previewComplications,
  stopsAtMiss,
  totalOf,
  withComplications,
} from "../attack/pricing";
import type { AttackAttempt, AttackProfile } from "../attack/profile";
import { attackProfile, attackPurpose, bystanders, targetProfile } from "../attack/profile";
import { nextPull } from "../pulls";
import type { CardCharacter } from "../schema/actor";
import { type Chances, chancesOf, chanceToPass, expected, pileOf } from "./chances";
import { followUpsOn } from "./follow-ups";
import { argsFor, harmAt } from "./plain-attack";
import { Reach } from "./reach";
import { NO_SETBACK, setbackFrom, setbackFromEffect, together } from "./setbacks";
import { type CardSituation, strengthOf } from "./strength";

/** An attack, with the share of the enemies' strength that it is expected to take. */
export interface WeighedAttack extends Attack {
  worth: number;
}

/** The cards that an exchange has put on the table, for weighing a repull of its attack. */
export type KnownDefenses = ReadonlyMap<string, Chances>;

/** The parts of an attack that decide its worth, besides the weapon. */
type Aim = Pick<Attack, "targets" | "complications" | "profile">;

/** Gives the chance that a character passes a test in each column. */
const testsOf = (character: CardCharacter) =>
  cachedByArgument((column: Column) =>
    chanceToPass(chancesOf(nextPull(character, { column }, [], pileOf(character.system.deck)))),
  );

/** Weighs a character's attacks with one weapon. Hits are exact, and the tests that follow are taken as independent. */
export class WeaponWorth {
  readonly profile: AttackProfile;
  readonly #unaimed: AttackAttempt;
  readonly #pull: ReturnType<typeof nextPull>;
  readonly #reach: Reach;
  readonly #ownTests: ReturnType<typeof testsOf>;
  readonly #matchups = new Map<CardCharacter, Matchup>();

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
    this.#reach = new Reach(chancesOf(this.#pull, -this.#pull.bumps));
    this.#ownTests = testsOf(character);
  }

  attemptOn(targets: CardCharacter[], more?: Pick<AttackArgs, "complications" | "offsets">): AttackAttempt {
    const { attacker, profile, byGM } = this.#unaimed;
    const args = { ...this.#unaimed.args, targets: targets.map(({ uuid }) => uuid) };
    return { attacker, targets, profile, args: more ? { ...args, ...more } : args, byGM };
  }

  weigh(attempt: AttackAttempt, complications = previewComplications(this.situation.world, attempt)): WeighedAttack {
    return { worth: this.worthOf(attempt.targets, complications), ...withComplications(attempt, complications) };
  }

  /** The share of the enemies' strength that an attack is expected to take. */
  worthOf(targets: CardCharacter[], complications: FinalComplication[]): number {
    const aim = { targets, complications, profile: this.profile };
    const stops = targets.length > 1 && stopsAtMiss(this.situation.world, aim);
    let [worth, reach] = [0, this.#reach];
    for (const [index, target] of targets.entries()) {
      const matchup = this.#matchup(target);
      let bumps = 0;
      for (const each of complications) bumps += bumpsFrom(each, aim, index);
      worth += this.#withStrays(aim, matchup, bumps, reach);
      if (stops && index + 1 < targets.length) reach = reach.against(matchup, bumps).onward;
    }
    return worth;
  }

  /** Whether it is at least as good as another weapon in every way. */
  matches(other: WeaponWorth): boolean {
    const [own, theirs] = [this.profile, other.profile];
    const isAlike = (["ranged", "area", "gigantic", "effects"] as const).every((key) => own[key] === theirs[key]);
    const isAsSure = this.#pull.column === other.#pull.column && this.#pull.bumps >= other.#pull.bumps;
    return isAlike && isAsSure && sumOf(own.harm) >= sumOf(theirs.harm);
  }

  /** C14: those on the attacker's side whom a shot at a target could strike instead. */
  friendsNear(target: CardCharacter): CardCharacter[] {
    return this.#matchup(target).friends;
  }

  /** All that depends on a target, and not on the complications. */
  matchupWith(target: CardCharacter) {
    const { world, fighter, allies, enemies } = this.situation;
    const isFriend = (other: CardCharacter) => world.fightOf(other)?.fighter.friendly === fighter.friendly;
    const circumstances = targetProfile(world, this.#unaimed, target);
    const defender = { target, frame: this.profile.frame, ...circumstances };
    const fixed = fixedDefense(defender);
    const pulls = defensePulls(defender, pileOf(target.system.deck));
    const crowd = bystanders(world, this.#unaimed, target, []);
    const strength = strengthOf(this.situation, isFriend(target) ? allies : enemies);
    const rating = strength.ratingOf(target);
    const attackBumps = this.#pull.bumps + sumOf(circumstances.attackBumps);
    const usable = (fixed === "none" ? [] : fixed ? [fixed] : circumstances.defenses).map((use) => pulls[use]);
    const known = this.known?.get(target.uuid);
    const defenses = cachedByArgument((bumps: number) =>
      known ? [known] : usable.map((pull) => chancesOf(pull, bumps)),
    );
    return {
      target,
      attackBumps,
      defenses,
      tests: testsOf(target),
      followUps: once(() => followUpsOn(this.situation, target, rating)),
      weaponHarm: sumOf(this.profile.harm) + sumOf(circumstances.armor),
      crowd: crowd.length,
      friends: crowd.filter(isFriend),
      strength,
      rating,
      share: strength.shareOf(target, rating),
    };
  }

  #matchup(target: CardCharacter): Matchup {
    let matchup = this.#matchups.get(target);
    if (!matchup) this.#matchups.set(target, (matchup = this.matchupWith(target)));
    return matchup;
  }

  /** One friend in a melee stands for all of them, and any other enemy in it counts as the target does. */
  #withStrays(aim: Aim, matchup: Matchup, bumps: number, reach: Reach): number {
    const { crowd, friends } = matchup;
    const [worth, friend] = [this.#worthOn(aim, matchup, bumps, reach), friends[0]];
    const strays = friends.length / (crowd + 1);
    return friend ? (1 - strays) * worth - strays * this.#worthOn(aim, this.#matchup(friend), bumps, reach) : worth;
  }

  /** What follows from a hit that leaves its target standing. */
  #aftermath({ complications, profile }: Aim, { target, tests, followUps }: Matchup) {
    const { frame, effects = [] } = profile;
    let setback = NO_SETBACK;
    for (const each of effects) setback = together(setback, setbackFromEffect(each, target, frame), 1);
    let [standing, harmful] = [1, 1];
    for (const complication of complications) {
      const { mix, column, grade } = complication;
      const passed = mix.tests ? this.#ownTests(column) ** mix.tests : 1;
      const chance = passed * (mix.resists ? (1 - tests(column)) ** mix.resists : 1);
      if (grade.effect === "out" || grade.effect === "knockedOut") standing *= 1 - chance;
      if (grade.effect === "thrown") harmful *= passed;
      setback = together(setback, setbackFrom(grade.effect, target, frame, followUps), chance);
      for (const each of complication.effects ?? [])
        setback = together(setback, setbackFromEffect(each, target, frame), chance);
    }
    return { setback, standing, harmful };
  }

  #worthOn(aim: Aim, matchup: Matchup, bumps: number, reach: Reach): number {
    const { target, weaponHarm, strength, rating, share } = matchup;
    const { setback, standing, harmful } = this.#aftermath(aim, matchup);
    const [threat, harmTaken] = [rating.threat * setback.threat, rating.harmTaken * setback.harmTaken];
    const reductions = totalOf(aim.complications, "reductions");
    const { margins } = reach.against(matchup, bumps);
    return expected(margins, (margin) => {
      const health = rating.health - harmAt(weaponHarm, margin, reductions);
      // Harm that is still to come may leave the target time to act, so it never counts as putting them out.
      const later = health > 0 ? Math.max(0.5, health - setback.harm) : 0;
      return harmful * (share - standing * strength.shareOf(target, { threat, harmTaken, health: later }));
    });
  }
}

type Matchup = ReturnType<WeaponWorth["matchupWith"]>;
