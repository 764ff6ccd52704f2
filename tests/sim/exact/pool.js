// A duel between two plain characters in one Area of the dice pool, as a Markov chain over wounds and Stun.
import { andThen, certain, isOver, merged, remembered, solve, withChanged } from "./chances.js";

/** The default rulings, and the rules that a test may get wrong on purpose. */
const RULES = {
  genre: "cinematic",
  sides: 6,
  target: 4,
  topCountsTwice: true,
  mortalWound: 4,
  roundsStartAsClash: false,
  dicePerWound: 1,
  dicePerAdvantage: 1,
  woundsForStunned: 1,
};

/** P13: each kind of weapon's skill, and its damage dice. */
const WEAPONS = {
  none: ({ fighting, might }) => [fighting, might],
  melee: ({ fighting, might }) => [fighting, might + 1],
  thrown: ({ athletics, might }) => [athletics, might + 1],
  muscle: ({ shooting, might }) => [shooting, might + 1],
  powered: ({ shooting, weaponDice }) => [shooting, weaponDice],
};

/**
 * Each of `pair`, the hero and the foe, is `{ minor, might, finesse, fighting, shooting, athletics, weapon, weaponDice,
 * armor, shield }`. Armor adds to Toughness and a shield to Defense. Their Will equals their Might.
 */
export function poolDuel({ pair, first = "either", rulings }, wrongRules) {
  const rules = { ...RULES, ...rulings, ...wrongRules };

  // P2, P4
  const die = merged(
    Array.from({ length: rules.sides }, (_, below) => {
      const isDouble = below + 1 === rules.sides && rules.topCountsTwice;
      return [below + 1 < rules.target ? 0 : isDouble ? 2 : 1, 1 / rules.sides];
    }),
  );
  const roll = remembered((dice) =>
    dice <= 0 ? certain(0) : andThen(roll(dice - 1), (rest) => die.map(([one, chance]) => [rest + one, chance])),
  );

  const weaponOf = (who) => WEAPONS[pair[who].weapon ?? "none"](pair[who]);

  // P17, P19
  function attackDice(state, who) {
    const { wounds, stunned } = state[who];
    const [skill = 0] = weaponOf(who);
    return Math.max(0, pair[who].finesse + skill - wounds * rules.dicePerWound - Number(stunned));
  }

  // P14, P19-P23
  function takeDamage(state, who, successes) {
    const { might, armor = 0, minor } = pair[who];
    const beyond = successes - Math.max(1, might + armor);
    if (beyond < 0) return certain(state);
    const dealt = beyond + (state[who].stunned ? rules.woundsForStunned : 0);
    const wounds = Math.min(state[who].wounds + dealt, rules.mortalWound);
    const hurt = (out) => withChanged(state, who, { stunned: true, wounds, out });
    if (!dealt || minor) return certain(hurt(dealt > 0));
    if (rules.genre !== "epic") return certain(hurt(wounds === rules.mortalWound));
    if (state[who].wounds < rules.mortalWound) return certain(hurt(false));
    return andThen(roll(might), (survival) => certain(hurt(survival < 1)));
  }

  // P3, P11-P13
  const land = remembered((state, who, successes) => {
    const { fighting = 0, shield = 0 } = pair[1 - who];
    const advantage = successes - Math.max(1, fighting + shield);
    if (advantage < 0) return certain(state);
    const [, dice] = weaponOf(who);
    return andThen(roll(dice + advantage * rules.dicePerAdvantage), (damage) => takeDamage(state, 1 - who, damage));
  });

  const attack = remembered((state, who) =>
    isOver(state) ? certain(state) : andThen(roll(attackDice(state, who)), (successes) => land(state, who, successes)),
  );

  function freeRound(state) {
    const heroFirst = { heroes: 1, foes: 0, either: 0.5 }[first];
    const leaders = [0, 1].map((who) => [who, who ? 1 - heroFirst : heroFirst]);
    return andThen(leaders, (who) => andThen(attack(state, who), (between) => attack(between, 1 - who)));
  }

  /** P10: the successes left on the first `kept` dice, given that all of them came to `total`. */
  const successesKept = remembered((dice, kept, total) => {
    const chanceOf = (count, wanted) => roll(count).find(([successes]) => successes === wanted)?.[1] ?? 0;
    const whole = chanceOf(dice, total);
    return roll(kept).map(([left, chance]) => [left, (chance * chanceOf(dice - kept, total - left)) / whole]);
  });

  // P8, P10
  function landBySpeed(state, speeds) {
    const faster = speeds[0] >= speeds[1] ? 0 : 1;
    const slower = 1 - faster;
    return andThen(land(state, faster, speeds[faster]), (between) => {
      if (speeds[0] === speeds[1]) return land(between, slower, speeds[slower]);
      if (isOver(between)) return certain(between);
      const left = successesKept(attackDice(state, slower), attackDice(between, slower), speeds[slower]);
      return andThen(left, (successes) => land(between, slower, successes));
    });
  }

  const clash = (state) =>
    andThen(roll(attackDice(state, 0)), (hero) =>
      andThen(roll(attackDice(state, 1)), (foe) => landBySpeed(state, [hero, foe])),
    );

  const fresh = { stunned: false, wounds: 0, out: false };
  return solve(certain([fresh, fresh]), rules.roundsStartAsClash ? clash : freeRound);
}
