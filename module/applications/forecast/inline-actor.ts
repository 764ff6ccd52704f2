import { omit } from "es-toolkit";
import { Refusal } from "../../engine";
import { LiveWorld } from "../../foundry/live/world";
import type { InlineActor } from "../../sim/encounter";
import { hasUsualDrama } from "../encounters/rest";

/** An actor of the world or of a compendium, as they stand, for the cast of an encounter. */
export function inlineActor(actor: Actor): InlineActor {
  const character = new LiveWorld().character(actor);
  if (!character) throw new Refusal("PNP.Macro.NoActor");
  const { name, img, game: type, system, items, activeEffects } = character;
  // In a compendium, the Drama that only the default rulings gave is left for the encounter's rulings to decide.
  const isUsual = actor.pack && hasUsualDrama(actor, system.drama);
  const sources = items.map(({ id, name, type, system }) => ({ _id: id, name, type, system }));
  return { name, img, type, system: isUsual ? omit(system, ["drama"]) : system, items: sources, activeEffects };
}
