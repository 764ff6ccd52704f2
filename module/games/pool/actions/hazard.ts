import { clamp, pick } from "es-toolkit";
import * as v from "valibot";
import type { ActionContext, WorldReader } from "../../../engine";
import { anyNumber, defineAction, GM_ONLY, mention, shortText, sumOf, text } from "../../../engine";
import { beginHazard, hazardArgs } from "../../common/hazards";
import { forOneOfSeveral } from "../../common/several";
import { applyDamageToOne, roundOfLanding, spoilQuietRound } from "../damage";
import { typedDifficulty } from "../roll-action";
import {
  BASIC_DIFFICULTY,
  difficultyFigure,
  meetsDifficultyWithOdds,
  resistingPool,
  rollDice,
  showOdds,
} from "../rolling";
import { MAX_DIFFICULTY } from "../rules/dice";
import { successChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { isOut, isStunned } from "../status";
import { toughnessParts, traitArgs, traitOf, withUsualAttribute } from "../traits";

const saveArgs = v.object({
  ...traitArgs,
  /** The attribute for those who do not have the skill, unless `attribute` names one for everybody. */
  usual: v.optional(shortText),
  difficulty: v.optional(anyNumber),
  bonus: v.optional(anyNumber),
});

export type Save = v.InferOutput<typeof saveArgs>;

/** G3: anyone can roll a save, and it is not an action. */
function savePool(world: WorldReader, target: PoolCharacter, save: Save) {
  const trait = traitOf(world, target, withUsualAttribute(target, save));
  return { trait: trait.label, ...pick(resistingPool(world, target, trait, save.bonus), ["parts", "dice", "least"]) };
}

const saveDifficulty = (save: Save) => typedDifficulty(save) ?? BASIC_DIFFICULTY;

/** The chance that damage dice do at least one wound (P14). */
function woundChance(world: WorldReader, target: PoolCharacter, dice: number): number {
  const toughness = clamp(sumOf(toughnessParts(target)), 1, MAX_DIFFICULTY - 1);
  return successChance({ dice, difficulty: toughness + Number(!isStunned(target)) }, world.rulings.pool);
}

/** G3: the exact chance that a hazard wounds a target, with their save taken into account. */
export function hazardChance(world: WorldReader, target: PoolCharacter, damage: number, save?: Save): number {
  const wounds = woundChance(world, target, damage);
  if (!save || isOut(target, world)) return wounds;
  const roll = { dice: savePool(world, target, save).dice, difficulty: sumOf(saveDifficulty(save).parts) };
  return wounds * (1 - successChance(roll, world.rulings.pool));
}

function passesSave(context: ActionContext, target: PoolCharacter, save: Save): boolean {
  const [key, who] = [`save ${target.uuid}`, mention(target)];
  const { trait, canSave, ...pool } = context.once(key, () => ({
    ...savePool(context, target, save),
    canSave: !isOut(target, context),
  }));
  const difficulty = difficultyFigure(context, saveDifficulty(save), `${key} difficulty`);
  if (!canSave) return false;
  const rolled = rollDice(context, {
    key,
    who: target.uuid,
    label: text("PNP.Hazard.SaveWith", { who, trait }),
    ...pool,
  });
  if (!meetsDifficultyWithOdds(context, rolled, difficulty)) return false;
  context.strike({ targets: [target.uuid], hit: false }, () =>
    context.outcome("good", text("PNP.Hazard.Avoided"), text("PNP.Hazard.Avoids", { who })),
  );
  return true;
}

/** G3: one damage roll, against the Toughness of each target who does not save. */
export const hazard = defineAction({
  kind: "pool.hazard",
  by: "gm",
  card: "attack",
  args: v.object({ ...hazardArgs.entries, save: v.optional(saveArgs) }),
  run(context, { save, ...args }) {
    const { name, damage, targets } = beginHazard(context, "pool", args);
    for (const target of targets) roundOfLanding(context, target, args.ended);
    const struck = targets.filter(
      (each) => !save || !forOneOfSeveral(context, each, () => passesSave(context, each, save)),
    );
    for (const target of targets) spoilQuietRound(context, target);
    if (!struck.length) return;

    const parts = [{ label: name, value: damage }];
    const { dice, successes, line } = rollDice(context, {
      key: "damage",
      who: "",
      label: text("PNP.Pool.Damage"),
      parts,
    });
    // A roll for nobody would show that someone hidden is there.
    if (struck.every(({ hidden }) => hidden)) line.secret = GM_ONLY;
    for (const target of struck) {
      forOneOfSeveral(context, target, () => {
        const label = text("PNP.Hazard.ToWound", { who: mention(target) });
        showOdds(context, label, () => woundChance(context, target, dice), target.uuid);
        context.strike({ targets: [target.uuid], hit: true }, () => applyDamageToOne(context, target, successes));
      });
    }
  },
});
