import * as v from "valibot";
import { anyNumber, ref } from "../../engine/intent";
import { type Part, sumOf } from "../../engine/lines";
import { wholeNumber } from "../../engine/refusal";
import { mention, type Text, text } from "../../engine/text";
import type { PoolCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { modifierParts, modifiersOf, type OwnedModifier } from "../common/modifiers";
import { areaComplications } from "./areas/distance";
import type { ActionKind } from "./areas/rules/map";
import { isClash, roundActionsOf, runningFightOf } from "./round-actions";
import { diceFor, MAX_DICE } from "./rules/dice";
import { MAX_ACTIONS } from "./schema/fight";
import { fateOfCharacter, grapplerOf, isOut, isStunned } from "./status";
import { nameKey, type Trait } from "./traits";

/** What the roller settles in the dialog. Spread it into the arguments of any procedure that takes an action. */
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
  /** What the rules have against it. The GM can overrule each. */
  objections: Text[];
}

const lost = (label: Part["label"], dice: number): Part[] => (dice ? [{ label, value: -dice }] : []);

/** P6: the complications of the character, their Area and their fight. */
export function standingComplications(
  world: WorldReader,
  character: PoolCharacter,
  kind: ActionKind | undefined,
): Part[] {
  if (!kind) return [];
  const fight = world.fightOf(character)?.fight;
  const parts = (list: typeof character.system.complications) =>
    list.filter((each) => each[kind]).flatMap(({ name }) => lost(name || text("PNP.Pool.Part.Complication"), 1));
  return [
    ...parts(character.system.complications).map((part) => ({ ...part, secret: character.uuid })),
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
): Pick<Pool, "actions" | "objections"> {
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
  // An action that is still held may free them in time, so this is settled when the move lands.
  if (!leaves || (inFight && isClash(inFight.fight, world) && roundActionsOf(inFight).held.length)) return [];
  return [
    ...(isStunned(character) ? [text("PNP.Pool.Refused.StunnedStays", { who })] : []),
    ...(grapplerOf(character, world) ? [text("PNP.Pool.Refused.HeldStays", { who })] : []),
  ];
}

/** P2, P4-P6, P17, P19: every die gained or lost. The dialog shows this, and the referee rolls it. */
export function poolFor(world: WorldReader, character: PoolCharacter, attempt: Attempt): Pool {
  const { trait, choices = {}, kind } = attempt;
  const bonus = wholeNumber(text("PNP.Term.Bonus"), choices.bonus ?? 0, -MAX_DICE, MAX_DICE);
  const complications = wholeNumber(text("PNP.Term.Complications"), choices.complications ?? 0, 0, MAX_DICE);
  const { actions, objections } = attempt.free
    ? { actions: 1, objections: [] }
    : actionCount(world, character, attempt);
  const modifiers = skillModifiers(character, attempt);
  const parts = [
    ...trait.parts,
    ...modifierParts(character, modifiers, choices.ticks),
    ...lost(text("PNP.Pool.Part.Bonus"), -bonus),
    ...lost(text("PNP.Pool.Part.Actions", { actions }), actions - 1),
    ...lost(text("PNP.Pool.Part.Wounds"), character.system.wounds.value),
    ...lost(text("PNP.Pool.Part.Stunned"), Number(isStunned(character))),
    ...lost(text("PNP.Pool.Part.Held"), Number(isAttack(kind) && Boolean(grapplerOf(character, world)))),
    ...standingComplications(world, character, kind),
    ...lost(text("PNP.Pool.Part.Complications"), complications),
  ];
  const least = Number(Boolean(attempt.atLeastOne) || world.rulings.pool.emptyPoolRollsOne);
  return {
    ...{ parts, dice: diceFor(sumOf(parts), least > 0), least, actions },
    optional: modifiers.filter(({ always }) => !always),
    objections: [...statusObjections(world, character, attempt), ...(attempt.objections ?? []), ...objections],
  };
}
