// C18: the exact chance that each complication takes effect. It follows the steps of hit.ts, and at each pull it takes
// every card that could come, without putting back those that the exchange has used.
import { memoize, range, sumBy, uniq } from "es-toolkit";
import type { Card, Column, WorldReader } from "../../../engine";
import { nextPull } from "../pulls";
import { resolveAttack } from "../rules/attack";
import { bump, contest } from "../rules/ladder";
import { drawsFrom, regrouped, tally, type Tally, tallyKey } from "../rules/tally";
import type { CardCharacter, Conditions } from "../schema/actor";
import { hasCards, isOut, wieldedWeapons } from "../status";
import type { Defender } from "./defense";
import { canLand, harmOfHit, hasEffectOnTarget, isGrabbing, isHarmless } from "./hit";
import { asPlayersSee, type AsSeen, attackPull, chancesToReach, defenderAt, defenseAgainst } from "./odds";
import { type Attack, type FinalComplication, hasEffect } from "./pricing";

/** Many tests in several columns can fall in more ways than a dialog has time to count. */
const MAX_DRAWS = 60_000;

class TooManyWays extends Error {}

const withConditions = (character: CardCharacter, changed: Partial<Conditions>): CardCharacter => ({
  ...character,
  system: { ...character.system, conditions: { ...character.system.conditions, ...changed } },
});

/** One way in which a character's pulls can have gone. */
interface Way {
  chance: number;
  deck: Tally;
  /** The character, with the conditions that they have by now. */
  who: CardCharacter;
  /** The places, among the attack's complications, of those whose extra tests were passed. */
  passed: number[];
  /** G2: the places of those that have taken effect, and have effects to leave. */
  leaving: number[];
  out: boolean;
}

/** Adds up the ways that can no longer be told apart. */
function merged(ways: Way[]): Way[] {
  const byKey = new Map<string, Way>();
  for (const way of ways) {
    const { aided, disabled, dropped } = way.who.system.conditions;
    const key = [tallyKey(way.deck), way.passed, way.leaving, way.out, aided, disabled, dropped.length].join("|");
    byKey.set(key, { ...way, chance: way.chance + (byKey.get(key)?.chance ?? 0) });
  }
  return [...byKey.values()];
}

/** Someone who is out takes no condition. A complication that was to put them out has had its way. */
const isCondition = (complication: FinalComplication): boolean =>
  hasEffectOnTarget(complication) && !hasEffect([complication], "stated", "out", "knockedOut");

/** C11: aid lasts for one pull. */
const afterPull = (who: CardCharacter) => (who.system.conditions.aided ? withConditions(who, { aided: 0 }) : who);

const passes = (card: Card, column: Column, bumps: number): boolean => contest(bump(card[column], bumps)).won;

const testBumps = (who: CardCharacter, column: Column): number => nextPull(who, { column }, [], []).bumps;

/** Tells cards apart only by the tests in `columns` that they would pass, for a character in any of these `states`. */
function byTestsPassed(states: CardCharacter[], columns: Column[]) {
  const tests = uniq(columns).flatMap((column) =>
    uniq(states.map((who) => testBumps(who, column))).map((bumps) => ({ column, bumps })),
  );
  return memoize((card: Card) => tests.map(({ column, bumps }) => Number(passes(card, column, bumps))).join(""));
}

/** Each way that a character's next pull can go, with its card. `kindOf` is all that matters of the cards after it. */
function firstPulls(who: CardCharacter, column: Column, kindOf: (card: Card) => string) {
  return drawsFrom(tally(who.system.deck, (card) => `${card[column]} ${kindOf(card)}`)).map(
    ({ card, chance, rest }) => {
      return { result: card[column], chance, deck: regrouped(rest, kindOf), who: afterPull(who) };
    },
  );
}

class EffectOdds {
  #draws = 0;

  constructor(
    private readonly world: WorldReader,
    private readonly attack: Attack,
    private readonly defender: Defender,
    private readonly isGuess: boolean,
    /** The chance that the attack comes to this defender, by the result on its card. */
    private readonly reach: (result: number) => number,
  ) {}

  /**
   * For each complication, the chance that it takes effect, and that it leaves its effects. `standing` is the chance of a
   * hit after which the target is not out, and `out` is the chance that the harm puts them out.
   */
  chances(): { effects: number[]; left: number[]; standing: number; out: number } {
    let ways = merged(this.#attacks().flatMap(({ result, way }) => this.#hits(result, way)));
    const out = sumBy(ways, (way) => (way.out ? way.chance : 0));
    const effects = this.attack.complications.map((complication, at) => {
      const { landed, others } = this.#effect(ways, complication, at);
      ways = merged([...landed, ...others].map((way) => ({ ...way, passed: way.passed.filter((each) => each > at) })));
      return sumBy(landed, ({ chance }) => chance);
    });
    const standing = ways.filter((way) => !way.out);
    const left = effects.map((_, at) => sumBy(standing, (way) => (way.leaving.includes(at) ? way.chance : 0)));
    return { effects, left, standing: sumBy(standing, ({ chance }) => chance), out };
  }

  /** One test, in each of `ways`. */
  #test(ways: Way[], column: Column): { passed: Way[]; failed: Way[] } {
    const [passed, failed]: [Way[], Way[]] = [[], []];
    for (const way of ways) {
      const [bumps, who] = [testBumps(way.who, column), afterPull(way.who)];
      for (const { card, chance, rest } of drawsFrom(way.deck)) {
        if (++this.#draws > MAX_DRAWS) throw new TooManyWays();
        (passes(card, column, bumps) ? passed : failed).push({ ...way, who, chance: way.chance * chance, deck: rest });
      }
    }
    return { passed: merged(passed), failed: merged(failed) };
  }

  /** Up to `count` tests, which stop at the first that has been `stopsAt`. */
  #tests(ways: Way[], column: Column, count: number, stopsAt: "passed" | "failed") {
    let [through, stopped]: [Way[], Way[]] = [ways, []];
    for (let made = 0; made < count; made++) {
      const tested = this.#test(through, column);
      stopped = [...stopped, ...tested[stopsAt]];
      through = tested[stopsAt === "passed" ? "failed" : "passed"];
    }
    return { through, stopped };
  }

  /** The attacker's side: each result of the attack's card, with each set of extra tests that could be passed. */
  #attacks(): { result: number; way: Way }[] {
    const { attacker, complications } = this.attack;
    const { column, bumps } = attackPull(this.attack, this.defender.attackBumps);
    const columns = complications.flatMap((each) => (each.mix.tests ? each.column : []));
    const pulls = firstPulls(attacker, column, byTestsPassed([afterPull(attacker)], columns));
    const succeeding = uniq(pulls.map(({ result }) => bump(result, bumps))).filter((result) => contest(result).won);
    return succeeding.flatMap((result) => {
      let ways = pulls.flatMap((pull): Way[] =>
        bump(pull.result, bumps) === result
          ? [{ ...pull, chance: pull.chance * this.reach(pull.result), passed: [], leaving: [], out: false }]
          : [],
      );
      for (const [at, each] of complications.entries()) {
        const { through, stopped } = this.#tests(ways, each.column, each.mix.tests, "failed");
        ways = merged([...stopped, ...through.map((way) => ({ ...way, passed: [...way.passed, at] }))]);
      }
      // What is left of the attacker's deck no longer matters.
      const deck = { kinds: [], left: [], spent: [] };
      return merged(ways.map((way) => ({ ...way, deck }))).map((way) => ({ result, way }));
    });
  }

  /** Tells the target's cards apart by their tests to resist, which earlier effects and aid can bump. */
  #resistKinds() {
    const { target, frame } = this.defender;
    const { disabled, dropped, aided } = target.system.conditions;
    const weapons = wieldedWeapons(target, frame).map(({ id }) => id);
    const { complications } = this.attack;
    const drops = complications.filter((each) => hasEffect([each], "disarmed")).length;
    const states = range(drops + 1).flatMap((count) =>
      [disabled, disabled || hasEffect(complications, "disabled")].flatMap((disabled) =>
        [aided, 0].map((aided) =>
          withConditions(target, { disabled, aided, dropped: [...dropped, ...weapons.slice(0, count)] }),
        ),
      ),
    );
    return byTestsPassed(
      states,
      complications.flatMap(({ column, mix }) => (mix.resists ? column : [])),
    );
  }

  /** The target's side of an attack with this result: each defense card that it beats, and the margin. */
  readonly #beaten = memoize((attack: number) => {
    const { target } = this.defender;
    const kindOf = this.#resistKinds();
    const defense = defenseAgainst({ result: attack }, this.defender);
    const pulls = defense
      ? firstPulls(target, defense.column, kindOf)
      : [{ result: null, chance: 1, deck: tally(target.system.deck, kindOf), who: target }];
    return pulls.flatMap(({ result, ...way }) => {
      const { hit, margin } = resolveAttack({ attack, defense: result, defenseBumps: defense?.bumps });
      return hit ? { ...way, margin } : [];
    });
  });

  /** The ways that the target can stand once they are hit, and have taken the harm or struggled against a grab. */
  #hits(result: number, { chance, passed }: Way): Way[] {
    const { attack, defender, world } = this;
    const { target, frame, armor } = defender;
    const harmless = isHarmless({ ...attack, passed: attack.complications.filter((_, at) => passed.includes(at)) });
    const ways = this.#beaten(result).map(({ margin, ...way }): Way => {
      const value = target.system.harm[frame].value + (harmless ? 0 : harmOfHit({ ...attack, armor, margin }).harm);
      const harmed = { ...target, system: { ...target.system, harm: { ...target.system.harm, [frame]: { value } } } };
      return { ...way, chance: chance * way.chance, passed, leaving: [], out: isOut(harmed, world) };
    });
    return isGrabbing(attack) && hasCards(target) ? Object.values(this.#test(ways, "physical")).flat() : ways;
  }

  /** Splits the ways by whether one complication takes effect in them. */
  #effect(ways: Way[], complication: FinalComplication, at: number): { landed: Way[]; others: Way[] } {
    if (!canLand(complication)) return { landed: [], others: ways };
    const { target, frame } = this.defender;
    const tried = ways.filter(({ passed }) => passed.includes(at));
    const [felled, standing] = [tried.filter(({ out }) => out), tried.filter(({ out }) => !out)];
    const resists = hasCards(target) ? complication.mix.resists : 0;
    const { through, stopped } = this.#tests(standing, complication.column, resists, "passed");
    const putsOut = hasEffect([complication], "out", "knockedOut");
    const isMoot = isCondition(complication);
    const landed = isMoot ? [] : felled;
    const others = [...ways.filter(({ passed }) => !passed.includes(at)), ...stopped, ...(isMoot ? felled : [])];
    for (const unresisted of through) {
      const way = complication.effects ? { ...unresisted, leaving: [...unresisted.leaving, at] } : unresisted;
      const { who } = way;
      const [weapon] = wieldedWeapons(who, frame);
      if (hasEffect([complication], "disabled")) landed.push({ ...way, who: withConditions(who, { disabled: true }) });
      else if (!hasEffect([complication], "disarmed")) landed.push({ ...way, out: putsOut });
      else if (!weapon) (this.isGuess ? landed : others).push(way);
      else
        landed.push({ ...way, who: withConditions(who, { dropped: [...who.system.conditions.dropped, weapon.id] }) });
    }
    return { landed, others };
  }
}

/**
 * The chance of each complication that does something to the target at `index`, or undefined if there are too many
 * tests to count. `left` has the chance that the weapon, and each complication, leaves its effects (G2). `mayFell` says
 * that the harm could put the target out, and leave a condition or an effect nobody to land on. With `isGuess`, the
 * target is taken as players see them, and as having a weapon to drop. `asSeen` is for the targets before them.
 */
export function effectChances(world: WorldReader, attack: Attack, index: number, isGuess = false, asSeen?: AsSeen) {
  const target = attack.targets[index];
  const { profile, complications } = attack;
  if (!target || !(profile.effects || complications.some(canLand))) return { effects: [], left: [], mayFell: false };
  const defender = defenderAt(world, attack, isGuess ? asPlayersSee(target) : target, index);
  try {
    const reach = chancesToReach(world, attack, index, asSeen);
    const { effects, left, standing, out } = new EffectOdds(world, attack, defender, isGuess, reach).chances();
    const sources = [profile, ...complications].flatMap(({ name, effects }, at) =>
      effects ? { name, effects, chance: [standing, ...left][at] ?? 0 } : [],
    );
    return {
      left: sources,
      effects: complications.flatMap((complication, at) =>
        hasEffectOnTarget(complication) ? { complication, chance: effects[at] ?? 0 } : [],
      ),
      mayFell: out > 0 && (sources.length > 0 || complications.some(isCondition)),
    };
  } catch (error) {
    if (error instanceof TooManyWays) return undefined;
    throw error;
  }
}
