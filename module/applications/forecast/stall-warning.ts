// The Rulings window's warning that fights will stall. It plays each game's sample fight.
import { type Game, Refusal, type Rulings, type Text, text } from "../../engine";
import { SYSTEM_ID } from "../../foundry";
import type { Encounter } from "../../sim/encounter";
import { playFights } from "../../sim/play-fights";
import { setUp } from "../../sim/set-up";
import { snapshotOf } from "../../sim/snapshot";
import type { Forecast } from "../../sim/tally";
import { percent } from "../base/helpers";
import { findActor } from "../encounters/originals";
import { mapOf } from "../samples";
import { SAMPLES } from "../samples/fights";
import { inlineActor } from "./inline-actor";
import { findStall } from "./stall";
import { pool, WORKERS } from "./web-threads";
import { CARELESS } from "./what-if";

const FIGHTS = 100;

/** As it is in the compendiums, whatever the world has done to its actors. A slow fight is slowest for careless heroes. */
async function sampleEncounter(gameId: Game): Promise<Encounter> {
  const { cast: roles, map: id } = SAMPLES[gameId];
  const cast = roles.map(async ({ id, side, copies, area }) => {
    const actor = await findActor(`Compendium.${SYSTEM_ID}.${gameId}-${side}.Actor.${id}`);
    if (!actor) throw new Refusal("PNP.Sample.Missing", { pack: `${gameId}-${side}` });
    return { actor: inlineActor(actor), side, copies, area, tactic: side === "heroes" ? CARELESS : undefined };
  });
  return { game: gameId, cast: await Promise.all(cast), map: id && (await mapOf(id)).map };
}

const played = new Map<string, Forecast>();

/** The sentences of the warning, or none if fights go at their usual pace. */
export async function stallWarning(gameId: Game, rulings: Rulings, signal: AbortSignal): Promise<Text[]> {
  const stall = await findStall(gameId, rulings, async (tried) => {
    const key = JSON.stringify([gameId, tried[gameId], tried.barred]);
    const known = played.get(key);
    if (known) return known;
    const start = snapshotOf(await setUp({ ...(await sampleEncounter(gameId)), rulings: tried }));
    const tally = await playFights(
      { start, seed: 1, first: "either" },
      { fights: FIGHTS, pool, workers: WORKERS, signal },
    );
    const figures = tally.forecast();
    played.set(key, figures);
    return figures;
  });
  if (!stall) return [];
  const { usual, now, causes } = stall;
  const figures = { now: Math.round(now.rounds.mean), usual: Math.round(usual.rounds.mean), p90: now.rounds.p90 };
  const names = causes.map((key) => text(`PNP.Ruling.${key}.name`));
  return [
    text("PNP.Forecast.Stall.Warning", figures),
    ...(now.undecided >= 0.05 ? [text("PNP.Forecast.Stall.Undecided", { share: percent(now.undecided) })] : []),
    ...(names.length ? [text("PNP.Forecast.Stall.Causes", { names })] : []),
  ];
}
