import { isDeepStrictEqual } from "node:util";
import { countRound, LARGE, SMALL, stageFight } from "./fight.mjs";
import { duration, GAMES, median, rounded, sum } from "./figures.mjs";
import * as inPage from "./in-page.mjs";
import { startProfile } from "./profile.mjs";

/** @import { Counts, Fight } from "./fight.mjs" */
/** @import { Figure, Game } from "./figures.mjs" */
/** @import { Spent } from "./profile.mjs" */
/** @import { Host } from "./table.mjs" */

const WARM_ROUNDS = 2;
const TIMED_ROUNDS = 7;
const PLACES_SHOWN = 60;

/** @type {<T>(host: Host, played: Game, use: (small: Fight, large: Fight) => Promise<T>) => Promise<T>} */
async function withFights(host, played, use) {
  const [small, large] = await Promise.all([
    stageFight(host.openTable(), played, SMALL),
    stageFight(host.openTable(), played, LARGE),
  ]);
  const result = await use(small, large);
  for (const { table } of [small, large]) await table.close();
  return result;
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export function counts(host, played) {
  return withFights(host, played, async (...fights) => {
    const [small, large] = [await countRound(fights[0]), await countRound(fights[1])];
    const { writes, sheet, tracker } = small.attack;
    const listed = (/** @type {Counts} */ each) => `${each.writes}, ${each.sheet}, ${each.tracker}`;
    const game = GAMES[played];
    return [
      { what: `${game}: writes for an attack`, target: "≤ 5", measured: `${writes}`, met: writes <= 5 },
      {
        what: `${game}: redraws of a sheet, and of the tracker`,
        target: "≤ 2 each",
        measured: `${sheet} and ${tracker}`,
        met: sheet <= 2 && tracker <= 2,
      },
      .../** @type {const} */ (["attack", "round"]).map((step) => ({
        what: `${game}: those three for ${step === "attack" ? "an attack" : "a new round"}, large fight against small`,
        target: "The same",
        measured: `${listed(large[step])} against ${listed(small[step])}`,
        met: isDeepStrictEqual(large[step], small[step]),
      })),
    ];
  });
}

/**
 * Plays a round, and gives what each window spent on its attacks alone.
 * @param {Fight} fight
 */
async function profileRound(fight) {
  const stops = await Promise.all(fight.pages.map(startProfile));
  for (const duel of fight.duels) await fight.attack(duel);
  const spent = await Promise.all(stops.map((stop) => stop()));
  await fight.heal();
  await fight.nextRound();
  await fight.trim();
  return spent;
}

/** @type {(small: Spent[], large: Spent[], attacks: number) => void} */
function printPlaces(small, large, attacks) {
  /** @type {(all: Spent[], place: string) => number} */
  const ms = (all, place) => sum(all.map(({ places }) => places.get(place) ?? 0)) / attacks;
  const rows = [...new Set(large.flatMap(({ places }) => [...places.keys()]))]
    .map((place) => ({ place, small: ms(small, place), large: ms(large, place) }))
    .sort((a, b) => b.large - a.large);
  console.error("  small   large  ms for an attack, with all that the function calls");
  for (const row of rows.slice(0, PLACES_SHOWN))
    console.error(`${row.small.toFixed(2).padStart(7)} ${row.large.toFixed(2).padStart(7)}  ${row.place}`);
}

/** @type {(host: Host, played: Game, options: { profile?: boolean }) => Promise<Figure[]>} */
export function time(host, played, { profile }) {
  return withFights(host, played, async (small, large) => {
    /** @type {{ small: Spent[], large: Spent[] }[]} */
    const rounds = [];
    for (let round = -WARM_ROUNDS; round < TIMED_ROUNDS; round++) {
      const pair = { small: await profileRound(small), large: await profileRound(large) };
      if (round >= 0) rounds.push(pair);
    }
    const attacks = small.duels.length;
    const all = (/** @type {"small" | "large"} */ size) => rounds.flatMap((pair) => pair[size]);
    if (profile) printPlaces(all("small"), all("large"), attacks * rounds.length);

    /** @param {(spent: Spent) => number} part */
    function compare(part) {
      const ms = (/** @type {Spent[]} */ windows) => sum(windows.map(part)) / attacks;
      const typical = (/** @type {"small" | "large"} */ size) => duration(median(rounds.map((pair) => ms(pair[size]))));
      const ratio = median(rounds.map((pair) => ms(pair.large) / ms(pair.small)));
      return { ratio, measured: `${rounded(ratio)} × (${typical("large")} against ${typical("small")})` };
    }
    const own = compare(({ code, templates }) => code + templates);
    const withCalls = compare(({ code, templates, calls }) => code + templates + calls);
    return [
      {
        what: `${GAMES[played]}: an attack's time in our code, large against small`,
        target: "≤ 2 ×",
        measured: own.measured,
        met: own.ratio <= 2,
      },
      { what: "… with the host's functions that it calls", target: "", measured: withCalls.measured },
    ];
  });
}

/**
 * Plays a round, and gives the milliseconds that our code in the GM's window takes to undo its first attack.
 * @param {Fight} fight
 */
async function profileUndo(fight) {
  for (const duel of fight.duels) await fight.attack(duel);
  const stop = await startProfile(fight.gm);
  await fight.gm.evaluate(inPage.undoFromEnd, fight.duels.length);
  await fight.table.settle();
  const { code, templates } = await stop();
  for (let back = 1; back < fight.duels.length; back++) await fight.gm.evaluate(inPage.undoFromEnd, back);
  await fight.trim();
  return code + templates;
}

/** @type {(host: Host, played: Game) => Promise<Figure[]>} */
export async function correction(host, played) {
  const [short, long] = await Promise.all([
    stageFight(host.openTable(), played, SMALL),
    stageFight(host.openTable(), played, { ...SMALL, messages: LARGE.messages }),
  ]);
  /** @type {{ short: number, long: number }[]} */
  const pairs = [];
  for (let round = -WARM_ROUNDS; round < TIMED_ROUNDS; round++) {
    const pair = { short: await profileUndo(short), long: await profileUndo(long) };
    if (round >= 0) pairs.push(pair);
  }
  for (const { table } of [short, long]) await table.close();
  const ratio = median(pairs.map((pair) => pair.long / pair.short));
  const typical = (/** @type {"short" | "long"} */ log) => duration(median(pairs.map((pair) => pair[log])));
  const what = `${GAMES[played]}: an undo's time in our code, 2,000 old messages against 200`;
  return [
    {
      what,
      target: "≤ 1.5 ×",
      measured: `${rounded(ratio)} × (${typical("long")} against ${typical("short")})`,
      met: ratio <= 1.5,
    },
  ];
}
