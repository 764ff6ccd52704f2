import { type ActionContext, mention, Refusal, text, type WorldReader } from "../../../engine";
import type { Attempt } from "../dice-pool";
import { defineRoll, type RollArgs, typedDifficulty } from "../roll-action";
import {
  BASIC_DIFFICULTY,
  difficultyFigure,
  meetsDifficultyWithOdds,
  resistingPool,
  resultOf,
  type Rolled,
  rollToResist,
  showOdds,
} from "../rolling";
import { ATTRIBUTES } from "../rules/dice";
import { opposedChance } from "../rules/odds";
import type { PoolCharacter } from "../schema/actor";
import { takeAction } from "../take-action";
import { targetOf } from "../targeting";
import { skillsOf, type Trait, traitNamed, traitOf } from "../traits";

function plainAttempt(world: WorldReader, character: PoolCharacter, args: RollArgs): Attempt {
  return { trait: traitOf(world, character, args), free: args.free, kind: args.affected };
}

/** P2, P3: a skill or attribute roll. */
export const roll = defineRoll({
  kind: "pool.roll",
  card: "plain",
  label: "PNP.Pool.Deed.roll",
  button: { label: "PNP.Pool.Short.roll", places: ["menu"], stays: true },
  fields: ["skill", "attribute", "difficulty", "affected", "free"],
  defaults: () => ({ skill: "athletics" }),
  variants: (character) => [
    ...skillsOf(character).map(({ key }) => ({ skill: key })),
    ...ATTRIBUTES.map((attribute) => ({ attribute })),
  ],
  attempt: plainAttempt,
  opposition: (_world, _character, args) => ({ difficulty: typedDifficulty(args) ?? BASIC_DIFFICULTY }),
  run(context, character, attempt, args) {
    context.title = text("PNP.Pool.Roll.Title", { who: mention(character), trait: attempt.trait.label });
    if (attempt.free) context.subtitle = text("PNP.Pool.Roll.Free");
    const action = takeAction(context, character, attempt);
    if (!action) return;
    const difficulty = difficultyFigure(context, typedDifficulty(args) ?? BASIC_DIFFICULTY);
    if (!meetsDifficultyWithOdds(context, action, difficulty))
      return context.outcome("plain", text("PNP.Pool.Failure"));
    const { advantage } = resultOf(action, difficulty);
    const detail = advantage ? text("PNP.Pool.Roll.Advantage", { advantage }) : undefined;
    context.outcome("good", text("PNP.Pool.Success"), detail);
  },
});

export function opposingDice(world: WorldReader, resister: PoolCharacter, trait: Trait) {
  return { dice: resistingPool(world, resister, trait).dice, secret: resister.uuid };
}

/** P3: the one who acts needs more successes than the one who resists. */
export function winsOpposedRoll(context: ActionContext, action: Rolled, resister: PoolCharacter, trait: Trait) {
  const resisted = rollToResist(context, "resist", resister, trait);
  const chance = () => opposedChance({ dice: action.dice, against: resisted.dice }, context.rulings.pool);
  showOdds(context, text("PNP.Pool.Odds.ToSucceed"), chance, resister.uuid);
  return action.successes > resisted.successes;
}

/** Who resists an opposed roll, and with what. Unless `resist` names a trait, they use the same one. */
function opponentOf(world: WorldReader, character: PoolCharacter, args: RollArgs) {
  const target = targetOf(world, args);
  if (!target || target === character) throw new Refusal("PNP.Pool.Refused.NoOpponent");
  if (args.resist?.trim()) return { target, trait: traitNamed(world, target, args.resist) };
  const { core, label, attribute } = traitOf(world, character, args);
  const skill = core ?? (typeof label === "string" ? label : undefined);
  return { target, trait: traitOf(world, target, { skill, attribute, untrained: true }) };
}

/** P3: an opposed roll. */
export const oppose = defineRoll({
  kind: "pool.oppose",
  card: "action",
  label: "PNP.Pool.Deed.oppose",
  button: { label: "PNP.Pool.Deed.oppose", icon: "scales", places: ["sheet"], stays: true },
  fields: ["target", "skill", "attribute", "resist", "affected", "free"],
  defaults: () => ({ attribute: "might" }),
  needsTarget: true,
  attempt: plainAttempt,
  opposition(world, character, args) {
    const { target, trait } = opponentOf(world, character, args);
    // The opponent's own name for the skill stays secret until they roll it.
    const traitName = args.resist?.trim() || traitOf(world, character, args).label;
    const notes = [text("PNP.Pool.Oppose.Resists", { who: mention(target), trait: traitName })];
    return { opposed: opposingDice(world, target, trait), notes };
  },
  run(context, character, attempt, args) {
    const { uuid, trait } = context.once("resister", () => {
      const { target, trait } = opponentOf(context, character, args);
      return { uuid: target.uuid, trait };
    });
    const target = context.character(uuid, "pool");
    const both = { who: mention(character), target: mention(target) };
    context.title = text("PNP.Pool.Oppose.Title", both);
    const action = takeAction(context, character, attempt);
    if (!action) return;
    if (winsOpposedRoll(context, action, target, trait)) {
      context.outcome("good", text("PNP.Pool.Success"), text("PNP.Pool.Oppose.Wins", both));
    } else {
      context.outcome("plain", text("PNP.Pool.Failure"), text("PNP.Pool.Oppose.Loses", both));
    }
  },
});
