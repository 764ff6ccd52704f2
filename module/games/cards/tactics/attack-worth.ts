import { mapValues, once } from "es-toolkit";
import { cachedByArgument, CharacterCache, type Column, sumOf } from "../../../engine";
import type { AttackArgs } from "../attack/args";
import { bumpsFrom, defensePulls, fixedDefense } from "../attack/defense";
import { canLand } from "../attack/hit";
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
import type { Defense, Frame } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import { bumped, cardChances, type Chances, chancesOf, chanceToPass, pileOf } from "./chances";
import { followUpsOn } from "./follow-ups";
import { argsFor, harmsByMargin } from "./plain-attack";
import { Reach } from "./reach";
import { NO_SETBACK, type Setback, setbackFrom, setbackFromEffect, together } from "./setbacks";
import { type CardSituation, strengthOf } from "./strength";

/** An attack, with the share of the enemies' strength that it is expected to take. */
export interface WeighedAttack extends Attack {
  worth: number;
}

/** The cards that an exchange has put on the table, for weighing a repull of its attack. */
export type KnownDefenses = ReadonlyMap<string, Chances>;

/** The parts of an attack that decide its worth, besides the weapon. */
interface Aim extends Pick<Attack, "targets" | "complications" | "profile"> {
  reductions: number;
  /** C20: the chance that a hit does any harm. A throw whose test is failed does none. */
  harmful: number;
}

/** Gives the chance that a character passes a test in each column. */
const testsOf = (character: CardCharacter) =>
  cachedByArgument((column: Column) =>
    chanceToPass(chancesOf(nextPull(character, { column }, [], pileOf(character.system.deck)))),
  );

const defenseCards = new CharacterCache<Record<Defense, { chances: Chances; bumps: number }>>();

/** The card that each defense of a character would pull, and the bumps that it has whatever the attack. */
function defenseCardsOf(target: CardCharacter, frame: Frame) {
  return defenseCards.get(target, [target.system, target.activeEffects, frame], () =>
    mapValues(defensePulls({ target, frame, defenseBumps: [] }, pileOf(target.system.deck)), (pull) => ({
      chances: cardChances(pull),
      bumps: pull.bumps,
    })),
  );
}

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
    this.#reach = new Reach(cardChances(this.#pull));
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
    let harmful = 1;
    for (const each of complications) if (each.grade.effect === "thrown") harmful *= this.#passes(each);
    const reductions = totalOf(complications, "reductions");
    const aim = { targets, complications, profile: this.profile, reductions, harmful };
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
    const fixed = fixedDefense({ target, aware: circumstances.aware, defenses: circumstances.defenses });
    const [cards, given] = [defenseCardsOf(target, this.profile.frame), sumOf(circumstances.defenseBumps)];
    const crowd = bystanders(world, this.#unaimed, target, []);
    const strength = strengthOf(this.situation, isFriend(target) ? allies : enemies);
    const rating = strength.ratingOf(target);
    const attackBumps = this.#pull.bumps + sumOf(circumstances.attackBumps);
    const uses = fixed === "none" ? [] : fixed ? [fixed] : circumstances.defenses;
    const known = this.known?.get(target.uuid);
    const defenses = cachedByArgument((more: number) =>
      known ? [known] : uses.map((use) => bumped(cards[use].chances, cards[use].bumps + given + more)),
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

  /** C18: the chance that the attacker passes a complication's extra tests. */
  #passes({ mix, column }: FinalComplication): number {
    return mix.tests ? this.#ownTests(column) ** mix.tests : 1;
  }

  /** What follows from a hit that leaves its target standing. */
  #aftermath({ complications, profile }: Aim, { target, tests, followUps }: Matchup) {
    const { frame, effects = [] } = profile;
    let setback = NO_SETBACK;
    for (const each of effects) setback = together(setback, setbackFromEffect(each, target, frame), 1);
    let standing = 1;
    for (const complication of complications) {
      if (!canLand(complication)) continue;
      const { mix, column, grade } = complication;
      const chance = this.#passes(complication) * (mix.resists ? (1 - tests(column)) ** mix.resists : 1);
      if (grade.effect === "out" || grade.effect === "knockedOut") standing *= 1 - chance;
      setback = together(setback, setbackFrom(grade.effect, target, frame, followUps), chance);
      for (const each of complication.effects ?? [])
        setback = together(setback, setbackFromEffect(each, target, frame), chance);
    }
    return { setback, standing };
  }

  #worthOn(aim: Aim, matchup: Matchup, bumps: number, reach: Reach): number {
    const { target, weaponHarm, strength, rating, share } = matchup;
    const harms = harmsByMargin(weaponHarm, aim.reductions);
    const { margins } = reach.against(matchup, bumps);
    let worth = 0;
    let aftermath: { setback: Setback; standing: number } | undefined;
    for (let margin = 0; margin < margins.length; margin++) {
      const [chance, health] = [margins[margin], rating.health - (harms[margin] ?? 0)];
      if (!chance) continue;
      let left = 0;
      if (health > 0) {
        const { setback, standing } = (aftermath ??= this.#aftermath(aim, matchup));
        const [threat, harmTaken] = [rating.threat * setback.threat, rating.harmTaken * setback.harmTaken];
        // Harm that is still to come may leave the target time to act, so it never counts as putting them out.
        left = standing * strength.shareOf(target, { threat, harmTaken, health: Math.max(0.5, health - setback.harm) });
      }
      worth += chance * (aim.harmful * (share - left));
    }
    return worth;
  }
}

type Matchup = ReturnType<WeaponWorth["matchupWith"]>;
