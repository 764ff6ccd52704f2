import { Refusal } from "../../engine";
import { create, currentUser, writable } from "../../foundry/documents";
import { gameOf, gameOfCombat } from "../../foundry/live/world";

/** A combatant for an actor, with its token if it has one on the scene. */
export function combatantFor(actor: Actor): Record<string, unknown> {
  const scene = game.scenes?.viewed ?? game.scenes?.active;
  const token = actor.token ?? scene?.tokens.find((each) => each.actorLink && each.actorId === actor.id);
  if (!token) return { actorId: actor.id, name: actor.prototypeToken.name, img: actor.prototypeToken.texture.src };
  return { actorId: token.actorId, tokenId: token.id, sceneId: token.parent?.id, hidden: token.hidden };
}

/** Puts an actor into the encounter on view, or another of their game. A GM gets a new one if there is none. */
export async function joinFight(actor: Actor): Promise<void> {
  const suits = (combat: Combat | null | undefined) =>
    combat && (gameOfCombat(combat) ?? gameOf(actor)) === gameOf(actor);
  let combat: Combat | null | undefined = [game.combat, ...(game.combats?.contents ?? [])].find(suits);
  if (!combat && !currentUser().isGM) throw new Refusal("PNP.Tracker.NoEncounter");
  combat ??= await create("Combat", { scene: null, active: true });
  await writable(combat).createEmbeddedDocuments("Combatant", [combatantFor(actor)]);
}
