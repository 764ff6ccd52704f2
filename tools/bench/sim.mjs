import { readJson, ROOT } from "../files.mjs";
import { GAMES, rounded, sum } from "./figures.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @typedef {{ kind: string, args: { targets?: string[] } }} Intent */

const { Simulation } = await import(new URL("../../lib/sim/index.js", import.meta.url).href);

const SIDE = 3;
const FIGHTS = 500;
const MAX_ROUNDS = 50;

/** @param {object[][]} sides @param {number} seed */
function setUp(sides, seed) {
  const sim = new Simulation({ seed });
  const [heroes = [], foes = []] = sides.map((actors, side) =>
    actors.map((actor) => sim.world.addCharacter(actor, { isPlayer: side === 0 })),
  );
  return { sim, heroes, foes, fight: sim.world.addFight([...heroes, ...foes]) };
}

/**
 * Each round, everyone who can attacks the first enemy who is up. Gives the intents that the fight took.
 * @type {(played: Game, sides: object[][], seed: number) => Intent[]}
 */
function playFight(played, sides, seed) {
  const { sim, heroes, foes, fight } = setUp(sides, seed);
  const cast = [...heroes, ...foes];
  /** @type {Intent[]} */
  const intents = [];
  /** @type {(actor: string) => Intent[]} */
  const attacksOf = (actor) => sim.options(actor, { kind: `${played}.attack` });
  /** @type {(target: string) => boolean} Only the dice pool offers an attack on someone who is out. */
  const isUp = (target) => played === "cards" || attacksOf(target).length > 0;

  /** @param {Intent} intent */
  function submit(intent) {
    sim.submit(intent);
    intents.push(intent);
    const [question] = sim.questions();
    if (question) submit(question.answers[0]);
  }

  while (!sim.result(fight) && sim.world.read(fight).round < MAX_ROUNDS) {
    const before = intents.length;
    for (const actor of sim.world.read(fight).round ? cast : []) {
      const attacks = attacksOf(actor);
      const enemies = heroes.includes(actor) ? foes : heroes;
      const attack = attacks.find(({ args }) => args.targets?.some((each) => enemies.includes(each) && isUp(each)));
      if (attack) submit(attack);
    }
    // In Action Cards, an attack ends its turn by itself.
    if (played === "pool" || intents.length === before) submit(sim.options(fight, { kind: "fight.advance" })[0]);
  }
  return intents;
}

/** @type {(playAll: () => unknown) => string} */
function fightsASecond(playAll) {
  const start = process.cpuUsage();
  playAll();
  const { user, system } = process.cpuUsage(start);
  return `${rounded((FIGHTS / (user + system)) * 1e6)} a second`;
}

/** @type {(played: Game) => Promise<Figure[]>} */
export function simulation(played) {
  const sides = ["heroes", "foes"].map((side) => {
    const { documents } = /** @type {{ documents: object[] }} */ (readJson(ROOT, `lib/packs/${played}-${side}.json`));
    return documents.slice(0, SIDE);
  });
  const playAll = () => Array.from({ length: FIGHTS }, (_, seed) => playFight(played, sides, seed));
  const fights = playAll();
  const replayAll = () =>
    fights.forEach((intents, seed) => {
      const { sim } = setUp(sides, seed);
      for (const intent of intents) sim.submit(intent);
    });
  const length = rounded(sum(fights.map((intents) => intents.length)) / FIGHTS, 2);
  const what = `${GAMES[played]}: simulated fights of three against three`;
  return Promise.resolve([
    { what, target: "", measured: `${fightsASecond(replayAll)}, of ${length} intents each` },
    { what: "… with every attack chosen from a list of options", target: "", measured: fightsASecond(playAll) },
  ]);
}
