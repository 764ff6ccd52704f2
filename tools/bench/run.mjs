import { cpus, loadavg } from "node:os";
import { parseArgs } from "node:util";
import { main } from "../command.mjs";
import { correction, counts, time } from "./attacks.mjs";
import { crowd } from "./crowd.mjs";
import { markdown, PLAYED } from "./figures.mjs";
import { foes } from "./foes.mjs";
import { forecastWindow } from "./forecast-window.mjs";
import { memory } from "./memory.mjs";
import { odds, route, tenfold } from "./rules.mjs";
import { simulation } from "./sim.mjs";
import { size } from "./size.mjs";
import { startUp } from "./start-up.mjs";
import { mirror, planning } from "./tactics.mjs";
import { openTables } from "./table.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Host } from "./table.mjs" */

/** @type {(games: Game[], measure: (played: Game) => Promise<Figure[]>) => Promise<Figure[]>} */
async function inTurn(games, measure) {
  const figures = [];
  for (const played of games) figures.push(...(await measure(played)));
  return figures;
}

/**
 * For the rows that time nothing.
 * @type {typeof inTurn}
 */
const together = async (games, measure) => (await Promise.all(games.map(measure))).flat();

/** @type {Record<string, (host: Host, games: Game[], options: { profile?: boolean, peer?: string }) => Figure[] | Promise<Figure[]>>} */
const ROWS = {
  odds,
  tenfold,
  counts: (host, games) => together(games, (played) => counts(host, played)),
  crowd: (host, games) => inTurn(games, (played) => crowd(host, played)),
  foes: (host, games) => inTurn(games, (played) => foes(host, played)),
  time: (host, games, options) => inTurn(games, (played) => time(host, played, options)),
  correction: (host, games) => inTurn(games, (played) => correction(host, played)),
  size: (host, games) => inTurn(games, (played) => size(host, played)),
  route,
  sim: (_host, games, options) => inTurn(games, (played) => simulation(played, options)),
  forecast: (host, games) => inTurn(games, (played) => forecastWindow(host, played)),
  planning: (_host, games) => inTurn(games, planning),
  mirror: (_host, games) => inTurn(games, mirror),
  "start-up": startUp,
  memory: (host, games) => together(games, (played) => memory(host, played)),
};

await main(async () => {
  const { positionals, values } = parseArgs({
    allowPositionals: true,
    options: { game: { type: "string" }, profile: { type: "boolean" }, peer: { type: "string" } },
  });
  const unknown = positionals.find((name) => !Object.hasOwn(ROWS, name));
  if (unknown !== undefined) throw new Error(`No row is called “${unknown}”. Try: ${Object.keys(ROWS).join(", ")}.`);
  const games = PLAYED.filter((played) => played === (values.game ?? played));
  if (!games.length) throw new Error(`No game is called “${values.game}”. Try: ${PLAYED.join(", ")}.`);

  const load = (loadavg()[0] ?? 0).toFixed(1);
  const host = await openTables();
  const figures = [];
  try {
    for (const [name, measure] of Object.entries(ROWS)) {
      if (positionals.length && !positionals.includes(name)) continue;
      const start = performance.now();
      try {
        figures.push(...(await measure(host, games, values)));
      } catch (error) {
        console.error(error);
        figures.push({ what: name, target: "", measured: "Could not be measured", met: false });
      }
      console.error(`Measured ${name} in ${Math.round((performance.now() - start) / 1000)} s.`);
    }
  } finally {
    await host.close();
    if (figures.length) console.log(`\n${markdown(figures)}\n`);
  }
  const machine = `${cpus().length} cores of ${cpus()[0]?.model.trim()}, ${process.platform}`;
  console.log(`${machine}, Node ${process.versions.node}, ${host.browser}. Load average at the start: ${load}.`);
  if (figures.some(({ met }) => met === false)) throw new Error("A target was missed.");
});
