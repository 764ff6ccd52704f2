import { range } from "es-toolkit";
import { type Text, text, type WorldReader } from "../../engine";
import { decimal } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import type { Odds, RollPreview } from "../../games/pool/preview";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { fightsOnWhenMortal } from "../../games/pool/status";
import { damageDice } from "../../games/pool/weapons";
import { poolView } from "./pool-fields";

/** More dice than this are given as a number alone. */
const MAX_DRAWN = 24;

const worstOutcome = (targets: PoolCharacter[], world: WorldReader) =>
  targets.some((target) => fightsOnWhenMortal(target, world)) ? "Mortal" : "PutOut";

/** One entry for each outcome, or for each difficulty when the one to meet is not known. */
function labelledChances(odds: Odds, preview: RollPreview, world: WorldReader): { label: Text; chance: number }[] {
  const { chances, byDifficulty = [] } = odds;
  if (!chances)
    return byDifficulty.map((chance, index) => ({
      label: text("PNP.Pool.Odds.AtLeast", { count: index + 1 }),
      chance,
    }));
  const { damage } = preview.opposition;
  const outcomes = {
    [damage ? "Hit" : "Succeed"]: chances.succeed,
    Stun: chances.stun,
    Wound: chances.wound,
    [worstOutcome(damage?.targets ?? [], world)]: chances.putOut,
  };
  return Object.entries(outcomes).flatMap(([name, chance]) =>
    chance === undefined ? [] : { label: text(`PNP.Pool.Odds.${name}`), chance },
  );
}

/** The table of counts. Each expected figure has a bar, whose length is its share of the highest. */
function countRows(preview: RollPreview, world: WorldReader) {
  const most = Math.max(...preview.byActions.map(({ expected = 0 }) => expected));
  return preview.byActions.map(({ expected, ...row }) => ({
    ...row,
    chosen: row.actions === preview.pool.actions,
    chances: labelledChances(row, preview, world),
    // A sum that should be 3.75 can come out a hair below it.
    expected: expected === undefined ? undefined : decimal(expected + 1e-9, most < 1 ? 2 : 1),
    share: expected && Math.round((100 * expected) / most),
    isBest: row.actions === preview.advice?.best,
  }));
}

/** The template's context for a preview. The secret numbers in `opposition` must stay out of it. */
export function previewContext(preview: RollPreview, world: WorldReader): object {
  const { pool, odds = {}, advice } = preview;
  const { difficulty, opposed, damage } = preview.opposition;
  return {
    ...poolView(pool, preview.attempt.choices.ticks, damage?.optional),
    held: preview.held,
    bars: labelledChances(odds, preview, world),
    byDifficulty: Boolean(odds.byDifficulty),
    diceIcons: pool.dice <= MAX_DRAWN ? range(pool.dice) : [],
    difficulty: difficulty && { label: difficulty.label, value: preview.difficulty ?? "?" },
    opposed: opposed && { dice: preview.against ?? "?" },
    range: difficulty?.label.key === "PNP.Pool.Figure.Range" ? difficulty.parts[0]?.label : undefined,
    damage: damage && { dice: damageDice(damage.parts), parts: damage.parts },
    byTarget: preview.byTarget.map((row) => ({ ...row, who: { who: row.target } })),
    worst: text(
      `PNP.Pool.Odds.${worstOutcome(
        preview.byTarget.map(({ target }) => world.character(target, "pool")),
        world,
      )}`,
    ),
    objections: preview.objections.map((each) => localizeForViewer(each, world)),
    warnings: preview.warnings.map((each) => localizeForViewer(each, world)),
    rows: countRows(preview, world),
    advice: advice && { label: text(`PNP.Pool.Advice.Measure.${advice.measure}`), assumptions: advice.assumptions },
  };
}
