import { named, type Text, text } from "../../engine/text";
import type { Distance } from "./areas/distance";
import type { Play } from "../../engine/action-context";
import type { PoolCharacter } from "../../engine/world";
import { BASIC, type DeedArgs, flatMark, type Mark, typedDifficulty } from "./roll-action";
import { defenseParts } from "./traits";

/** A target, and how they stand to the one who acts. */
export interface Quarry {
  target: PoolCharacter;
  apart: Distance;
}

export interface Sighting {
  difficulty: Mark;
  notes: Text[];
  obstacles: Text[];
}

export function beyondReach({ target, apart }: Quarry): Text[] {
  return apart.known && !apart.sameArea ? [text("PNP.Pool.Refused.OutOfReach", { who: named(target) })] : [];
}

export function beyondSight({ target, apart }: Quarry): Text[] {
  if (!apart.known || apart.range !== null) return [];
  return [text("PNP.Pool.Refused.OutOfSight", { who: named(target), why: apart.why })];
}

export const UNTARGETED: Sighting = { difficulty: BASIC, notes: [text("PNP.Pool.Attack.NoTarget")], obstacles: [] };

/** P11, P12: what a blow or a shot has to meet. With no map to say otherwise, the two share an Area. */
export function sighting(quarry: Quarry | undefined, ranged: boolean, unaware: boolean): Sighting {
  if (!quarry) return UNTARGETED;
  const { target, apart } = quarry;
  const obstacles = ranged ? beyondSight(quarry) : beyondReach(quarry);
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
  return { difficulty: unaware ? flatMark(text("PNP.Pool.Part.Unaware"), 1) : defense, notes, obstacles };
}

/** A typed difficulty always works, so what would have stood in the way is only pointed out. */
export function orTyped(found: Sighting, args: DeedArgs): Sighting {
  const typed = typedDifficulty(args);
  return typed ? { difficulty: typed, notes: found.obstacles, obstacles: [] } : found;
}

/** As `orTyped`, but once there is a target the GM can go by their rating instead. */
export function chosenSighting(play: Play, found: Sighting, args: DeedArgs): Sighting {
  const options = [
    { value: "typed", label: text("PNP.Pool.Part.Typed") },
    { value: "target", label: text("PNP.Pool.Attack.FromTarget") },
  ];
  const both = typedDifficulty(args) && found !== UNTARGETED;
  const byTarget = both && play.choice("source", text("PNP.Term.Difficulty"), "typed", options) === "target";
  const chosen = byTarget ? found : orTyped(found, args);
  for (const note of chosen.notes) play.note(note);
  return chosen;
}

/** P11, P12: the roller says that a target is unaware, and the GM can say otherwise. */
export function isUnaware(play: Play, args: DeedArgs): boolean {
  const options = [
    { value: "unaware", label: text("PNP.Pool.Attack.Unaware") },
    { value: "aware", label: text("PNP.Pool.Attack.Aware") },
  ];
  return Boolean(args.unaware) && play.choice("aware", text("PNP.Pool.Attack.Target"), "unaware", options) !== "aware";
}
