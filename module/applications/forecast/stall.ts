// Whether a game's rulings make its fights drag, found by playing one fight under them and under the defaults.
import { isEqual } from "es-toolkit";
import { type Game, Refusal, type Rulings, valueAt } from "../../engine";
import { checkedRulings } from "../../games/schema";
import type { Forecast } from "../../sim/tally";

/** Fights stall when they take this many times as long as usual. */
const SLOWER = 1.5;

export interface Stall {
  usual: Forecast;
  now: Forecast;
  /** The keys of the changed rulings that most shorten the fights when they are put back. */
  causes: string[];
}

/** Undefined if fights go at their usual pace. `play` forecasts the same fight under any rulings. */
export async function findStall(
  game: Game,
  rulings: Rulings,
  play: (rulings: Rulings) => Promise<Forecast>,
): Promise<Stall | undefined> {
  const defaults = checkedRulings({});
  const changed = Object.keys(rulings[game]).filter(
    (key) => !isEqual(valueAt(rulings[game], key), valueAt(defaults[game], key)),
  );
  if (!changed.length) return undefined;
  const [usual, now] = [await play(defaults), await play(rulings)];
  const added = now.rounds.mean - usual.rounds.mean;
  if (now.rounds.mean < SLOWER * usual.rounds.mean) return undefined;
  if (changed.length === 1) return { usual, now, causes: changed };

  const causes = [];
  for (const key of changed) {
    const without = withDefault(rulings, game, key);
    if (without && now.rounds.mean - (await play(without)).rounds.mean >= added / 4) causes.push(key);
  }
  return { usual, now, causes };
}

/** Undefined if the rest cannot be played with it, as a target of 9 cannot with six sides. */
function withDefault(rulings: Rulings, game: Game, key: string): Rulings | undefined {
  try {
    return checkedRulings({ ...rulings, [game]: { ...rulings[game], [key]: undefined } });
  } catch (error) {
    if (error instanceof Refusal) return undefined;
    throw error;
  }
}
