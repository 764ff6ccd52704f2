// G5: copies of one minor character or mook on one side are a group.
import { countBy, maxBy } from "es-toolkit";
import type { Character, Fighter } from "../../engine";
import { isMajorOrNamed } from "./character";
import { withoutNumber } from "./numbering";

/** An unlinked token's uuid ends in that of the actor which it is a copy of. */
const COPIED_ACTOR = /\.Token\.\w+\.(Actor\.\w+)$/;

/**
 * It is the same for all the members of a group, and depends on no other member. Copies that are actors of their own go
 * by their name. Those who are hidden are a group apart.
 */
export function groupKey({ uuid, name, system }: Character, { friendly, hidden }: Fighter): string {
  if (isMajorOrNamed(system.rank)) return uuid;
  return [Number(friendly), Number(hidden), COPIED_ACTOR.exec(uuid)?.[1] ?? withoutNumber(name)].join(" ");
}

/** What most of some copies are called, without their numbers. */
export function groupName(names: readonly string[]): string {
  const counts = countBy(names, (name) => `name ${withoutNumber(name)}`);
  return maxBy(names.map(withoutNumber), (name) => counts[`name ${name}`] ?? 0) ?? "";
}
