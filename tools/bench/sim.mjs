import { readJson, ROOT } from "../files.mjs";
import { duration, GAMES, rounded, sum } from "./figures.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @typedef {{ kind: string, args: { targets?: string[] } }} Intent */

const { Simulation } = await import(new URL("../../lib/sim/index.js", import.meta.url).href);

const SIDE = 3;
const FIGHTS = 500;
const MAX_ROUNDS = 50;

/**
 * Each round, everyone who can attacks the first enemy who is up. Gives the number of intents that the fight took.
 * @type {(played: Game, sides: object[][], seed: number) => number}
 */
function playFight(played, sides, seed) {
  const sim = new Simulation({ seed });
  const [heroes = [], foes = []] = sides.map((actors, side) =>
    actors.map((actor) => sim.world.addCharacter(actor, { isPlayer: side === 0 })),
  );
  const cast = [...heroes, ...foes];
  const fight = sim.world.addFight(cast);
  let intents = 0;
  /** @type {(actor: string) => Intent[]} */
  const attacksOf = (actor) => sim.options(actor, { kind: `${played}.attack` });
  /** @type {(target: string) => boolean} Only the dice pool offers an attack on someone who is out. */
  const isUp = (target) => played === "cards" || attacksOf(target).length > 0;

  /** @param {Intent} intent */
  function submit(intent) {
    sim.submit(intent);
    intents += 1;
    const [question] = sim.questions();
    if (question) submit(question.answers[0]);
  }

  while (!sim.result(fight) && sim.world.read(fight).round < MAX_ROUNDS) {
    const before = intents;
    for (const actor of sim.world.read(fight).round ? cast : []) {
      const attacks = attacksOf(actor);
      const enemies = heroes.includes(actor) ? foes : heroes;
      const attack = attacks.find(({ args }) => args.targets?.some((each) => enemies.includes(each) && isUp(each)));
      if (attack) submit(attack);
    }
    // In Action Cards, an attack ends its turn by itself.
    if (played === "pool" || intents === before) submit(sim.options(fight, { kind: "fight.advance" })[0]);
  }
  return intents;
}

/** @type {(played: Game) => Promise<Figure[]>} */
export function simulation(played) {
  const sides = ["heroes", "foes"].map((side) => {
    const { documents } = /** @type {{ documents: object[] }} */ (readJson(ROOT, `lib/packs/${played}-${side}.json`));
    return documents.slice(0, SIDE);
  });
  const playAll = () => sum(Array.from({ length: FIGHTS }, (_, seed) => playFight(played, sides, seed)));
  playAll();
  const start = process.cpuUsage();
  const intents = playAll();
  const { user, system } = process.cpuUsage(start);
  const ms = (user + system) / 1000;
  const measured = `${rounded((FIGHTS / ms) * 1000)} a second (${rounded(intents / FIGHTS, 2)} intents of ${duration(ms / intents)})`;
  return Promise.resolve([{ what: `${GAMES[played]}: simulated fights of three against three`, target: "", measured }]);
}
