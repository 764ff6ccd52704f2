import { Random } from "./random.mjs";

/** @import { Game, Member, Plan } from "./types.js" */

/** @type {(name: string) => string} */
export const fixedId = (name) => name.replace(/\W/g, "").padEnd(16, "0");

/** @type {(type: string, name: string, system?: object) => Member["items"][number]} */
const item = (type, name, system = {}) => ({ id: fixedId(name), type, name, system });

export const SHAKEN = { name: "Shaken", modifiers: [{ target: "actions", value: -1 }], until: "rounds", rounds: 1 };

/** @param {Random} random */
function poolKit(random) {
  const rating = () => random.between(1, 4);
  return {
    system: { attributes: { might: rating(), finesse: rating(), will: rating(), cunning: rating() } },
    items: [
      item("weapon", "Sword", { kind: "melee", effects: random.odds(0.3) ? [SHAKEN] : [] }),
      item("weapon", "Gun", { kind: "powered" }),
      item("weapon", "Grenade", { kind: "thrown", area: true, effects: [SHAKEN] }),
      ...["Fighting", "Shooting", "Athletics"].map((name) => item("skill", name, { rating: random.between(1, 3) })),
    ],
  };
}

/**
 * Small decks run out, and the smallest do so within one exchange.
 * @param {Random} random
 */
function cardKit(random) {
  const result = () => random.of(-4, -3, -2, -1, 1, 1, 2, 2, 3, 4);
  const cards = Array.from({ length: random.of(2, 3, 5, 8) }, (_, index) => {
    const results = { combat: result(), physical: result(), social: result(), mental: result() };
    return { id: `c${index}`, name: "", text: "", image: "", ...results };
  });
  const dazed = {
    name: "Dazed",
    modifiers: [{ target: "actions", value: -1 }],
    harm: random.of(0, 1),
    until: "rounds",
  };
  const effects = random.odds(0.5) ? [dazed] : [];
  const villain = { harmLimit: random.of(null, null, 3, 12), turns: random.of(1, 1, 2, 3) };
  return {
    system: { standingDefense: random.of("ask", "ask", "likelier", "dodge"), deck: { cards }, ...villain },
    items: [
      item("weapon", "Sword", { kind: "melee", weight: random.of("light", "medium", "heavy") }),
      item("weapon", "Gun", { kind: "powered", area: random.odds(0.3), column: random.of("frame", "mental"), effects }),
    ],
  };
}

/**
 * States that random play seldom reaches, by character.
 * @type {Record<string, object>}
 */
const SCARS = {
  poolZed: { wounds: { value: 1 } },
  poolDuke: { wounds: { value: 2 } },
  poolYara: { wounds: { value: 1 }, heldBy: `Actor.${fixedId("poolDuke")}` },
  cardsZed: { conditions: { knockedDown: true, dropped: [fixedId("Gun")] } },
  cardsDuke: { conditions: { pinned: true, dropped: [fixedId("Sword")] } },
  cardsYara: { heldBy: `Actor.${fixedId("cardsDuke")}` },
};

/** @type {(member: Member) => Member} */
const scarred = (member) => ({ ...member, system: { ...member.system, ...SCARS[member.name] } });

/** @type {(game: Game, random: Random, size: number) => Member[]} */
function troupe(game, random, size) {
  const [leading, lesser] = game === "pool" ? ["major", "minor"] : ["named", "mook"];
  const roles = [
    { name: "Zed", owner: "player1" },
    { name: "Duke", hidden: random.odds(0.15) },
    { name: "Yara", owner: "player2" },
    { name: "Thug", copies: 2 },
  ];
  return roles.slice(0, size).map((role) => {
    const { system, items } = (game === "pool" ? poolKit : cardKit)(random);
    const standing = role.copies ? { rank: lesser, drama: 0 } : { rank: leading, drama: random.between(1, 4) };
    return { ...role, name: `${game}${role.name}`, game, system: { ...system, ...standing }, items };
  });
}

/**
 * The world of one episode. Four seeds in a row cover both games, with and without deletions. Every third starts scarred.
 * @param {number} seed
 * @returns {Plan}
 */
export function planOf(seed) {
  const random = new Random(seed);
  const game = seed % 2 ? "cards" : "pool";
  return {
    seed,
    game,
    tidy: seed % 4 < 2,
    autoPlayFoes: seed % 10 === 3,
    generation: random.of(13, 14),
    rulings: {
      pool: {
        genre: random.of("gritty", "cinematic", "epic"),
        roundsStartAsClash: random.odds(0.3),
        mortalWound: random.of(2, 4, 4),
      },
      cards: {
        order: random.of("informal", "count", "pull"),
        highlyCinematic: random.odds(0.3),
        harmLimit: random.of(6, 20),
      },
    },
    preferences: { autoApply: random.odds(0.75), autoEndTurn: random.odds(0.7) },
    cast: [...troupe(game, random, 4), ...troupe(game === "pool" ? "cards" : "pool", random, 2)].map((member) =>
      seed % 3 === 2 ? scarred(member) : member,
    ),
  };
}
