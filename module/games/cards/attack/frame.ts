// C21: what an attack keeps in each frame, and what the frame calls it.
import { type Column, type Text, text, type WorldReader } from "../../../engine";
import { allComplications } from "../catalog";
import type { Effect, Grade } from "../rules/complications";
import { type Defense, type Frame, FRAME_COLUMNS, isPhysical } from "../rules/frames";
import type { CardCharacter } from "../schema/actor";
import type { AttackArgs } from "./args";

/** What a frame calls the attack and the two defenses. */
export const termFor = (frame: Frame, use: "attack" | Defense): Text => text(`PNP.Cards.Term.${frame}.${use}`);

export const frameName = (frame: Frame): Text => text(`PNP.Choice.frame.${frame}`);

/** What a frame calls an attack with no weapon. */
export const unarmedName = (frame: Frame): Text =>
  text(isPhysical(frame) ? "PNP.Cards.Attack.Unarmed" : "PNP.Cards.Attack.NoWeapon");

const PHYSICAL_EFFECTS: readonly Effect[] = ["knockedDown", "thrown", "knockback", "pinned", "subdual", "knockedOut"];
/** The built-in complications that are about footing or range, whatever their effect. */
const PHYSICAL_COMPLICATIONS = ["prone", "farRange", "trickShot"];

/** Whether a frame has one size of a complication. */
export const isInFrame = (frame: Frame, id: string, { effect }: Grade): boolean =>
  isPhysical(frame) || !(PHYSICAL_EFFECTS.includes(effect) || PHYSICAL_COMPLICATIONS.includes(id));

/** The complications that were picked for an attack, and that its frame does not have. */
export function picksOutside(frame: Frame, world: WorldReader, attacker: CardCharacter, args: AttackArgs) {
  if (isPhysical(frame) || !args.complications.length) return [];
  return allComplications(world, attacker).flatMap(({ id, name, grades }) => {
    const picked = args.complications.flatMap((pick) => (pick.id === id && grades[pick.grade]) || []);
    return picked.every((grade) => isInFrame(frame, id, grade)) ? [] : { id, name };
  });
}

/** An attack's arguments without some complications, or their offsets. */
export function withoutPicks(args: AttackArgs, picks: { id: string }[]): AttackArgs {
  if (!picks.length) return args;
  const isKept = (id: string) => picks.every((pick) => pick.id !== id);
  const complications = args.complications.filter(({ id }) => isKept(id));
  return { ...args, complications, offsets: args.offsets.filter(({ complication }) => isKept(complication)) };
}

/** C18: a complication's Physical tests use the column that the frame has in place of a dodge. */
export const testColumn = (frame: Frame, column: Column): Column =>
  column === "physical" ? FRAME_COLUMNS[frame].dodge : column;
