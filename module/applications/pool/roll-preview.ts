import { sumOf } from "../../engine/lines";
import { type Text, text } from "../../engine/text";
import type { WorldReader } from "../../engine/world-reader";
import { localizeForViewer } from "../../foundry/live/viewer";
import { type Odds, type RollPreview, SHOWN_DIFFICULTIES } from "../../games/pool/preview";
import type { RollArgs } from "../../games/pool/roll-action";
import { signed } from "../base/helpers";

/** More dice than this are given as a number alone. */
const MAX_DRAWN = 24;

/** One entry for each outcome, or for each difficulty when the one to meet is not known. */
function chancesIn(
  { chances, ladder }: Odds,
  { aim }: RollPreview,
  world: WorldReader,
): { label: Text; chance: number }[] {
  if (ladder) {
    return ladder.map((chance, at) => ({
      label: text("PNP.Pool.Odds.AtLeast", { count: SHOWN_DIFFICULTIES[at] ?? 0 }),
      chance,
    }));
  }
  if (!chances) return [];
  const { succeed, stun, wound, putOut } = chances;
  // P22: the Mortal Wound does not put an Epic hero out.
  const fightsOn = world.rulings.pool.genre === "epic" && aim.damage?.target?.system.rank === "major";
  const outcomes = {
    [aim.damage ? "Hit" : "Succeed"]: succeed,
    ...{ Stun: stun, Wound: wound, [fightsOn ? "Mortal" : "PutOut"]: putOut },
  };
  return Object.entries(outcomes).flatMap(([name, chance]) =>
    chance === undefined ? [] : { label: text(`PNP.Pool.Odds.${name}`), chance },
  );
}

/** What the dialog draws of a forecast. Nothing that the viewer may not know is in the forecast's numbers. */
export function previewContext(forecast: RollPreview, args: RollArgs, world: WorldReader): object {
  const { pool, aim, odds } = forecast;
  const bars = odds ? chancesIn(odds, forecast, world) : [];
  const sum = sumOf(pool.parts);
  const floor = text(pool.dice ? "PNP.Pool.Part.AlwaysOne" : "PNP.Pool.Part.NeverBelow");
  return {
    ...{ dice: pool.dice, held: forecast.held, bars, byDifficulty: Boolean(odds?.ladder) },
    handful: pool.dice <= MAX_DRAWN ? Array.from({ length: pool.dice }, (_, at) => at) : [],
    parts: sum === pool.dice ? pool.parts : [...pool.parts, { label: floor, value: pool.dice - sum }],
    difficulty: aim.difficulty && { label: aim.difficulty.label, value: forecast.difficulty ?? "?" },
    opposed: aim.opposed && { dice: forecast.against ?? "?" },
    range: aim.difficulty?.label.key === "PNP.Pool.Figure.Range" ? aim.difficulty.parts[0]?.label : undefined,
    damage: aim.damage && { dice: Math.max(0, sumOf(aim.damage.parts)), parts: aim.damage.parts },
    ticks: [...pool.optional, ...(aim.damage?.optional ?? [])].map(({ id, item, value, target }) => ({
      ...{ id, ticked: args.ticks?.includes(id) },
      label: text(target === "damage" ? "PNP.Pool.Form.TickDamage" : "PNP.Pool.Form.Tick", {
        name: item.name,
        value: signed(value),
      }),
    })),
    objections: forecast.objections.map((each) => localizeForViewer(each, world)),
    warnings: forecast.warnings.map((each) => localizeForViewer(each, world)),
    rows: forecast.byActions.map((row) => ({
      ...{ actions: row.actions, dice: row.dice, chosen: row.actions === pool.actions },
      chances: chancesIn(row, forecast, world),
    })),
  };
}
