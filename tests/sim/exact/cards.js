// A duel between two plain characters in Action Cards, by following every card that each pull could be.
import { andThen, certain, isOver, remembered, solve, withChanged } from "./chances.js";

/** The default rulings, and the rules that a test may get wrong on purpose. */
const RULES = {
  order: "count",
  harmLimit: 6,
  cardsStayOut: true,
  tieMisses: true,
  heroWinsTiedCount: true,
  marginFrom: -1,
};

// C1, C15
const LADDER = [-4, -3, -2, -1, 1, 2, 3, 4];
const WEAPON_HARM = { none: 0, light: 1, medium: 2, heavy: 3 };
const ARMOR = { none: 0, light: 1, heavy: 2 };

// A card is `[combat, physical]`.
const [COMBAT, PHYSICAL] = [0, 1];

/** C3 */
function bumped(result, isBumped) {
  return isBumped && result < 3 && result > -4 ? LADDER[LADDER.indexOf(result) + 1] : result;
}

/**
 * Each of `pair`, the hero and the foe, is `{ mook, cards, defense, weapon, ranged, armor, quick, size, harmLimit,
 * turns }`. `defense` is their standing one: "parry", "dodge" or "likelier".
 */
export function cardsDuel({ pair, rulings }, wrongRules) {
  const rules = { ...RULES, ...rulings, ...wrongRules };

  // C2: the places in the deck of the cards that a pull can be.
  const cardsLeft = (state, who) => (state[who].left.length ? state[who].left : [...pair[who].cards.keys()]);

  function pull(state, who, column) {
    const left = cardsLeft(state, who);
    return left.map((place) => {
      const rest = rules.cardsStayOut ? left.filter((other) => other !== place) : left;
      return [[withChanged(state, who, { left: rest }), pair[who].cards[place][column]], 1 / left.length];
    });
  }

  // C12, C14
  const defenseOf = (who, result) => bumped(result, pair[who].size === "small");
  const stops = (defense, attack) => defense > attack || (defense === attack && rules.tieMisses);

  // C12, C13
  function defenseColumn(state, who, attack) {
    const { defense, cards } = pair[who];
    if (pair[1 - who].ranged || defense === "dodge") return PHYSICAL;
    if (defense === "parry") return COMBAT;
    const stoppers = (column) =>
      cardsLeft(state, who).filter((place) => stops(defenseOf(who, cards[place][column]), attack)).length;
    return stoppers(PHYSICAL) > stoppers(COMBAT) ? PHYSICAL : COMBAT;
  }

  // C4, C15, C22
  function hit(state, who, attack, defense) {
    const { mook, harmLimit = rules.harmLimit, armor = "none" } = pair[who];
    const margin = LADDER.indexOf(attack) - LADDER.indexOf(Math.max(defense, rules.marginFrom));
    const harm = state[who].harm + Math.max(1, WEAPON_HARM[pair[1 - who].weapon ?? "none"] + margin - ARMOR[armor]);
    return withChanged(state, who, { harm, out: harm >= (mook ? 1 : harmLimit) });
  }

  const attack = remembered((state, who) => {
    if (isOver(state)) return certain(state);
    const target = 1 - who;
    return andThen(pull(state, who, COMBAT), ([pulled, card]) => {
      const result = bumped(card, pair[target].size === "large");
      if (result < 0) return certain(pulled);
      return andThen(pull(pulled, target, defenseColumn(pulled, target, result)), ([defended, answer]) => {
        const defense = defenseOf(target, answer);
        return certain(stops(defense, result) ? defended : hit(defended, target, result, defense));
      });
    });
  });

  // C7
  function countOf({ weapon, armor, quick }) {
    return 1 + Number(weapon === "light") + Number(Boolean(quick)) - Number(weapon === "heavy" || armor === "heavy");
  }

  // C6-C8, C22
  function playRound(state) {
    const lead = state[0].count - state[1].count;
    const isHeroFirst = rules.order === "informal" || lead > 0 || (lead === 0 && rules.heroWinsTiedCount);
    const order = isHeroFirst ? [0, 1] : [1, 0];
    const turns = [1, 2, 3].flatMap((turn) => order.filter((who) => (pair[who].turns ?? 1) >= turn));
    return turns.reduce((states, who) => andThen(states, (each) => attack(each, who)), certain(state));
  }

  // C8
  const pullInitiative = (state, who) =>
    andThen(pull(state, who, PHYSICAL), ([pulled, result]) =>
      certain(withChanged(pulled, who, { count: pulled[who].count + result })),
    );

  const fresh = pair.map((each) => ({ left: [], harm: 0, out: false, count: countOf(each) }));
  const start =
    rules.order === "pull" ? andThen(pullInitiative(fresh, 0), (state) => pullInitiative(state, 1)) : certain(fresh);
  return solve(start, playRound);
}
