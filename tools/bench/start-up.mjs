import { readFileSync } from "node:fs";
import { GAMES, kB, PLAYED, sum } from "./figures.mjs";
import { beginFight } from "./in-page.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Host } from "./table.mjs" */

const LIMIT = 250_000;
const ON_DEMAND = { "map layout": "d3-force", CSV: "papaparse" };

/** @param {string} file */
const built = (file) => readFileSync(new URL(`../../dist/${file}`, import.meta.url));

/**
 * The system's scripts that a GM's window fetches, from its first request until the network falls quiet.
 * @param {Host} host
 * @param {Game} [played] The world has a fight of this game. Without it, this is a new world's first start.
 */
async function fetched(host, played) {
  /** @type {Set<string>} */
  const files = new Set();
  const table = host.openTable((page) => {
    files.clear();
    page.on("request", (request) => {
      const [, file] = /\/systems\/pool-and-pull\/(.*\.m?js)$/.exec(new URL(request.url()).pathname) ?? [];
      if (file) files.add(file);
    });
  });
  if (played) {
    const builder = await table.seat("gm");
    await builder.evaluate(beginFight, { played, combatants: 8 });
    await table.leave(builder);
  }
  const page = await table.seat("gm");
  for (let seen = 0; seen < files.size; await page.waitForTimeout(1000)) seen = files.size;
  await table.close();
  if (!files.size) throw new Error("The window fetched none of the system's scripts.");

  const sources = [...files].flatMap((file) => {
    const isMapped = built(file).includes("sourceMappingURL");
    return isMapped ? /** @type {string[]} */ (JSON.parse(built(`${file}.map`).toString()).sources) : [];
  });
  const early = Object.entries(ON_DEMAND).filter(([, library]) => sources.some((source) => source.includes(library)));
  const bytes = sum([...files].map((file) => built(file).length));
  const note = early.map(([name]) => `, with ${name}`).join("");
  return { measured: `${kB(bytes)} in ${files.size} files${note}`, met: bytes <= LIMIT && !early.length };
}

/** @type {(host: Host) => Promise<Figure[]>} */
export async function startUp(host) {
  /** @type {Figure[]} */
  const figures = [
    {
      what: "JavaScript at start-up, in an empty world",
      target: "≤ 250 kB, no layout or CSV",
      ...(await fetched(host)),
    },
  ];
  for (const played of PLAYED) {
    const { measured } = await fetched(host, played);
    figures.push({ what: `… with a fight open: ${GAMES[played]}`, target: "", measured });
  }
  return figures;
}
