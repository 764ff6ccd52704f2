// What the foes' notes say about how a fight goes, as encounters that a forecast can check.
import { actors } from "./library.mjs";

/**
 * @typedef {{ from: number, to: number, rounds?: number }} Target The heroes' chance, and the most rounds on average.
 * @typedef {{ actor: string | object, side: string, copies?: number, area?: string, tactic?: string }} CastEntry
 * @typedef {{ game: string, cast: CastEntry[] }} Encounter
 * @typedef {{ foe: string, says: string, what: string, target: Target, encounter: Encounter }} Claim
 */

/** The chances are those of the Forecast window's verdicts. */
const BRISK = { from: 0.9, to: 1, rounds: 3 };
const REAL = { from: 0.65, to: 0.9 };
const MATCH = { from: 0.35, to: 0.65 };
export const LOST = { from: 0, to: 0.35 };

/** @param {Encounter} encounter */
export const withFairHeroes = (encounter) => ({
  ...encounter,
  cast: encounter.cast.map((each) => (each.side === "heroes" ? { ...each, tactic: "fair" } : each)),
});

/** @param {string} foe Whether their note says that heroes who are played as Fair will lose. */
export const warnsTheCareless = (foe) => /careless hero(es)? will probably lose/i.test(actors[foe].system.notes);

/** A foe meets the first two heroes of their own setting. */
const HEROES = {
  pool: { swashbuckling: ["isaude", "bram"], modern: ["noor", "dutch"], future: ["juno", "tally"] },
  cards: { swashbuckling: ["marisol", "tam"], modern: ["mei", "ray"], future: ["sefa", "kade"] },
};

/**
 * @param {keyof typeof HEROES} game
 * @param {keyof typeof HEROES.pool} setting
 * @param {string} key
 */
function foeOf(game, setting, key) {
  const foe = `${game}-foes/${key}`;
  const heroes = HEROES[game][setting].map((hero) => `${game}-heroes/${hero}`);
  /** @type {(party: (string | object)[], copies?: number, more?: object) => Encounter} */
  const against = (party, copies = 1, more = {}) => ({
    game,
    cast: [...party.map((actor) => ({ actor, side: "heroes" })), { actor: foe, side: "foes", copies }],
    ...more,
  });
  /** @type {(says: string, what: string, target: Target, encounter: Encounter) => Claim} */
  const claim = (says, what, target, encounter) => ({ foe, says, what, target, encounter });
  return { heroes, against, claim };
}

const NUMBERS = ["", "one", "two", "three", "four", "five", "six", "seven"];

/**
 * The claims of a note such as "Two for each hero make a brisk fight, and five a real one".
 * @param {ReturnType<typeof foeOf>} foe
 * @param {{ brisk?: number, real?: number }} each How many there are for each hero.
 */
function crowd({ heroes, against, claim }, { brisk, real }) {
  /** @type {(count: number, says: string, target: Target) => Claim} */
  const ofCount = (count, says, target) =>
    claim(`${NUMBERS[count]} ${says}`, `${count} for each hero`, target, against(heroes, count * heroes.length));
  return [
    ...(brisk ? [ofCount(brisk, `for each hero ${brisk > 1 ? "make" : "makes"} a brisk fight`, BRISK)] : []),
    ...(real ? [ofCount(real, brisk ? "a real one" : "for each hero make a real fight", REAL)] : []),
  ];
}

/** @param {ReturnType<typeof foeOf>} foe */
const matchForTwo = ({ heroes, against, claim }, party = /** @type {(string | object)[]} */ (heroes)) =>
  claim("a match for two heroes", "Against two", MATCH, against(party));

/** @param {ReturnType<typeof foeOf>} foe */
const matchForOne = ({ heroes, against, claim }) =>
  heroes.map((hero) => claim("a match for one hero", `Against ${actors[hero].name}`, MATCH, against([hero])));

/** @param {string} hero */
function unaware(hero) {
  const { system } = actors[hero];
  return { ...actors[hero], system: { ...system, conditions: { ...system.conditions, unaware: true } } };
}

const heron = foeOf("cards", "modern", "the-heron");
const regent = foeOf("cards", "future", "the-pale-regent");

/** @type {Claim[]} */
export const CLAIMS = [
  ...crowd(foeOf("pool", "swashbuckling", "goon"), { brisk: 2, real: 5 }),
  matchForTwo(foeOf("pool", "swashbuckling", "the-widow-sable")),
  ...crowd(foeOf("pool", "modern", "street-tough"), { brisk: 3 }),
  ...crowd(foeOf("pool", "modern", "security-guard"), { brisk: 2, real: 5 }),
  ...matchForOne(foeOf("pool", "modern", "the-locksmith")),
  matchForTwo(foeOf("pool", "modern", "colonel-strake")),
  ...crowd(foeOf("pool", "future", "syndicate-trooper"), { brisk: 2, real: 4 }),
  matchForTwo(foeOf("pool", "future", "hull-stalker")),
  matchForTwo(foeOf("pool", "future", "warden-prime")),

  ...crowd(foeOf("cards", "swashbuckling", "bravo"), { brisk: 3, real: 7 }),
  ...crowd(foeOf("cards", "swashbuckling", "palace-halberdier"), { brisk: 1, real: 3 }),
  matchForTwo(foeOf("cards", "swashbuckling", "mother-gallows")),
  ...crowd(foeOf("cards", "modern", "henchman"), { brisk: 2, real: 5 }),
  ...matchForOne(foeOf("cards", "modern", "mr-sunday")),
  matchForTwo(
    heron,
    heron.heroes.map((hero, at) => (at ? hero : unaware(hero))),
  ),
  ...crowd(foeOf("cards", "future", "clone-conscript"), { brisk: 4 }),
  ...crowd(foeOf("cards", "future", "scrap-swarm"), { real: 4 }),
  matchForTwo(foeOf("cards", "future", "siege-walker")),
  matchForTwo(regent),
  regent.claim(
    "so will any two in a psychic fight",
    "Psychic, against two",
    LOST,
    regent.against(regent.heroes, 1, { frame: "psychic" }),
  ),
];

const musketeer = foeOf("pool", "swashbuckling", "musketeer");
const swarm = foeOf("cards", "future", "scrap-swarm");

/** @param {string} area Where six musketeers start. */
function courtyard(area) {
  const areas = ["Gate", "Yard", "Steps"].map((name) => ({ id: name, name }));
  const links = [
    { id: "near", from: "Gate", to: "Yard" },
    { id: "far", from: "Yard", to: "Steps" },
  ];
  const encounter = musketeer.against(musketeer.heroes, 6, { map: { areas, links } });
  return { ...encounter, cast: encounter.cast.map((each) => (each.side === "foes" ? { ...each, area } : each)) };
}

/** Notes which say that one way of meeting a foe is worse for the heroes than another. */
export const COMPARISONS = [
  {
    foe: "pool-foes/musketeer",
    says: "most dangerous across a courtyard",
    better: { what: "Six in the heroes' Area", encounter: courtyard("Gate") },
    worse: { what: "Six, two Areas away", encounter: courtyard("Steps") },
  },
  {
    foe: "cards-foes/scrap-swarm",
    says: "a Sweep clears them fastest",
    better: { what: "Eight", encounter: swarm.against(swarm.heroes, 8) },
    worse: {
      what: "Eight, with Sweep barred",
      encounter: swarm.against(swarm.heroes, 8, { rulings: { barred: ["sweep"] } }),
    },
  },
];
