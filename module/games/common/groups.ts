// G5: copies of one minor character or mook on one side are a group.
import { countBy, maxBy } from "es-toolkit";
import { BoundedMemo, type Character, type Fighter } from "../../engine";
import { isMajorOrNamed } from "./character";
import { withoutNumber } from "./numbering";

/** An unlinked token's uuid ends in that of the actor which it is a copy of. */
const COPIED_ACTOR = /\.Token\.\w+\.(Actor\.\w+)$/;

/** Each character's key, with what it was made from. A plan asks for everyone's before each intent. */
const lastKeys = new BoundedMemo<{ name: string; friendly: boolean; hidden: boolean; key: string }>();

/**
 * It is the same for all the members of a group, and depends on no other member. Copies that are actors of their own go
 * by their name. Those who are hidden are a group apart.
 */
export function groupKey({ uuid, name, system }: Character, { friendly, hidden }: Fighter): string {
  if (isMajorOrNamed(system.rank)) return uuid;
  const known = lastKeys.get(uuid, () => ({ name, friendly, hidden, key: "" }));
  if (known.key && known.name === name && known.friendly === friendly && known.hidden === hidden) return known.key;
  const key = [Number(friendly), Number(hidden), COPIED_ACTOR.exec(uuid)?.[1] ?? withoutNumber(name)].join(" ");
  return Object.assign(known, { name, friendly, hidden, key }).key;
}

/** What most of some copies are called, without their numbers. */
export function groupName(names: readonly string[]): string {
  const counts = countBy(names, (name) => `name ${withoutNumber(name)}`);
  return maxBy(names.map(withoutNumber), (name) => counts[`name ${name}`] ?? 0) ?? "";
}
