// Prints the tables of docs/balance.md. Run `npm run build` first.
import { memoize } from "es-toolkit";
import path from "node:path";
import { parseArgs } from "node:util";
import { runnerImport } from "vite";
import { GAMES, PLAYED } from "../bench/figures.mjs";
import { main } from "../command.mjs";
import { ROOT } from "../files.mjs";
import { CLAIMS, COMPARISONS, LOST, warnsTheCareless, withFairHeroes } from "./claims.mjs";
import { CASES, FIGHTS } from "./complications.mjs";
import { actors, forecast } from "./library.mjs";
import { SAMPLE_TARGETS, sampleEncounter } from "./samples.mjs";
import { scriptedWins } from "./scripted-fight.mjs";

/** @import { Sample } from "./samples.mjs" */
/** @import { Script } from "./scripted-fight.mjs" */

/** @typedef {{ fights?: number, workers?: number }} Options */

/** @param {number} share */
const percent = (share) => `${Math.round(share * 100)}%`;
/** @type {(value: number, range: { from: number, to: number }) => boolean} */
const isWithin = (value, { from, to }) => value >= from && value <= to;

/** @param {...string} cells */
const row = (...cells) => console.log(`| ${cells.join(" | ")} |`);

/** @param {...string} names */
function head(...names) {
  console.log();
  row(...names);
  row(...names.map(() => "---"));
}

/** @param {boolean} isMet A miss also fails the command. */
function met(isMet) {
  if (!isMet) process.exitCode = 1;
  return isMet ? "Yes" : "**No**";
}

/** @param {Options} options */
async function samples(options) {
  const file = path.join(ROOT, "module/applications/samples/fights.ts");
  /** @type {{ module: { SAMPLES: Record<keyof typeof GAMES, Sample> } }} */
  const { module } = await runnerImport(file, { configFile: false, logLevel: "warn" });
  head("Sample", "Heroes", "Heroes win", "Mean rounds", "9 in 10 end by", "Villain never acts", "Met");
  for (const game of PLAYED) {
    const encounter = sampleEncounter(game, module.SAMPLES[game]);
    for (const isSmart of [true, false]) {
      const { heroesWin, rounds, cast } = await forecast(isSmart ? encounter : withFairHeroes(encounter), options);
      const { outBeforeActing } = cast.find((/** @type {{ side: string }} */ { side }) => side === "foes");
      const isMet =
        isWithin(heroesWin, SAMPLE_TARGETS.heroesWin) &&
        isWithin(rounds.mean, SAMPLE_TARGETS.rounds) &&
        outBeforeActing <= SAMPLE_TARGETS.outBeforeActing;
      const figures = [percent(heroesWin), rounds.mean.toFixed(1), `Round ${rounds.p90}`, percent(outBeforeActing)];
      row(GAMES[game], isSmart ? "Smart" : "Fair", ...figures, isSmart ? met(isMet) : "");
    }
  }
}

/** @param {Options} given */
async function notes(given) {
  const options = { fights: 1000, ...given };
  head("Foe", "Fight", "Note's claim", "Smart heroes win", "Mean rounds", "Fair heroes win", "Met");
  for (const { foe, what, target, encounter } of CLAIMS) {
    const [smart, fair] = [await forecast(encounter, options), await forecast(withFairHeroes(encounter), options)];
    const isMet =
      isWithin(smart.heroesWin, target) &&
      smart.rounds.mean <= (target.rounds ?? Infinity) &&
      (!warnsTheCareless(foe) || isWithin(fair.heroesWin, LOST));
    const figures = [percent(smart.heroesWin), smart.rounds.mean.toFixed(1), percent(fair.heroesWin)];
    row(actors[foe].name, what, `${target.from * 100}-${percent(target.to)}`, ...figures, met(isMet));
  }
  head("Foe", "Fight", "Heroes win", "Fight", "Heroes win", "Met");
  for (const { foe, better, worse } of COMPARISONS) {
    const [high, low] = [await forecast(better.encounter, options), await forecast(worse.encounter, options)];
    const isMet = high.heroesWin - high.margin > low.heroesWin + low.margin;
    row(actors[foe].name, better.what, percent(high.heroesWin), worse.what, percent(low.heroesWin), met(isMet));
  }
}

/** @param {Options} options */
function complications({ fights = 5000 }) {
  /** @type {(name: string, complication?: Script["complication"]) => number} */
  const wins = (name, complication) => {
    const script = FIGHTS[name];
    if (!script) throw new Error(`No fight is called “${name}”.`);
    return scriptedWins({ ...script, complication }, fights);
  };
  const plain = memoize((/** @type {string} */ name) => wins(name));
  /** @type {(name: string, share: number) => string} */
  const change = (name, share) => `${(plain(name) * 100).toFixed(1)}% to ${(share * 100).toFixed(1)}%`;
  head("Complication", "Pays in", "Heroes' wins go from", "Does not pay in", "Heroes' wins go from", "Met");
  for (const { name, complication, pays, fails } of CASES) {
    const [helped, hurt] = [wins(pays, complication), wins(fails, complication)];
    row(name, pays, change(pays, helped), fails, change(fails, hurt), met(helped > plain(pays) && hurt < plain(fails)));
  }
}

/** @param {Options} options */
async function stalls({ fights = 20, ...options }) {
  const majors = Object.keys(actors).filter((key) => actors[key].system.rank === "major");
  const pairs = majors.flatMap((hero, at) => majors.slice(at).map((foe) => ({ hero, foe })));
  head("Genre", "Mean rounds", "Undecided");
  for (const genre of ["gritty", "cinematic", "epic"]) {
    let [rounds, undecided] = [0, 0];
    for (const { hero, foe } of pairs) {
      const cast = [
        { actor: hero, side: "heroes" },
        { actor: foe, side: "foes" },
      ];
      const result = await forecast({ game: "pool", rulings: { pool: { genre } }, cast }, { fights, ...options });
      rounds += result.rounds.mean / pairs.length;
      undecided += result.undecided / pairs.length;
    }
    row(genre, rounds.toFixed(1), `${(undecided * 100).toFixed(1)}%`);
  }
}

/** @type {Record<string, (options: Options) => unknown>} */
const TABLES = { samples, notes, complications, stalls };

await main(async () => {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { fights: { type: "string" }, workers: { type: "string" } },
  });
  const names = Object.keys(TABLES);
  const unknown = positionals.find((name) => !names.includes(name));
  if (unknown !== undefined) throw new Error(`No table is called “${unknown}”. Try: ${names.join(", ")}.`);
  const given = Object.entries(values);
  const bad = given.find(([name, value]) => !/^\d+$/.test(value) || (name === "fights" && !Number(value)));
  if (bad) throw new Error(`--${bad[0]} cannot be “${bad[1]}”.`);
  const options = Object.fromEntries(given.map(([name, value]) => [name, Number(value)]));
  for (const name of positionals.length ? positionals : names) await TABLES[name]?.(options);
});
