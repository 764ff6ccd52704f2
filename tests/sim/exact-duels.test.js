// Holds the forecast against calculations that share no code with it. docs/exact-duels.md has the method.
import { describe, expect, test } from "vitest";
import { forecast } from "../../module/sim";
import { cardsDuel } from "./exact/cards.js";
import { poolDuel } from "./exact/pool.js";

/** How many times each duel is played. */
const FIGHTS = Number(process.env.EXACT_FIGHTS ?? 400);

/** A true forecast is further than this many standard errors from the exact figure about once in 16,000 times. */
const BOUND = 4;

const TIME_LIMIT = 60_000 + 100 * FIGHTS;

const FENCER = { might: 3, finesse: 3, fighting: 3, weapon: "melee" };
const RECKLESS = { might: 2, finesse: 5, fighting: 1, weapon: "melee" };
const GOON = { minor: true, might: 2, finesse: 3, fighting: 2, weapon: "melee" };
const FRAIL = { might: 1, finesse: 1, fighting: 1, weapon: "melee" };

const POOL_DUELS = {
  "equal fencers": { pair: [FENCER, FENCER], first: "either" },
  "the hero strikes first": { pair: [RECKLESS, RECKLESS], first: "heroes" },
  "the foe strikes first, with few dice": { pair: [FRAIL, FRAIL], first: "foes", rulings: { mortalWound: 2 } },
  "two minor characters, one unarmed and in armor": { pair: [GOON, { ...GOON, weapon: undefined, armor: 1 }] },
  "a major character against a minor one with a gun and a shield": {
    pair: [RECKLESS, { ...GOON, shooting: 4, weapon: "powered", weaponDice: 5, shield: 1 }],
    first: "foes",
    rulings: { genre: "gritty" },
  },
  "a bow against a thrown weapon, on a d10": {
    pair: [
      { ...RECKLESS, shooting: 2, weapon: "muscle" },
      { ...RECKLESS, might: 3, athletics: 1, weapon: "thrown" },
    ],
    rulings: { sides: 10, target: 5, topCountsTwice: false },
  },
  "an Epic duel": {
    pair: [{ ...RECKLESS, might: 1, finesse: 7 }, RECKLESS],
    rulings: { genre: "epic", mortalWound: 2 },
  },
  "every round a clash": {
    pair: [RECKLESS, { ...RECKLESS, might: 3, finesse: 4 }],
    rulings: { roundsStartAsClash: true },
  },
};

// Each card is its Combat and Physical results.
// prettier-ignore
const DECKS = {
  even: [[3, -1], [1, 2], [-1, 1], [-2, -3]],
  wild: [[4, 4], [2, -2], [1, -1], [-1, 3], [-4, -4]],
  slow: [[2, -3], [-1, 2], [-2, -2]],
};

const MOOK = { mook: true, cards: DECKS.slow, defense: "dodge" };

const CARD_DUELS = {
  "mooks on the same count": { pair: [MOOK, MOOK] },
  "a light weapon goes before a heavy one": {
    pair: [
      { cards: DECKS.even, defense: "dodge", weapon: "heavy" },
      { cards: DECKS.slow, defense: "parry", weapon: "light", armor: "light" },
    ],
    rulings: { harmLimit: 4 },
  },
  "initiative is pulled": {
    pair: [
      { cards: DECKS.slow, defense: "dodge", weapon: "medium", quick: true },
      { cards: DECKS.even, defense: "parry", weapon: "medium" },
    ],
    rulings: { order: "pull", harmLimit: 4 },
  },
  "the likelier defense, with win and fail cards": {
    pair: [
      { cards: DECKS.even, defense: "likelier", weapon: "heavy", armor: "heavy" },
      { cards: DECKS.wild, defense: "likelier", weapon: "medium" },
    ],
    rulings: { harmLimit: 4 },
  },
  "a small archer against a large villain with two turns, in informal order": {
    pair: [
      { cards: DECKS.even, defense: "dodge", weapon: "medium", ranged: true, size: "small" },
      { cards: DECKS.slow, defense: "parry", weapon: "light", size: "large", turns: 2, harmLimit: 5 },
    ],
    rulings: { order: "informal", harmLimit: 2 },
  },
};

const item = (type, name, system) => ({ type, name, system });

function poolActor({ minor, might, finesse, weapon, weaponDice, armor, shield, ...skills }) {
  const protection = Object.entries({ toughness: armor, defense: shield }).filter(([, value]) => value);
  return {
    system: { rank: minor ? "minor" : "major", attributes: { might, finesse, will: might } },
    items: [
      ...Object.entries(skills).map(([name, rating]) => item("skill", name, { rating, countsAs: name })),
      ...(weapon ? [item("weapon", "Weapon", { kind: weapon, dice: weaponDice })] : []),
      ...protection.map(([target, value]) => item("armor", target, { modifiers: [{ target, value }] })),
    ],
  };
}

function cardActor({ mook, cards, defense, weapon, ranged, armor, quick, ...system }) {
  const deck = { cards: cards.map(([combat, physical], place) => ({ id: `c${place}`, combat, physical })) };
  return {
    system: { ...system, rank: mook ? "mook" : "named", standingDefense: defense, deck },
    items: [
      ...(weapon ? [item("weapon", "Weapon", { weight: weapon, kind: ranged ? "muscle" : "melee" })] : []),
      ...(armor ? [item("armor", "Armor", { weight: armor })] : []),
      ...(quick ? [item("ability", "Quick", { speed: true })] : []),
    ],
  };
}

/** How far a forecast is from the exact figures, in standard errors. */
function distances(played, { heroesWin, meanRounds, roundsVariance }) {
  return {
    heroesWin: Math.abs(played.heroesWin - heroesWin) / Math.sqrt((heroesWin * (1 - heroesWin)) / FIGHTS),
    meanRounds: Math.abs(played.rounds.mean - meanRounds) / Math.sqrt(roundsVariance / FIGHTS),
  };
}

describe.each([
  {
    game: "pool",
    duels: POOL_DUELS,
    actorOf: poolActor,
    calculate: poolDuel,
    wrongRules: [
      [{ topCountsTwice: false }, "the hero strikes first"],
      [{ dicePerAdvantage: 0 }, "the hero strikes first"],
      [{ dicePerWound: 0 }, "equal fencers"],
      [{ woundsForStunned: 0 }, "a bow against a thrown weapon, on a d10"],
      [{ genre: "cinematic" }, "an Epic duel"],
    ],
  },
  {
    game: "cards",
    duels: CARD_DUELS,
    actorOf: cardActor,
    calculate: cardsDuel,
    wrongRules: [
      [{ cardsStayOut: false }, "mooks on the same count"],
      [{ tieMisses: false }, "mooks on the same count"],
      [{ heroWinsTiedCount: false }, "mooks on the same count"],
      [{ marginFrom: -4 }, "initiative is pulled"],
    ],
  },
])("$game", { timeout: TIME_LIMIT }, ({ game, duels, actorOf, calculate, wrongRules }) => {
  const names = Object.keys(duels);
  const forecasts = new Map();

  /** Each duel is played once for all the tests, with a seed of its own. */
  function played(name) {
    const { pair, first, rulings } = duels[name];
    const cast = ["heroes", "foes"].map((side, who) => ({
      actor: { name: side, ...actorOf(pair[who]) },
      side,
      tactic: "plain",
    }));
    const options = { fights: FIGHTS, seed: names.indexOf(name) + 1, first };
    if (!forecasts.has(name)) forecasts.set(name, forecast({ game, cast, rulings: { [game]: rulings } }, options));
    return forecasts.get(name);
  }

  test.each(names)("the forecast agrees with the calculation: %s", async (name) => {
    const { heroesWin, meanRounds } = distances(await played(name), calculate(duels[name]));
    expect(heroesWin).toBeLessThan(BOUND);
    expect(meanRounds).toBeLessThan(BOUND);
  });

  test.each(wrongRules)("it disagrees with a calculation that has the wrong rule %j", async (wrong, name) => {
    const { heroesWin, meanRounds } = distances(await played(name), calculate(duels[name], wrong));
    expect(Math.max(heroesWin, meanRounds)).toBeGreaterThan(BOUND);
  });
});
