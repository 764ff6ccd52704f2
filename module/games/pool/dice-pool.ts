import * as v from "valibot";
import type { Part, Text, WorldReader } from "../../engine";
import { anyNumber, clamp, mention, objectUnless, part, ref, sumOf, text, wholeNumber } from "../../engine";
import { modifierParts, modifiersOf, type OwnedModifier } from "../common/modifiers";
import { areaComplications } from "./areas/distance";
import type { ActionKind } from "./areas/rules/map";
import { isClash, roundActionsOf, runningFightOf } from "./round-actions";
import { actionDice, MAX_DICE, penalties } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { MAX_ACTIONS } from "./schema/fight";
import { fateOfCharacter, grapplerOf, isOut, isStunned } from "./status";
import { nameKey, type Trait } from "./traits";

/** What the roller settles in the dialog. Spread it into the arguments of any action that is rolled. */
export const choiceArgs = {
  /** P5: how many actions they take this round. Left out, it is what they have declared, or 1. */
  actions: v.optional(anyNumber),
  bonus: v.optional(anyNumber),
  /** P6: complications on this roll alone. */
  complications: v.optional(anyNumber),
  /** The ids of the modifiers that are ticked. Left out, it is those ticked on the sheet. */
  ticks: v.optional(v.pipe(v.array(ref), v.maxLength(200))),
  /** The dice that the dialog showed. Any other pool is refused. */
  previewed: v.optional(anyNumber),
};

export type Choices = v.InferOutput<v.ObjectSchema<typeof choiceArgs, undefined>>;

/** A roll that a character is about to make. */
export interface Attempt {
  trait: Trait;
  choices?: Choices;
  /** P6: which complications affect it. */
  kind?: ActionKind;
  /** The id of the weapon in use. A weapon's modifiers count only on its own attacks. */
  weapon?: string;
  /** P4: it always gets a die. */
  atLeastOne?: boolean;
  /** P16, P17: it takes them out of their Area, which Stun or a hold prevents. */
  leaves?: boolean;
  /** It is not an action: it is not counted and has no penalty for several. Wounds and Stun still tell. */
  free?: boolean;
  /** P9: it makes no sense among fewer actions, so the count is raised to this. */
  fewestActions?: number;
  /** P9: it is never held in a clash. */
  atOnce?: boolean;
  /** What the rules have against this roll in particular. */
  objections?: Text[];
}

export interface Pool {
  /** They add up to `dice`, unless P4 stopped the sum from going lower. */
  parts: Part[];
  dice: number;
  /** The fewest dice that it can come to. */
  least: number;
  /** P5: the round's count, if this roll is made. */
  actions: number;
  /** The modifiers that count only when ticked. */
  optional: OwnedModifier[];
}

/** P6: the complications of the character, their Area and their fight. */
export function standingComplications(
  world: WorldReader,
  character: PoolCharacter,
  kind: ActionKind | undefined,
): Part[] {
  if (!kind) return [];
  const fight = world.fightOf(character)?.fight;
  const parts = (list: typeof character.system.complications) =>
    list
      .filter((each) => each[kind])
      .map(({ name }) => ({ label: name || text("PNP.Pool.Part.Complication"), value: -1 }));
  return [
    ...parts(character.system.complications).map((each) => ({ ...each, secret: character.uuid })),
    ...parts(fight?.system.pool.complications ?? []),
    ...areaComplications(world, character, kind),
  ];
}

export const isAttack = (kind: ActionKind | undefined): boolean => kind === "melee" || kind === "ranged";

function skillModifiers(character: PoolCharacter, { trait, weapon }: Attempt): OwnedModifier[] {
  return modifiersOf(character, ({ target, skill, item }) => {
    if (target !== "skill") return false;
    const isNamed = trait.names.includes(nameKey(skill));
    return item.type === "weapon" ? item.id === weapon && (isNamed || !nameKey(skill)) : isNamed;
  });
}

/** P5: the count that a roll is made under, and what stands against it. */
function actionCount(
  world: WorldReader,
  character: PoolCharacter,
  attempt: Attempt,
): { actions: number; objections: Text[] } {
  if (attempt.free) return { actions: 1, objections: [] };
  const { choices = {}, fewestActions = 1 } = attempt;
  const asked =
    choices.actions === undefined ? undefined : wholeNumber(text("PNP.Term.Actions"), choices.actions, 1, MAX_ACTIONS);
  const inFight = runningFightOf(world, character);
  if (!inFight) return { actions: asked ?? 1, objections: [] };
  const { declared, used } = roundActionsOf(inFight);
  const actions = Math.min(MAX_ACTIONS, Math.max(asked ?? declared, used + 1, fewestActions));
  const args = { who: mention(character), declared };
  if (used && used >= declared) return { actions, objections: [text("PNP.Pool.Refused.NoActionsLeft", args)] };
  return { actions, objections: used && actions !== declared ? [text("PNP.Pool.Refused.CountFixed", args)] : [] };
}

function statusObjections(world: WorldReader, character: PoolCharacter, { free, leaves }: Attempt): Text[] {
  const who = mention(character);
  const state = fateOfCharacter(character, world);
  const { unconscious, lastChance } = character.system.mortal;
  if (state === "dead") return [text("PNP.Pool.Refused.Dead", { who })];
  if (isOut(character, world) && (!free || unconscious)) return [text("PNP.Pool.Refused.Out", { who })];
  if (state === "dying" && lastChance && !free) return [text("PNP.Pool.Refused.LastChanceFirst", { who })];
  const inFight = runningFightOf(world, character);
  // An action that is still held may free them in time, so this is checked when the move lands.
  if (!leaves || (inFight && isClash(inFight.fight, world) && roundActionsOf(inFight).held.length)) return [];
  return leavingObjections(character, { stunned: isStunned(character), held: Boolean(grapplerOf(character, world)) });
}

/** P16, P17: what keeps a character from leaving their Area. */
export const leavingObjections = (character: PoolCharacter, { stunned, held }: { stunned: boolean; held: boolean }) => [
  ...objectUnless(!stunned, "PNP.Pool.Refused.StunnedStays", { who: mention(character) }),
  ...objectUnless(!held, "PNP.Pool.Refused.HeldStays", { who: mention(character) }),
];

/** What the rules have against a roll. The GM can overrule each. */
export function rollObjections(world: WorldReader, character: PoolCharacter, attempt: Attempt): Text[] {
  const { objections } = actionCount(world, character, attempt);
  return [...statusObjections(world, character, attempt), ...(attempt.objections ?? []), ...objections];
}

/** P2, P4-P6, P17, P19: every die gained or lost. The dialog shows this, and the referee rolls it. */
export function poolFor(world: WorldReader, character: PoolCharacter, attempt: Attempt): Pool {
  const { trait, choices = {}, kind } = attempt;
  const bonus = wholeNumber(text("PNP.Term.Bonus"), choices.bonus ?? 0, -MAX_DICE, MAX_DICE);
  const typed = wholeNumber(text("PNP.Term.Complications"), choices.complications ?? 0, 0, MAX_DICE);
  const { actions } = actionCount(world, character, attempt);
  const modifiers = skillModifiers(character, attempt);
  const gains = [...modifierParts(character, modifiers, choices.ticks), ...part("PNP.Pool.Part.Bonus", bonus)];
  const complications = [
    ...part("PNP.Pool.Part.Held", -Number(isAttack(kind) && Boolean(grapplerOf(character, world)))),
    ...standingComplications(world, character, kind),
    ...part("PNP.Pool.Part.Complications", -typed),
  ];
  const pool = {
    dice: sumOf(trait.parts),
    bonus: clamp(sumOf(gains), -MAX_DICE, MAX_DICE),
    actions,
    wounds: character.system.wounds.value,
    stunned: isStunned(character),
    complications: Math.min(MAX_DICE, -sumOf(complications)),
  };
  const lost = penalties(pool);
  const emptyPoolRollsOne = attempt.atLeastOne || world.rulings.pool.emptyPoolRollsOne;
  return {
    parts: [
      ...trait.parts,
      ...gains,
      ...part("PNP.Pool.Part.Actions", -lost.actions, { actions }),
      ...part("PNP.Pool.Part.Wounds", -lost.wounds),
      ...part("PNP.Pool.Part.Stunned", -lost.stunned),
      ...complications,
    ],
    dice: actionDice(pool, { emptyPoolRollsOne }),
    least: Number(emptyPoolRollsOne),
    actions,
    optional: modifiers.filter(({ always }) => !always),
  };
}
