import { range } from "es-toolkit";
import { type Text, text, type WorldReader } from "../../engine";
import { localizeForViewer } from "../../foundry/live/viewer";
import type { Odds, RollPreview } from "../../games/pool/preview";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { damageDice } from "../../games/pool/weapons";
import { poolView } from "./pool-fields";

/** More dice than this are given as a number alone. */
const MAX_DRAWN = 24;

/** P22: the Mortal Wound does not put an Epic hero out. */
const fightsOn = (target: PoolCharacter, world: WorldReader): boolean =>
  world.rulings.pool.genre === "epic" && target.system.rank === "major";

const worstOutcome = (targets: PoolCharacter[], world: WorldReader) =>
  targets.some((target) => fightsOn(target, world)) ? "Mortal" : "PutOut";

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

/** The template's context for a preview. The secret numbers in `opposition` must stay out of it. */
export function previewContext(preview: RollPreview, world: WorldReader): object {
  const { pool, odds = {} } = preview;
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
    rows: preview.byActions.map((row) => ({
      ...row,
      chosen: row.actions === pool.actions,
      chances: labelledChances(row, preview, world),
    })),
  };
}
