import { sumOf, type Text, text, type WorldReader } from "../../engine";
import { localizeForViewer } from "../../foundry/live/viewer";
import { type Odds, type RollPreview, SHOWN_DIFFICULTIES } from "../../games/pool/preview";
import type { RollArgs } from "../../games/pool/roll-action";
import { poolView } from "./pool-fields";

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
    Stun: stun,
    Wound: wound,
    [fightsOn ? "Mortal" : "PutOut"]: putOut,
  };
  return Object.entries(outcomes).flatMap(([name, chance]) =>
    chance === undefined ? [] : { label: text(`PNP.Pool.Odds.${name}`), chance },
  );
}

/** What the dialog draws of a preview. Nothing that the viewer may not know is in the preview's numbers. */
export function previewContext(preview: RollPreview, args: RollArgs, world: WorldReader): object {
  const { pool, aim, odds } = preview;
  const bars = odds ? chancesIn(odds, preview, world) : [];

  return {
    ...poolView(pool, args.ticks, aim.damage?.optional),
    held: preview.held,
    bars,
    byDifficulty: Boolean(odds?.ladder),
    handful: pool.dice <= MAX_DRAWN ? Array.from({ length: pool.dice }, (_, at) => at) : [],
    difficulty: aim.difficulty && { label: aim.difficulty.label, value: preview.difficulty ?? "?" },
    opposed: aim.opposed && { dice: preview.against ?? "?" },
    range: aim.difficulty?.label.key === "PNP.Pool.Figure.Range" ? aim.difficulty.parts[0]?.label : undefined,
    damage: aim.damage && { dice: Math.max(0, sumOf(aim.damage.parts)), parts: aim.damage.parts },
    objections: preview.objections.map((each) => localizeForViewer(each, world)),
    warnings: preview.warnings.map((each) => localizeForViewer(each, world)),
    rows: preview.byActions.map((row) => ({
      actions: row.actions,
      dice: row.dice,
      chosen: row.actions === pool.actions,
      chances: chancesIn(row, preview, world),
    })),
  };
}
