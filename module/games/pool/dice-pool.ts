import { clamp, sumBy, without } from "es-toolkit";
import * as v from "valibot";
import type { InFight, Part, Text, WorldReader } from "../../engine";
import { anyNumber, mention, objectUnless, part, ref, sumOf, text, wholeNumber } from "../../engine";
import type { Effect } from "../common/effect-fields";
import { modifierParts, modifiersOf, type OwnedModifier } from "../common/modifiers";
import { hasWithdrawn, withdrawalObjections } from "../common/withdrawal";
import { areaComplications } from "./areas/distance";
import type { ActionKind } from "./areas/rules/map";
import { isInLateClash } from "./late-clash";
import { actionsSoFar, isClash, roundActionsOf, runningFightOf } from "./round-actions";
import { actionDice, MAX_DICE, penalties } from "./rules/dice";
import type { PoolCharacter } from "./schema/actor";
import { MAX_ACTIONS } from "./schema/fight";
import { nameKey } from "./skill-names";
import { actionPenalty, fateOf, isGrappled, isOut, isStunned, openSurvivalRoll, woundsOf } from "./status";
import { attributeOf, type Trait } from "./traits";

/** What the user enters in the dialog. Spread it into the arguments of any action that is rolled. */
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

/** A roll that a character is about to make. It is stored on cards, so its field names cannot change. */
export interface Attempt {
  trait: Trait;
  choices?: Choices;
  /** P6: which complications affect it. */
  kind?: ActionKind;
  /** The id of the weapon in use. A weapon's modifiers count only on its own attacks. */
  weapon?: string;
  /** P4: it always gets a die. */
  atLeastOne?: boolean;
  /** P16, P17: it takes them out of their Area, which a Stun or a grapple prevents. */
  leaves?: boolean;
  /** It is not an action, so P5 does not apply. Wounds and Stun still cost dice. */
  free?: boolean;
  /** P9: the round's number of actions is raised to at least this. */
  fewestActions?: number;
  /** P9: it is never held in a clash. */
  atOnce?: boolean;
  /** P8: the id of the combatant whose late clash it is held for. */
  against?: string;
  /** P24: the ids of any other targets for whose late clash it is held. */
  alsoAgainst?: string[];
  /** The objections that apply to this roll alone. */
  objections?: Text[];
}

export type Pool = ReturnType<typeof poolFor>;

export const complicationName = ({ name }: { name: string }) => name || text("PNP.Pool.Part.Complication");

/** P6: the complications of the character, their Area and their fight. */
export function standingComplications(world: WorldReader, character: PoolCharacter, kind?: ActionKind): Part[] {
  if (!kind) return [];
  const fight = world.fightOf(character)?.fight;
  const parts: Part[] = [];
  for (const each of character.system.complications)
    if (each[kind]) parts.push({ label: complicationName(each), value: -1, secret: character.uuid });
  for (const each of fight?.system.pool.complications ?? [])
    if (each[kind]) parts.push({ label: complicationName(each), value: -1 });
  return [...parts, ...areaComplications(world, character, kind)];
}

export const isAttack = (kind: ActionKind | undefined): boolean => kind === "melee" || kind === "ranged";

/** The modifiers to its skill, and to all actions (G2). */
function rollModifiers(character: PoolCharacter, { trait, weapon, free }: Attempt): OwnedModifier[] {
  return modifiersOf(character, ({ target, skill }, item) => {
    if (target === "actions") return !free;
    if (target !== "skill") return false;
    const isNamed = trait.names.includes(nameKey(skill));
    return item?.type === "weapon" ? item.id === weapon && (isNamed || !nameKey(skill)) : isNamed;
  });
}

/** The dice of a trait and its modifiers, before any penalty or help. */
export function usualDice(character: PoolCharacter, attempt: Attempt): number {
  const modifiers = modifierParts(character, rollModifiers(character, attempt));
  return clamp(sumOf(attempt.trait.parts) + sumOf(modifiers), 0, MAX_DICE);
}

/** P10: the dice that some of a character's effects take off a roll. One that adds dice makes up for no other. */
export function diceLostTo(world: WorldReader, character: PoolCharacter, attempt: Attempt, effects: Effect[]): number {
  const { names, attribute } = attempt.trait;
  const hasAttribute = !names.length || world.rulings.pool.addAttribute;
  const diceOf = (each: PoolCharacter) =>
    sumBy(rollModifiers(each, attempt), ({ value }) => value) + (hasAttribute ? attributeOf(each, attribute) : 0);
  let rest = character;
  return sumBy(effects, (effect) => {
    const dice = diceOf(rest);
    rest = { ...rest, system: { ...rest.system, effects: without(rest.system.effects, effect) } };
    return Math.max(0, diceOf(rest) - dice);
  });
}

/** What every action of theirs gains or loses, when they take this many. Without `isKnown`, secret modifiers are left out. */
export function diceOnEveryAction(character: PoolCharacter, world: WorldReader, actions = 1, isKnown = true): number {
  const modifiers = modifiersOf(character, ({ target }) => target === "actions");
  const parts = modifierParts(character, modifiers).filter(({ secret }) => isKnown || !secret);
  return sumOf(parts) - actionPenalty(character, world, actions);
}

/** P5: how many actions the character takes in this round, if they make this roll. */
function actionCount(world: WorldReader, character: PoolCharacter, attempt: Attempt): number {
  if (attempt.free) return 1;
  const { actions } = attempt.choices ?? {};
  const { declared, used } = actionsSoFar(world, character);
  const wanted = actions === undefined ? declared : wholeNumber(text("PNP.Term.Actions"), actions, 1, MAX_ACTIONS);
  return Math.min(MAX_ACTIONS, Math.max(wanted, used + 1, attempt.fewestActions ?? 1));
}

/** P5: the round's first roll fixes the number of actions. */
function countObjections(world: WorldReader, character: PoolCharacter, attempt: Attempt): Text[] {
  const actions = actionCount(world, character, attempt);
  const { declared, used } = actionsSoFar(world, character);
  if (attempt.free || !used) return [];
  const args = { who: mention(character), declared };
  if (used >= declared) return [text("PNP.Pool.Refused.NoActionsLeft", args)];
  return objectUnless(actions === declared, "PNP.Pool.Refused.CountFixed", args);
}

function statusObjections(world: WorldReader, character: PoolCharacter, { free, leaves }: Attempt): Text[] {
  const who = mention(character);
  const fate = fateOf(character, world);
  const { unconscious, lastChance } = character.system.mortal;
  if (fate === "dead") return [text("PNP.Pool.Refused.Dead", { who })];
  if (isOut(character, world) && (!free || unconscious)) return [text("PNP.Pool.Refused.Out", { who })];
  if (!free && hasWithdrawn(character)) return withdrawalObjections(character);
  if (lastChance && !free && openSurvivalRoll(character, world)?.fatal) {
    return [text(fate === "dying" ? "PNP.Pool.Refused.LastChanceFirst" : "PNP.Pool.Refused.StayUpFirst", { who })];
  }
  const inFight = runningFightOf(world, character);
  // An action that is still held in a clash may free them in time, so the move is checked when it lands instead.
  const mayGetFree = (own: InFight) => isClash(own.fight, world) || isInLateClash(world, own);
  if (!leaves || (inFight && roundActionsOf(inFight).held.length && mayGetFree(inFight))) return [];
  return leavingObjections(character, isStunned(character), isGrappled(character, world));
}

/** P16, P17: what keeps a character from leaving their Area. */
export const leavingObjections = (character: PoolCharacter, stunned: boolean, grappled: boolean) => [
  ...objectUnless(!stunned, "PNP.Pool.Refused.StunnedStays", { who: mention(character) }),
  ...objectUnless(!grappled, "PNP.Pool.Refused.HeldStays", { who: mention(character) }),
];

/** All objections to a roll. The GM can overrule each. */
export const rollObjections = (world: WorldReader, character: PoolCharacter, attempt: Attempt): Text[] => [
  ...statusObjections(world, character, attempt),
  ...(attempt.objections ?? []),
  ...countObjections(world, character, attempt),
];

/** P4, P5: the dice of a pool that was worked out for one action, among this many and with `bonus` more dice. */
export function diceAmong({ parts, least }: Pool, actions: number, bonus = 0): number {
  return actionDice({ dice: clamp(sumOf(parts) + bonus, 0, MAX_DICE), actions }, { emptyPoolRollsOne: least > 0 });
}

/** P2, P4-P6, P17, P19, P25: every die gained or lost. The dialog shows this, and the referee rolls it. */
export function poolFor(
  world: WorldReader,
  character: PoolCharacter,
  attempt: Attempt,
  actions = actionCount(world, character, attempt),
) {
  const { trait, choices = {}, kind } = attempt;
  const bonus = wholeNumber(text("PNP.Term.Bonus"), choices.bonus ?? 0, -MAX_DICE, MAX_DICE);
  const typed = wholeNumber(text("PNP.Term.Complications"), choices.complications ?? 0, 0, MAX_DICE);
  const modifiers = rollModifiers(character, attempt);
  const gains = [
    ...modifierParts(character, modifiers, choices.ticks),
    ...part("PNP.Pool.Part.Help", attempt.free ? 0 : character.system.help.dice),
    ...part("PNP.Pool.Part.Bonus", bonus),
  ];
  const complications = [
    ...part("PNP.Pool.Part.Held", -Number(isAttack(kind) && isGrappled(character, world))),
    ...standingComplications(world, character, kind),
    ...part("PNP.Pool.Part.Complications", -typed),
  ];
  const pool = {
    dice: Math.min(MAX_DICE, sumOf(trait.parts)),
    bonus: clamp(sumOf(gains), -MAX_DICE, MAX_DICE),
    actions,
    wounds: woundsOf(character, world),
    stunned: isStunned(character),
    complications: Math.min(MAX_DICE, -sumOf(complications)),
  };
  const lost = penalties(pool);
  const emptyPoolRollsOne = attempt.atLeastOne || world.rulings.pool.emptyPoolRollsOne;
  return {
    /** They add up to `dice`, unless P4 stopped the sum from going lower. */
    parts: [
      ...trait.parts,
      ...gains,
      ...part("PNP.Pool.Part.Actions", -lost.actions, { actions }),
      ...part("PNP.Pool.Part.Wounds", -lost.wounds),
      ...part("PNP.Pool.Part.Stunned", -lost.stunned),
      ...complications,
    ],
    dice: actionDice(pool, { emptyPoolRollsOne }),
    /** P4: the fewest dice that it can come to. */
    least: Number(emptyPoolRollsOne),
    actions,
    /** The modifiers that count only when ticked. */
    optional: modifiers.filter(({ always }) => !always),
  };
}
