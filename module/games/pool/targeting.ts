import type { ActionContext, Figure, Strike, Text, WorldReader } from "../../engine";
import { copyWith, mention, Refusal, text } from "../../engine";
import { fledObjections } from "../common/withdrawal";
import { type Distance, distance } from "./areas/distance";
import { currentArea } from "./areas/location";
import { spoilQuietRound } from "./damage";
import type { Attempt } from "./dice-pool";
import { heldAgainst, offerLateClash } from "./late-clash";
import { type Opposition, type RollArgs, typedDifficulty } from "./roll-action";
import { BASIC_DIFFICULTY, type Difficulty, difficultyFigure, fixedDifficulty } from "./rolling";
import type { PoolCharacter } from "./schema/actor";
import { type RolledAction, takeAction } from "./take-action";
import { defenseParts } from "./traits";

export type Targeting = Required<Pick<Opposition, "difficulty" | "notes" | "objections">>;

/** Works out what one kind of roll must meet against a target, and what would stop it. */
export type TargetingRule = (target: PoolCharacter, apart: Distance) => Targeting;

export const UNTARGETED: Targeting = {
  difficulty: BASIC_DIFFICULTY,
  notes: [text("PNP.Pool.Attack.NoTarget")],
  objections: [],
};

export function targetOf(world: WorldReader, { targets = [] }: RollArgs): PoolCharacter | undefined {
  const [uuid] = targets;
  if (targets.some((each) => each !== uuid))
    throw new Refusal("PNP.Pool.Refused.OneTarget", { count: new Set(targets).size });
  return uuid === undefined ? undefined : world.character(uuid, "pool");
}

/** The distance is kept, so that it still counts if either character moves before the GM's Apply. */
export const distanceOnLanding = (context: ActionContext, from: PoolCharacter, target: PoolCharacter): Distance =>
  context.once(`distance ${target.uuid}`, () => distance(context, from, target));

/**
 * P8: the round stays free for an attacker whose blow is held for a late clash, so only the target can get out of its
 * way. This gives a function for when it lands, which gives the distance as rolled unless the target has moved.
 */
function distanceWhenRolled(context: ActionContext, from: PoolCharacter, target: PoolCharacter) {
  const areaOfTarget = () => currentArea(context, target)?.id ?? "";
  const rolled = context.once("when rolled", () => ({ area: areaOfTarget(), apart: distance(context, from, target) }));
  return () => (context.once("has stayed", () => areaOfTarget() === rolled.area) ? rolled.apart : undefined);
}

export const OUT_OF_REACH = "PNP.Pool.Refused.OutOfReach";

export function reachObjections(target: PoolCharacter, apart: Distance): Text[] {
  return apart.known && !apart.sameArea ? [text(OUT_OF_REACH, { who: mention(target) })] : fledObjections(target);
}

export function sightObjections(target: PoolCharacter, apart: Distance): Text[] {
  if (!apart.known || apart.range !== null) return fledObjections(target);
  return [text("PNP.Pool.Refused.OutOfSight", { who: mention(target), why: apart.why })];
}

export const rangeDifficulty = (range: number, why: Text): Difficulty => ({
  label: text("PNP.Pool.Figure.Range"),
  parts: [{ label: why, value: range }],
});

/** P11, P12: what an attack or a grapple has to meet. With no map, the two characters share an Area. */
export function attackRule({ ranged = false, unaware = false }): TargetingRule {
  return (target, apart) => {
    const objections = ranged ? sightObjections(target, apart) : reachObjections(target, apart);
    if (ranged && apart.known && !apart.sameArea && apart.range !== null) {
      return { difficulty: rangeDifficulty(apart.range, apart.why), notes: [], objections };
    }
    const notes: Text[] = [];
    // If the map cannot place one of them, a shot is refused, because Defense could be mistaken for its range.
    if (!apart.known && apart.why && ranged) objections.push(text("PNP.Area.NoRange", { why: apart.why }));
    else if (!apart.known && apart.why) notes.push(apart.why);
    else if (!apart.known && ranged) notes.push(text("PNP.Pool.Attack.NoRange"));
    const defense = { label: text("PNP.Pool.Defense"), parts: defenseParts(target), secret: target.uuid };
    return { difficulty: unaware ? fixedDifficulty(text("PNP.Pool.Part.Unaware"), 1) : defense, notes, objections };
  };
}

/** P11, P12: the player says that a target is unaware, and the GM can change that on the card. */
function isUnaware(context: ActionContext, args: RollArgs): boolean {
  if (!args.unaware) return false;
  const options = [
    { value: "unaware", label: text("PNP.Pool.Attack.Unaware") },
    { value: "aware", label: text("PNP.Pool.Attack.Aware") },
  ];
  return context.choice("aware", text("PNP.Pool.Attack.Target"), "unaware", options) === "unaware";
}

/** A typed difficulty makes notes of the objections, unless they stand because the map places both characters. */
export function withTypedDifficulty(targeting: Targeting, args: RollArgs, objectionsStand: boolean): Targeting {
  const difficulty = typedDifficulty(args);
  if (!difficulty) return targeting;
  const { objections } = targeting;
  return objectionsStand ? { difficulty, notes: [], objections } : { difficulty, notes: objections, objections: [] };
}

/** With both a typed difficulty and a target, the GM can switch to the target's rating on the card. */
function usesTargetRating(context: ActionContext): boolean {
  const options = [
    { value: "typed", label: text("PNP.Pool.Part.Typed") },
    { value: "target", label: text("PNP.Pool.Attack.FromTarget") },
  ];
  return context.choice("source", text("PNP.Term.Difficulty"), "typed", options) === "target";
}

/** The targeting of a roll if it landed now. */
export function previewTargeting(world: WorldReader, character: PoolCharacter, args: RollArgs, rule: TargetingRule) {
  const target = targetOf(world, args);
  if (!target) return withTypedDifficulty(UNTARGETED, args, false);
  const apart = distance(world, character, target);
  return withTypedDifficulty(rule(target, apart), args, apart.known);
}

/** Whether an action goes ahead. The objections that the GM has overruled are noted on the card. */
export function mayLand(context: ActionContext, action: RolledAction, objections: Text[]): boolean {
  if (!objections.every(({ key, args }) => action.allows(false, key, args))) return false;
  for (const objection of objections) context.note(objection, { warning: true });
  return true;
}

/** What an action must meet as it lands, or undefined if it is lost. `isOnMap` means that the map gave the distance. */
export function difficultyOnLanding(
  context: ActionContext,
  action: RolledAction,
  args: RollArgs,
  found: Targeting,
  isOnMap: boolean,
): Figure | undefined {
  // A GM who types a difficulty has given their leave by doing so.
  const needsLeave = isOnMap && !context.run.byGM;
  const ignoresTyped = args.targets?.length && typedDifficulty(args) && usesTargetRating(context);
  const { difficulty, notes, objections } = ignoresTyped ? found : withTypedDifficulty(found, args, needsLeave);
  for (const note of notes) context.note(note);
  return mayLand(context, action, objections) ? difficultyFigure(context, difficulty) : undefined;
}

/**
 * Takes an attack, a grapple or a maneuver as far as its difficulty. Gives undefined if the action was lost.
 * `chooseRule` is called when the action lands, so that the GM's choices appear below the dice on the card.
 */
export function takeTargetedAction(
  context: ActionContext,
  character: PoolCharacter,
  attempt: Attempt,
  args: RollArgs,
  [title, titleWithoutTarget]: readonly [string, string],
  chooseRule = () => attackRule({ ranged: attempt.kind === "ranged", unaware: isUnaware(context, args) }),
) {
  const target = targetOf(context, args);
  const who = mention(character);
  context.require(target !== character, "PNP.Pool.Refused.Self", { who });
  context.title = target ? text(title, { who, target: mention(target) }) : text(titleWithoutTarget, { who });
  const against = target ? heldAgainst(context, character, target) : "";
  const whenRolled = target && against ? distanceWhenRolled(context, character, target) : undefined;
  const action = takeAction(context, character, against ? copyWith(attempt, { against }) : attempt);
  if (!action) return undefined;

  const rule = chooseRule();
  const apart = target && (whenRolled?.() ?? distanceOnLanding(context, character, target));
  const found = target && apart ? rule(target, apart) : UNTARGETED;
  const difficulty = difficultyOnLanding(context, action, args, found, Boolean(apart?.known));
  if (!difficulty) return undefined;
  if (target) spoilQuietRound(context, target);
  return { action, target, difficulty };
}

/** Shows what a blow comes to, and after a hit offers its target the late clash (P8). */
export function strikeAt(
  context: ActionContext,
  target: PoolCharacter | undefined,
  { hit, weapon }: Omit<Strike, "targets">,
  resolve: () => void,
): void {
  context.strike({ targets: target ? [target.uuid] : [], hit, weapon }, resolve);
  if (hit && target) offerLateClash(context, target);
}

/** The numbers and choices of a blow that are about its target. */
export const TARGET_KEYS = ["difficulty", "toughness", "wounds", "aware"];
