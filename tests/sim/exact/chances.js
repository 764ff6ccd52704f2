// The files in this folder work out duels exactly, from the manual. They import nothing from the system.

/** A fight is undecided after this many rounds. */
const LAST_ROUND = 50;

/** Adds up the chances of equal outcomes, in a list of `[outcome, chance]`. */
export function merged(chances) {
  const byOutcome = new Map();
  for (const [outcome, chance] of chances) {
    const key = JSON.stringify(outcome);
    if (chance) byOutcome.set(key, [outcome, (byOutcome.get(key)?.[1] ?? 0) + chance]);
  }
  return [...byOutcome.values()];
}

/** Follows each outcome with all that `next` says can come of it. */
export const andThen = (chances, next) =>
  merged(chances.flatMap(([outcome, chance]) => next(outcome).map(([later, share]) => [later, chance * share])));

export const certain = (outcome) => [[outcome, 1]];

/** Remembers what a function of plain data gave. */
export function remembered(work) {
  const results = new Map();
  return (...args) => {
    const key = JSON.stringify(args);
    if (!results.has(key)) results.set(key, work(...args));
    return results.get(key);
  };
}

/** A state is `[hero, foe]`. This gives it with one of the two changed. */
export const withChanged = (state, who, changes) => state.with(who, { ...state[who], ...changes });

export const isOver = (state) => state.some(({ out }) => out);

/** Carries the chance of every state from round to round, and gives the heroes' chance and the moments of the length. */
export function solve(start, playRound) {
  // Each state has one entry, which keeps where a round can lead from it.
  const entryOf = remembered((state) => ({ state, next: undefined }));
  const entries = (chances) => chances.map(([state, chance]) => [entryOf(state), chance]);
  let [going, heroesWin, mean, meanSquare] = [entries(start), 0, 0, 0];
  for (let round = 1; round <= LAST_ROUND; round++) {
    const reached = new Map();
    for (const [from, chance] of going) {
      from.next ??= entries(playRound(from.state));
      for (const [to, share] of from.next) reached.set(to, (reached.get(to) ?? 0) + chance * share);
    }
    going = [...reached].filter(([{ state }]) => !isOver(state));
    for (const [{ state }, chance] of reached) {
      if (!isOver(state) && round < LAST_ROUND) continue;
      if (state[1].out && !state[0].out) heroesWin += chance;
      mean += chance * round;
      meanSquare += chance * round ** 2;
    }
  }
  return { heroesWin, meanRounds: mean, roundsVariance: meanSquare - mean ** 2 };
}
