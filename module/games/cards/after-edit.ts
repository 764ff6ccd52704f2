import type { Patch, Rulings, WorldReader } from "../../engine";
import { dramaForRank } from "../common/character";
import { FRAMES } from "./rules/frames";
import type { CardActor, CardCharacter } from "./schema/actor";
import { harmLimit } from "./status";

/** C5, C12 */
export function startingValues({ rank }: Pick<CardActor, "rank">, rulings: Rulings) {
  return rank === "named" ? { drama: rulings.cards.namedDrama } : { drama: 0, standingDefense: "likelier" as const };
}

/** A new rank brings its starting values, unless the character has more Drama or has chosen a defense. */
function forRank({ system }: CardCharacter, { rank }: Patch<CardActor>, { rulings }: WorldReader): Patch<CardActor> {
  if (!rank || rank === system.rank) return {};
  const start = startingValues({ rank }, rulings);
  const drama = dramaForRank(system.drama, start.drama, rank === "named");
  return system.standingDefense === "ask" ? { ...start, drama } : { drama };
}

/** Less harm or a higher limit wakes someone whom harm knocked out, just as it revives anyone else who is out. */
function forHarm(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  const { rank, harm, conditions } = character.system;
  const limit = harmLimit(character.system, world.rulings);
  const wasFull = FRAMES.some((frame) => harm[frame].value >= limit);
  const { harmLimit: own = character.system.harmLimit } = edit;
  const newLimit = harmLimit({ rank, harmLimit: own }, world.rulings);
  const isFull = FRAMES.some((frame) => (edit.harm?.[frame]?.value ?? harm[frame].value) >= newLimit);
  return conditions.knockedOut && wasFull && !isFull ? { conditions: { knockedOut: false } } : {};
}

export function afterEdit(character: CardCharacter, edit: Patch<CardActor>, world: WorldReader): Patch<CardActor> {
  return { ...forRank(character, edit, world), ...forHarm(character, edit, world) };
}
