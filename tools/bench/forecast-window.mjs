import { duration, GAMES, median, rounded } from "./figures.mjs";
import { beginVillainFight } from "./foes.mjs";

/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Loose } from "./in-page.mjs" */
/** @import { Host } from "./table.mjs" */

const FIRST_FIGURES_MS = 500;

/** Each run has a new page, so its code is not loaded, no worker is running, and nothing has been optimised. */
const RUNS = 3;

/**
 * Runs in the GM's window. Presses Forecast, and times the first figures, a verdict, the end and the answer to a What if.
 * `stall` is the longest that the page went without running a timer, once the window had its first figures.
 * @param {boolean} toTheEnd
 */
async function timeForecast(toTheEnd) {
  const { document, MutationObserver } = /** @type {Loose} */ (globalThis);
  const has = (/** @type {string} */ selector) => Boolean(document.querySelector(selector));
  /** @type {(isDone: () => boolean) => Promise<number>} */
  const when = (isDone) =>
    new Promise((resolve) => {
      const check = () => isDone() && (observer.disconnect(), resolve(performance.now()));
      const observer = new MutationObserver(check);
      observer.observe(document.body, { subtree: true, childList: true, attributes: true });
      check();
    });
  const press = (/** @type {string} */ selector) => {
    const at = performance.now();
    [...document.querySelectorAll(selector)].at(-1).click();
    return at;
  };

  const start = press("[data-click=forecast]");
  const first = (await when(() => has(".pnp-forecast-lead b"))) - start;
  let [stall, last] = [0, performance.now()];
  const timer = setInterval(() => ([stall, last] = [Math.max(stall, performance.now() - last), performance.now()]), 4);
  const verdict = (await when(() => !has(".pnp-verdict-early"))) - start;
  const end = toTheEnd ? (await when(() => !has(".pnp-forecast progress"))) - start : NaN;
  const stepped = press(".pnp-forecast [data-click=more]");
  const counted = document.querySelector(".pnp-forecast-counted");
  const whatIf = (await when(() => counted.textContent.includes("×9"))) - stepped;
  clearInterval(timer);
  return { first, verdict, end, whatIf, stall };
}

/** @type {(host: Host, played: Game, toTheEnd: boolean) => ReturnType<typeof timeForecast>} */
async function measure(host, played, toTheEnd) {
  const table = host.openTable();
  const gm = await table.seat("gm");
  await gm.evaluate(beginVillainFight, { played, goons: 8 });
  // That fight's heroes cannot be beaten in Action Cards, which would make it longer than any real one.
  if (played === "cards")
    await gm.evaluate(
      `Actor.updateDocuments(game.actors.map(({ id }) => ({ _id: id, "system.harmLimit": null }))).then(() => {})`,
    );
  await table.settle();
  const times = await gm.evaluate(timeForecast, toTheEnd);
  await table.close();
  return times;
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export async function forecastWindow(host, played) {
  /** @type {Awaited<ReturnType<typeof measure>>[]} */
  const runs = [];
  for (let run = 0; run < RUNS; run++) runs.push(await measure(host, played, run === 0));
  const typical = (/** @type {keyof (typeof runs)[number]} */ key) => median(runs.map((run) => run[key]));
  const slowest = Math.max(...runs.map(({ first }) => first));
  return [
    {
      what: `${GAMES[played]}: from Forecast to its first figures, four against nine, cold`,
      target: `≤ ${duration(FIRST_FIGURES_MS)}`,
      measured: `${duration(typical("first"))}, at most ${duration(slowest)}`,
      met: typical("first") <= FIRST_FIGURES_MS,
    },
    {
      what: "… to a verdict, and to the end of 4,000 fights",
      target: "",
      measured: `${duration(typical("verdict"))}, ${rounded((runs[0]?.end ?? NaN) / 1000)} s`,
    },
    { what: "… from a What if to its first figures", target: "", measured: duration(typical("whatIf")) },
    { what: "… the page's longest pause meanwhile", target: "", measured: duration(typical("stall")) },
  ];
}
