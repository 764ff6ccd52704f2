/** @import { Random } from "./random.mjs" */
/** @import { Doc, Loose } from "./types.js" */

/**
 * What a move is made from.
 * @typedef {object} Scene
 * @property {Random} random
 * @property {string} actor
 * @property {Loose} system The actor's.
 * @property {boolean} holds The actor has someone in a hold.
 * @property {() => string} other Mostly another character in the same fight.
 * @property {string} fight
 * @property {number} round
 * @property {string} active
 * @property {Loose} map
 * @property {string | undefined} here The actor's Area.
 * @property {Doc[]} fighters
 * @property {string[]} held The exchanges that wait to land.
 */

/**
 * By kind: who may state it, how often it is tried, and its arguments. This is written from the manual and not read from
 * the system, and a test holds the two lists of kinds together.
 * @typedef {Record<string, ["owner" | "gm" | "anyone", number | ((scene: Scene) => number), (scene: Scene) => object]>} Table
 */

/**
 * Often when it could succeed, and now and then when it cannot.
 * @type {(holds: (scene: Scene) => unknown, often?: number) => (scene: Scene) => number}
 */
const when =
  (holds, often = 8) =>
  (scene) =>
    holds(scene) ? often : 0.3;

/** @type {(scene: Scene) => object} */
const alone = ({ actor }) => ({ actor });
/** @type {(scene: Scene) => object} */
const roll = ({ actor, random }) => ({
  actor,
  actions: random.maybe(0.4, random.between(1, 3)),
  bonus: random.maybe(0.3, random.between(-3, 4)),
});
/** @type {(scene: Scene) => object} */
const rollAt = (scene) => ({ ...roll(scene), targets: scene.random.odds(0.9) ? [scene.other()] : [] });
/** @type {(scene: Scene) => object} */
const pull = ({ actor, random }) => ({ actor, bumps: random.maybe(0.3, random.between(-2, 2)) });
/** @type {(scene: Scene) => string} */
const attribute = ({ random }) => random.of("might", "finesse", "will", "cunning");
/** @type {(scene: Scene) => string} */
const column = ({ random }) => random.of("combat", "physical", "social", "mental");
/** @type {(scene: Scene) => string} */
const weapon = ({ random }) => random.of("Sword", "Gun").padEnd(16, "0");
/** @type {(scene: Scene) => string} */
const area = ({ random, map }) => random.any(map.areas)?.id ?? "nowhere";
/** @type {(scene: Scene) => string} */
const link = ({ random, map }) => random.any(map.links)?.id ?? "nothing";
/** @type {(scene: Scene) => string} */
const wayOut = (scene) => {
  const ways = scene.map.links.filter((/** @type {Loose} */ { from, to }) => [from, to].includes(scene.here));
  return scene.random.any(ways)?.id ?? link(scene);
};
/** @type {(scene: Scene) => string} */
const name = ({ random }) => `Place ${random.between(1, 40)}`;
/** @type {(scene: Scene) => boolean} */
const isStunned = ({ system }) => system.stun?.cause !== "none";
/** @type {(scene: Scene) => boolean} */
const isHurt = ({ system }) => system.wounds?.value > 1;

/** @type {Table} */
const SHARED = {
  "fight.advance": [
    "owner",
    ({ round }) => (round ? 14 : 60),
    ({ fight, round, active, actor, random }) => {
      const to = random.odds(active ? 0.85 : 0.2) ? "turn" : "round";
      return { fight, to, from: `${round} ${active}`, actor: to === "turn" && round ? actor : undefined };
    },
  ],
  "scene.end": ["gm", 0.8, ({ fight, random }) => ({ fight: random.maybe(0.5, fight) })],
  "drama.refill": ["gm", 1.5, () => ({})],
};

/** @type {Table} */
const POOL = {
  "pool.roll": ["owner", 4, (s) => ({ ...roll(s), attribute: attribute(s), free: s.random.odds(0.5) })],
  "pool.attack": ["owner", 22, (s) => ({ ...rollAt(s), weapon: weapon(s), difficulty: s.random.maybe(0.2, 1) })],
  "pool.oppose": ["owner", 2, (s) => ({ ...rollAt(s), attribute: attribute(s) })],
  "pool.maneuver": ["owner", 3, (s) => ({ ...rollAt(s), attribute: attribute(s) })],
  "pool.grapple": ["owner", 4, rollAt],
  "pool.breakFree": ["owner", when(({ system }) => system.heldBy), roll],
  "pool.letGo": ["owner", when(({ holds }) => holds), alone],
  "pool.heal": ["owner", 3, rollAt],
  "pool.recover": ["owner", when(isStunned, 5), roll],
  "pool.shakeOff": ["owner", when(isStunned, 4), alone],
  "pool.rest": [
    "owner",
    when(({ round, system }) => !round && system.wounds?.value, 40),
    ({ actor, random }) => ({ actor, days: random.between(1, 30) }),
  ],
  "pool.survive": ["owner", when(isHurt), (s) => ({ ...alone(s), way: s.random.of("might", "will", "drama") })],
  "pool.due": ["gm", 0.5, alone],
  "pool.settle": ["gm", when(isHurt, 3), ({ actor, random }) => ({ actor, dies: random.odds(0.3) })],
  "pool.seize": ["owner", 2, roll],
  "pool.declare": ["owner", 3, ({ actor, round, random }) => ({ actor, round, actions: random.between(0, 4) })],
  "pool.pass": ["owner", 2, ({ actor, round, random }) => ({ actor, round, passed: random.odds(0.7) })],
  "pool.clash": ["anyone", 3, ({ fight, round, random }) => ({ fight, round, clash: random.odds(0.7) })],
  "pool.land": [
    "gm",
    when(({ held }) => held.length, 20),
    ({ fight, round, held, random }) => {
      const how = random.of("next", "all", "all", "one");
      return { fight, round, how, first: how === "one" ? random.any(held) : undefined, begun: random.odds(0.7) };
    },
  ],
  "pool.complicate": [
    "gm",
    1,
    ({ fight, random }) => {
      const smoke = { name: "Smoke", melee: random.odds(0.5), ranged: true, movement: random.odds(0.5) };
      return { fight, list: random.odds(0.5) ? [smoke] : [] };
    },
  ],
};

/** @type {(scene: Scene) => object[]} */
const everyoneIn = ({ fighters, random }) => fighters.map(({ actor }) => ({ actor, area: random.of("a", "a", "b") }));
const obstacle = { trait: "might", difficulty: 1 };
const SAVED_MAP = {
  areas: ["a", "b", "c"].map((id) => ({ id, name: `Room ${id}` })),
  links: [
    { from: "a", to: "b" },
    { from: "b", to: "c", shut: true, opens: obstacle },
    { from: "a", to: "c", test: obstacle },
  ],
};
/** @type {(scene: Scene) => string | undefined} */
const splitArea = ({ map }) => map.areas.find((/** @type {Loose} */ each) => each.splitFrom)?.id;
const mapped = when(({ map }) => map.areas.length, 1);

/** @type {Table} */
const AREAS = {
  "area.move": ["owner", when(({ here }) => here), (s) => ({ ...roll(s), to: area(s) })],
  "area.tackle": ["owner", when(({ here }) => here, 4), (s) => ({ ...roll(s), link: wayOut(s) })],
  "area.block": ["owner", when(({ here }) => here, 3), (s) => ({ ...alone(s), link: s.random.of(wayOut(s), "") })],
  "map.load": [
    "gm",
    when(({ map }) => !map.areas.length, 10),
    (s) => ({ fight: s.fight, name: "Inn", map: SAVED_MAP, places: everyoneIn(s) }),
  ],
  "map.type": ["gm", 1, (s) => ({ fight: s.fight, typed: `Room a - ${name(s)}` })],
  "map.addArea": ["gm", mapped, (s) => ({ fight: s.fight, name: name(s), linkTo: area(s) })],
  "map.changeArea": [
    "gm",
    mapped,
    (s) => ({ fight: s.fight, area: area(s), changes: s.random.of({ hidden: s.random.odds(0.5) }, { name: name(s) }) }),
  ],
  "map.removeArea": ["gm", mapped, (s) => ({ fight: s.fight, area: area(s) })],
  "map.addLink": ["gm", mapped, (s) => ({ fight: s.fight, from: area(s), to: area(s) })],
  "map.changeLink": [
    "gm",
    mapped,
    (s) => {
      const changes = s.random.of(
        { shut: true, opens: obstacle },
        { test: obstacle },
        { sight: false },
        { extraCost: 1 },
      );
      return { fight: s.fight, link: link(s), changes };
    },
  ],
  "map.removeLink": ["gm", mapped, (s) => ({ fight: s.fight, link: link(s) })],
  "map.split": [
    "gm",
    when(({ here }) => here, 3),
    (s) => ({ fight: s.fight, link: wayOut(s), name: name(s), actors: [s.actor] }),
  ],
  "map.dissolve": ["gm", when(splitArea), (s) => ({ fight: s.fight, area: splitArea(s) ?? area(s) })],
  "map.place": ["gm", 2, (s) => ({ fight: s.fight, actors: [s.actor, s.other()], area: area(s) })],
  "map.setVisibility": ["gm", mapped, ({ fight, random }) => ({ fight, visibility: random.of(null, 0, 1) })],
  "map.arrange": ["gm", mapped, (s) => ({ fight: s.fight, pins: [{ area: area(s), x: s.round, y: 0 }] })],
};

const COMPLICATIONS = [
  "prone",
  "calledShot",
  "disabling",
  "distraction",
  "grabAndThrow",
  "knockback",
  "farRange",
  "subdual",
  "sweep",
  "trickShot",
  "disarm",
  "disarm",
  "pinning",
  "pinning",
  "trip",
  "trip",
];

/** @type {(scene: Scene) => object} */
function cardAttack(scene) {
  const { random, other } = scene;
  const picks = Array.from({ length: random.of(0, 0, 1, 1, 2) }, () => {
    return { id: random.any(COMPLICATIONS), grade: random.maybe(0.15, random.between(1, 2)) };
  });
  const targets = Array.from({ length: random.of(0, 1, 1, 1, 1, 1, 1, 2) }, other);
  return {
    ...pull(scene),
    targets,
    complications: picks,
    weapon: random.of(weapon(scene), weapon(scene), "unarmed"),
    grab: random.odds(0.15),
    unaware: random.odds(0.15),
    against: targets.length ? undefined : 1,
  };
}

/** @type {Table} */
const CARDS = {
  "cards.pull": ["owner", 5, (s) => ({ ...pull(s), column: column(s) })],
  "cards.attack": ["owner", 30, cardAttack],
  "cards.contest": ["owner", 3, (s) => ({ ...pull(s), column: column(s), targets: [s.other()] })],
  "cards.aid": ["owner", 3, (s) => ({ ...pull(s), column: column(s), targets: [s.other()] })],
  "cards.breakFree": ["owner", when(({ system }) => system.heldBy, 20), pull],
  "cards.letGo": ["owner", when(({ holds }) => holds, 20), alone],
  "cards.leaveMelee": ["owner", 3, pull],
  "cards.move": ["owner", 3, (s) => ({ ...pull(s), cost: s.random.of("test", "action") })],
  "cards.standUp": ["owner", when(({ system }) => system.conditions?.knockedDown, 30), alone],
  "cards.pullLoose": ["owner", when(({ system }) => system.conditions?.pinned, 30), pull],
  "cards.pickUp": ["owner", when(({ system }) => system.conditions?.dropped.length, 30), alone],
  "cards.revive": ["gm", 2, alone],
  "cards.initiative": ["gm", 0.5, ({ fight }) => ({ fight })],
  "cards.repullInitiative": ["owner", 1.5, alone],
  "cards.delay": ["owner", 4, ({ actor, random }) => ({ actor, to: random.maybe(0.4, random.between(-3, 2)) })],
  "cards.stepIn": ["owner", 3, ({ other }) => ({ actor: other() })],
  "cards.cover": ["owner", 6, ({ actor, other }) => ({ actor, subject: other() })],
  "cards.surprise": ["gm", 1, ({ actor, random }) => ({ actor, on: random.odds(0.6) })],
  "cards.count": ["gm", 1, ({ actor, random }) => ({ actor, count: random.between(-2, 4) })],
  "cards.seat": ["gm", 1, ({ other }) => ({ actor: other() })],
  "cards.frame": ["gm", 0.7, ({ fight, random }) => ({ fight, frame: random.of("physical", "physical", "social") })],
};

export const PROCEDURES = { pool: { ...SHARED, ...POOL, ...AREAS }, cards: { ...SHARED, ...CARDS } };
export const ALL_PROCEDURES = { ...PROCEDURES.pool, ...PROCEDURES.cards };
