import { type ActionContext, mention, type Text, text, type WorldReader } from "../../engine";
import { type Distance, distance } from "./areas/distance";
import { type RollArgs, targetOf, typedDifficulty } from "./roll-action";
import { BASIC_DIFFICULTY, type Difficulty, fixedDifficulty } from "./rolling";
import type { PoolCharacter } from "./schema/actor";
import { defenseParts } from "./traits";

/** A target, and how far they are from the one who acts. */
export interface Target {
  target: PoolCharacter;
  apart: Distance;
}

export interface Targeting {
  difficulty: Difficulty;
  notes: Text[];
  obstacles: Text[];
}

export function aimAt(world: WorldReader, from: PoolCharacter, target: PoolCharacter | undefined): Target | undefined {
  return target && { target, apart: distance(world, from, target) };
}

/** As `aimAt`, but it remembers how far away the target was when the action landed, wherever the two go later. */
export function aimOnLanding(context: ActionContext, from: PoolCharacter, target: PoolCharacter | undefined) {
  return target && { target, apart: context.once(`distance ${target.uuid}`, () => distance(context, from, target)) };
}

/** Finds the target of an attack, a grapple or a maneuver, and names both characters in the card's title. */
export function announceTarget(
  context: ActionContext,
  character: PoolCharacter,
  args: RollArgs,
  titles: [string, string],
) {
  const target = targetOf(context, args);
  const who = mention(character);
  context.require(target !== character, "PNP.Pool.Refused.Self", { who });
  context.title = target ? text(titles[0], { who, target: mention(target) }) : text(titles[1], { who });
  return target;
}

export function beyondReach(aimed: Target | undefined): Text[] {
  if (!aimed?.apart.known || aimed.apart.sameArea) return [];
  return [text("PNP.Pool.Refused.OutOfReach", { who: mention(aimed.target) })];
}

export function beyondSight({ target, apart }: Target): Text[] {
  if (!apart.known || apart.range !== null) return [];
  return [text("PNP.Pool.Refused.OutOfSight", { who: mention(target), why: apart.why })];
}

export const UNTARGETED: Targeting = {
  difficulty: BASIC_DIFFICULTY,
  notes: [text("PNP.Pool.Attack.NoTarget")],
  obstacles: [],
};

/** P11, P12: what a blow or a shot has to meet. With no map to say otherwise, the two share an Area. */
export function targetingOf(aimed: Target | undefined, ranged: boolean, unaware: boolean): Targeting {
  if (!aimed) return UNTARGETED;
  const { target, apart } = aimed;
  const obstacles = ranged ? beyondSight(aimed) : beyondReach(aimed);
  if (ranged && apart.known && !apart.sameArea && apart.range !== null) {
    const difficulty = { label: text("PNP.Pool.Figure.Range"), parts: [{ label: apart.why, value: apart.range }] };
    return { difficulty, notes: [], obstacles };
  }
  const notes: Text[] = [];
  // A map that cannot place one of them gives no range, and Defense would pass for one.
  if (!apart.known && apart.why && ranged) obstacles.push(text("PNP.Area.NoRange", { why: apart.why }));
  else if (!apart.known && apart.why) notes.push(apart.why);
  else if (!apart.known && ranged) notes.push(text("PNP.Pool.Attack.NoRange"));
  const defense = { label: text("PNP.Pool.Defense"), parts: defenseParts(target), secret: target.uuid };
  return { difficulty: unaware ? fixedDifficulty(text("PNP.Pool.Part.Unaware"), 1) : defense, notes, obstacles };
}

/** A typed difficulty always works, so what would have stood in the way is only pointed out. */
export function withTypedDifficulty(found: Targeting, args: RollArgs): Targeting {
  const typed = typedDifficulty(args);
  return typed ? { difficulty: typed, notes: found.obstacles, obstacles: [] } : found;
}

/** As `withTypedDifficulty`, but once there is a target the GM can go by their rating instead. */
export function chosenTargeting(context: ActionContext, found: Targeting, args: RollArgs): Targeting {
  const options = [
    { value: "typed", label: text("PNP.Pool.Part.Typed") },
    { value: "target", label: text("PNP.Pool.Attack.FromTarget") },
  ];
  const both = typedDifficulty(args) && found !== UNTARGETED;
  const byTarget = both && context.choice("source", text("PNP.Term.Difficulty"), "typed", options) === "target";
  const chosen = byTarget ? found : withTypedDifficulty(found, args);
  for (const note of chosen.notes) context.note(note);
  return chosen;
}

/** P11, P12: the roller says that a target is unaware, and the GM can say otherwise. */
export function isUnaware(context: ActionContext, args: RollArgs): boolean {
  const options = [
    { value: "unaware", label: text("PNP.Pool.Attack.Unaware") },
    { value: "aware", label: text("PNP.Pool.Attack.Aware") },
  ];
  return (
    Boolean(args.unaware) && context.choice("aware", text("PNP.Pool.Attack.Target"), "unaware", options) !== "aware"
  );
}
