// Which actor a copy or a compendium entry stands for.
import { isEqual, pick } from "es-toolkit";
import { valueAt } from "../../engine";
import { type Data, isA, SYSTEM_ID } from "../../foundry";
import { gameOf } from "../../foundry/live/world";
import { withoutWear } from "./rest";

/** On an actor that was made because a copy had no scene to be a token on. */
const COPY_FLAG = `flags.${SYSTEM_ID}.copy`;

export const copyFlag = (original: Actor, name: string): Data => ({ [COPY_FLAG]: { of: original.uuid, name } });

/** The uuid of the actor that this one is a copy of. A copy that has been renamed is a character of its own. */
export function copiedFrom({ _source, name }: Actor): string | undefined {
  const uuid = valueAt(_source, `${COPY_FLAG}.of`);
  return typeof uuid === "string" && valueAt(_source, `${COPY_FLAG}.name`) === name ? uuid : undefined;
}

/** The character with this uuid, in the world or in a compendium. */
export async function findActor(uuid: string): Promise<Actor | undefined> {
  const found: unknown = await foundry.utils.fromUuid(uuid).catch(() => undefined);
  return isA("Actor", found) && gameOf(found) ? found : undefined;
}

/** The actor that an unlinked token or a copy was made from, if it still exists. Anyone else is their own original. */
export async function originalOf(actor: Actor): Promise<Actor> {
  const base = (actor.isToken && game.actors?.get(actor.id ?? "")) || actor;
  const uuid = copiedFrom(base);
  return (uuid && (await findActor(uuid))) || base;
}

/** The world's import of a compendium entry stands for it, until it is renamed or given to a player. */
export function worldVersionOf(actor: Actor): Actor {
  const isImport = (each: Actor) =>
    each._stats.compendiumSource === actor.uuid &&
    each.name === actor.name &&
    !each.hasPlayerOwner &&
    !copiedFrom(each);
  return (actor.pack && game.actors?.find(isImport)) || actor;
}

/** The compendium entry that a world actor stands for, or else the actor itself. */
export async function packedVersionOf(actor: Actor): Promise<Actor> {
  const uuid = actor._stats.compendiumSource;
  const packed = uuid && (await findActor(uuid));
  return packed && worldVersionOf(packed) === actor ? packed : actor;
}

/** Whether two actors have the same picture, ratings, items and Active Effects, whatever a fight has done to them. */
export function isAlike(one: Actor, other: Actor): boolean {
  const build = (actor: Actor) => [
    actor.img,
    withoutWear(actor),
    actor.items.map(({ _source }) => pick(_source, ["name", "type", "system"])),
  ];
  return isEqual(build(one), build(other));
}
