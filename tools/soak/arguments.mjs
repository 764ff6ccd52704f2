import { fixedId, SHAKEN } from "./plan.mjs";

/** @import { Random } from "./random.mjs" */
/** @import { Doc, Game, Loose, Move } from "./types.js" */

/**
 * What a move is made from.
 * @typedef {object} Scene
 * @property {Random} random
 * @property {Game} game
 * @property {string} actor
 * @property {() => string} other Mostly another character in the same fight.
 * @property {string} fight
 * @property {number} round
 * @property {Loose} map
 * @property {Doc[]} fighters
 */

/** @type {(scene: Scene) => string} */
const area = ({ random, map }) => random.any(map.areas)?.id ?? "nowhere";
/** @type {(scene: Scene) => string} */
const link = ({ random, map }) => random.any(map.links)?.id ?? "nothing";
/** @type {(scene: Scene) => string} */
const name = ({ random }) => `Place ${random.between(1, 40)}`;

const obstacle = { trait: "might", difficulty: 1 };
const cover = { name: "In cover", modifiers: [{ target: "defense", value: 1 }], when: "inside" };
/** @type {object[]} */
const CONTENTS = [
  { effects: [cover], hazards: [] },
  {
    effects: [cover],
    hazards: [{ name: "Pit", damage: 3, secret: true, save: { skill: "Athletics", difficulty: 2 } }],
  },
  {
    effects: [{ name: "Singed", damage: 1, until: "rounds", when: "both" }],
    hazards: [{ name: "Fire", damage: 2, when: "both" }],
  },
];
const SAVED_MAP = {
  areas: ["a", "b", "c", "d"].map((id, index) => ({ id, name: `Room ${id}`, ...CONTENTS[index] })),
  links: [
    { from: "a", to: "b" },
    { from: "b", to: "c", shut: true, opens: obstacle },
    { from: "b", to: "d" },
    { from: "a", to: "c", test: obstacle },
  ],
};

const EFFECTS = [
  { name: "Inspired", modifiers: [{ target: "actions", value: 1 }], until: "rounds" },
  { name: "Burning", damage: 3, harm: 1, until: "rounds" },
  { name: "Weak", modifiers: ["might", "armor", "dodge"].map((target) => ({ target, value: -1 })) },
  { name: "Cursed", modifiers: [{ target: "actions", value: -1 }], until: "removed" },
];

/** @type {Record<string, (scene: Scene) => object>} */
const MAP_EDITS = {
  "map.type": (s) => ({ typed: `Room a - ${name(s)}` }),
  "map.addArea": (s) => ({ name: name(s), linkTo: area(s) }),
  "map.changeArea": (s) => ({
    area: area(s),
    changes: s.random.of({ hidden: s.random.odds(0.5) }, { name: name(s) }, ...CONTENTS),
  }),
  "map.removeArea": (s) => ({ area: area(s) }),
  "map.addLink": (s) => ({ from: area(s), to: area(s) }),
  "map.changeLink": (s) => ({
    link: link(s),
    changes: s.random.of({ shut: true, opens: obstacle }, { test: obstacle }, { sight: false }, { extraCost: 1 }),
  }),
  "map.removeLink": (s) => ({ link: link(s) }),
  "map.split": (s) => ({ link: link(s), name: name(s), actors: [s.actor] }),
  "map.dissolve": (s) => ({ area: s.map.areas.find((/** @type {Loose} */ each) => each.splitFrom)?.id ?? area(s) }),
  "map.place": (s) => ({ actors: [s.actor, s.other()], area: area(s) }),
  "map.followTokens": (s) => ({
    places: [{ fighter: s.random.any(s.fighters)?.uuid.split(".").at(-1), area: area(s) }],
  }),
  "map.setVisibility": ({ random }) => ({ visibility: random.of(null, 0, 1) }),
  "map.arrange": (s) => ({ pins: [{ area: area(s), x: s.round, y: 0 }] }),
};

/**
 * The GM's actions that have no options, because their arguments are typed and not picked. Each comes with its weight.
 * @type {(scene: Scene) => [number, Move][]}
 */
export function typedMoves(scene) {
  const { random, fight, fighters, map } = scene;
  /** @type {(weight: number, kind: string, args?: object) => [number, Move]} */
  const move = (weight, kind, args) => [weight, { kind, args: { fight, ...args } }];
  const targets = [scene.actor, ...(random.odds(0.5) ? [scene.other()] : [])];
  const save = scene.game === "pool" ? { skill: "athletics", difficulty: 2 } : { column: "physical" };
  const shared = [
    move(0.8, "scene.end", { fight: random.maybe(0.5, fight) }),
    move(1.5, "drama.refill", { targets: random.maybe(0.3, targets) }),
    move(1, "drama.award", { targets, amount: random.between(1, 2) }),
    move(1.5, "party.rest", { targets, days: random.between(1, 15), care: random.odds(0.5), refill: random.odds(0.3) }),
    move(2, "party.check", { heroes: [...targets, scene.other()], ...save }),
    move(4, "effect.add", { targets, effect: { ...random.any(EFFECTS), rounds: random.between(0, 2) } }),
    move(2, `${scene.game}.hazard`, { targets, damage: random.between(1, 4), save: random.maybe(0.5, save) }),
  ];
  if (scene.game === "cards") return shared;
  const smoke = { name: "Smoke", melee: random.odds(0.5), ranged: true, movement: random.odds(0.5) };
  const standing = fighters.find(({ actor }) => actor === scene.actor)?.system.place.area;
  const places = fighters.map(({ actor }) => ({ actor, area: random.of("a", "a", "b") }));
  return [
    ...shared,
    move(1, "pool.complicate", { list: random.odds(0.5) ? [smoke] : [] }),
    move(map.areas.length ? 0.3 : 10, "map.load", { name: "Inn", map: SAVED_MAP, places }),
    move(0.3, "area.goOn", { actor: scene.actor, from: standing || area(scene), path: [area(scene), area(scene)] }),
    ...Object.entries(MAP_EDITS).map(([kind, args]) => move(map.areas.length ? 1 : 0.3, kind, args(scene))),
  ];
}

/** Those that leave a condition are listed twice. */
const COMPLICATIONS = [
  ...["prone", "calledShot", "disabling", "distraction", "grabAndThrow", "knockback", "farRange", "subdual", "sweep"],
  ...["trickShot", "disarm", "disarm", "pinning", "pinning", "trip", "trip"],
];

/**
 * An option with some of what a dialog can add to it. An action ignores the arguments that it does not take.
 * @type {(option: Move, scene: Scene) => Move}
 */
export function withDialogChoices({ kind, args }, { random, game, other }) {
  const pick = () => ({ id: random.any(COMPLICATIONS), grade: random.maybe(0.15, random.between(1, 2)) });
  const added =
    game === "pool"
      ? {
          actions: random.maybe(0.4, random.between(1, 3)),
          bonus: random.maybe(0.3, random.between(-3, 4)),
          difficulty: random.maybe(0.1, 1),
          free: random.odds(0.5),
          subdue: random.maybe(args.weapon === fixedId("Sword") ? 0.4 : 0.02, true),
          effect: kind === "pool.maneuver" ? random.maybe(0.5, SHAKEN) : undefined,
        }
      : {
          bumps: random.maybe(0.3, random.between(-2, 2)),
          complications: Array.from({ length: random.of(0, 0, 1, 1, 2) }, pick),
          unaware: random.odds(0.15),
          against: args.targets ? undefined : 1,
        };
  const sweeps =
    args.targets &&
    (kind === "cards.attack" ? random.odds(0.15) : args.weapon === fixedId("Grenade") && random.odds(0.4));
  return { kind, args: { ...added, ...args, ...(sweeps ? { targets: [...args.targets, other()] } : {}) } };
}

/**
 * One option of each kind, with its weight. The kinds that carry a fight along weigh most.
 * @type {(options: Move[], scene: Scene) => [number, Move][]}
 */
export function weighOptions(options, scene) {
  /** @type {Record<string, number>} */
  const weights = {
    "fight.advance": scene.round ? 14 : 60,
    "pool.attack": 22,
    "cards.attack": 30,
    "pool.help": 6,
    "pool.land": 20,
    "pool.lateClash": 20,
    "fight.withdraw": 1,
  };
  return [...new Set(options.map(({ kind }) => kind))].flatMap((kind) => {
    const option = scene.random.any(options.filter((each) => each.kind === kind));
    return option ? [[weights[kind] ?? 3, withDialogChoices(option, scene)]] : [];
  });
}
