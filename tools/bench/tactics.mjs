import { once } from "es-toolkit";
import path from "node:path";
import { runnerImport } from "vite";
import { ROOT } from "../files.mjs";
import { duration, GAMES, median, rounded } from "./figures.mjs";

/** @import { Figure, Game } from "./figures.mjs" */

const library = new URL("../../lib/", import.meta.url);
const { forecast, Simulation } = await import(new URL("sim/index.js", library).href);

const SWORD = { name: "Sword", type: "weapon" };

/** Every rating is 3, and a new character has 3 Drama and a standard deck. */
const FIGHTERS = {
  pool: {
    name: "Fighter",
    system: { attributes: { might: 3, finesse: 3, will: 3, cunning: 3 } },
    items: [SWORD, { name: "Fighting", type: "skill", system: { rating: 3 } }],
  },
  cards: { name: "Fighter", items: [SWORD] },
};

const FIGHTS_A_SEAT = 1000;

/** The tactics were tuned on other seeds. */
const SEED = 70_001;

/**
 * Plays `smart` against `plain`, as the heroes and then as the foes.
 * @type {(game: Game, copies: number) => Promise<{ share: number, seconds: number }>}
 */
async function playBothSeats(game, copies) {
  const start = process.cpuUsage();
  let share = 0;
  for (const [seat, smart] of ["heroes", "foes"].entries()) {
    const cast = ["heroes", "foes"].map((side) => {
      return { actor: FIGHTERS[game], side, copies, tactic: side === smart ? "smart" : "plain" };
    });
    const result = await forecast({ game, cast }, { fights: FIGHTS_A_SEAT, seed: SEED + seat });
    share += result[`${smart}Win`] / 2;
  }
  const { user, system } = process.cpuUsage(start);
  return { share, seconds: (user + system) / 1e6 };
}

/** @type {(played: Game) => Promise<Figure[]>} */
export async function mirror(played) {
  const [four, duel] = [await playBothSeats(played, 4), await playBothSeats(played, 1)];
  /** @type {(what: string, share: number, least: number) => Figure} */
  const wins = (what, share, least) => {
    return { what, target: `At least ${least}%`, measured: `${(share * 100).toFixed(1)}%`, met: share * 100 >= least };
  };
  const fights = rounded(2 * FIGHTS_A_SEAT);
  return [
    wins(`${GAMES[played]}: smart beats plain, at four a side`, four.share, 87),
    wins("… in duels", duel.share, 75),
    { what: `… CPU time for the ${fights} fights at four a side`, target: "", measured: `${rounded(four.seconds)} s` },
  ];
}

const PLANS = 30;

/** The keys of a follower and a villain in each game's compendium. */
const FOES = { pool: ["goon", "captain-roake"], cards: ["bravo", "count-orsolo"] };

/**
 * The plan is no part of the published library, so it is loaded from its source.
 * @typedef {{ previewPlan(world: object, plan: object): { lines: { actors: string[] }[] } }} Tactics
 * @type {() => Promise<{ module: Tactics }>}
 */
const loadTactics = once(() =>
  runnerImport(path.join(ROOT, "module/games/tactics.ts"), { configFile: false, logLevel: "warn" }),
);

/**
 * The times that it takes to plan the foes' round, for a villain and their followers against four heroes.
 * @type {(played: Game, foes: number) => Promise<number[]>}
 */
async function planTimes(played, foes) {
  const { actors } = await import(new URL("packs/by-key.mjs", library).href);
  const { module } = await loadTactics();
  const heroes = Object.keys(actors).filter((key) => key.startsWith(`${played}-heroes/`));
  const [follower, villain] = FOES[played].map((key) => actors[`${played}-foes/${key}`]);
  return Array.from({ length: PLANS }, () => {
    // With no counts, the foes' turns come in one run. Each plan gets a new world, so it finds nothing remembered.
    const sim = new Simulation({ rulings: { cards: { order: "informal" } } });
    const party = heroes.slice(0, 4).map((key) => sim.world.addCharacter(actors[key], { isPlayer: true }));
    const sources = [
      { ...villain, system: { ...villain.system, tactic: "smart" } },
      ...Array.from({ length: foes - 1 }, (_, at) => ({ ...follower, name: `${follower.name} ${at + 1}` })),
    ];
    const fight = sim.world.addFight([...party, ...sources.map((source) => sim.world.addCharacter(source))]);
    const advances = played === "cards" ? 1 + party.length : 1;
    for (let count = 0; count < advances; count++) sim.submit(sim.options(fight, { kind: "fight.advance" })[0]);

    const start = process.cpuUsage();
    const { lines } = module.previewPlan(sim.world, { fight, from: "", orders: [] });
    const { user, system } = process.cpuUsage(start);
    if (lines.flatMap((line) => line.actors).length !== foes) throw new Error("The plan left a foe out.");
    return (user + system) / 1000;
  });
}

/** @type {(played: Game) => Promise<Figure[]>} */
export async function planning(played) {
  const [nine, ninety] = [await planTimes(played, 9), await planTimes(played, 90)];
  const [first = NaN, growth] = [nine[0], median(ninety) / median(nine)];
  return [
    {
      what: `${GAMES[played]}: planning for 9 foes against 4 heroes`,
      target: "Under 100 ms",
      measured: `${duration(median(nine))}, and ${duration(first)} the first time`,
      met: first < 100,
    },
    {
      what: "… for 90 foes",
      target: "At most 10 times as long",
      measured: `${duration(median(ninety))}, ${rounded(growth, 2)} times as long`,
      met: growth <= 10,
    },
  ];
}
