import type { Patch } from "../../engine/changes";
import type { CardCharacter } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import { FRAMES } from "./rules/frames";
import type { CardActor } from "./schema/actor";
import { harmLimit } from "./status";

/** C5, C12: a new rank brings the Drama and the standing defense that it starts with. */
function forRank({ system }: CardCharacter, { rank }: Patch<CardActor>, { rulings }: WorldReader): Patch<CardActor> {
  if (!rank || rank === system.rank) return {};
  if (rank === "named") return { drama: Math.max(system.drama, rulings.cards.namedDrama) };
  return { drama: 0, standingDefense: system.standingDefense === "ask" ? "likelier" : system.standingDefense };
}

/** Taking away the harm that knocked someone out brings them round, as it does anyone else. */
function forHarm(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  const { harm, conditions } = character.system;
  const limit = harmLimit(character, world);
  const wasFull = FRAMES.some((frame) => harm[frame].value >= limit);
  const isFull = FRAMES.some((frame) => (edit.harm?.[frame]?.value ?? harm[frame].value) >= limit);
  return conditions.knockedOut && wasFull && !isFull ? { conditions: { knockedOut: false } } : {};
}

export function afterEdit(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  return { ...forRank(character, edit, world), ...forHarm(character, edit, world) };
}
