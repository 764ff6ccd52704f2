import { Refusal } from "../../engine";
import { create, currentUser, type Data, writable } from "../../foundry";
import { gameOf, gameOfCombat } from "../../foundry/live/world";

export function tokenCombatant({ id, actorId, parent }: TokenDocument): Data {
  return { actorId, tokenId: id, sceneId: parent?.id };
}

function combatantFor(actor: Actor): Data {
  const scene = game.scenes?.viewed ?? game.scenes?.active;
  const token = actor.token ?? scene?.tokens.find((each) => each.actorLink && each.actorId === actor.id);
  if (token) return { ...tokenCombatant(token), hidden: token.hidden };
  return { actorId: actor.id, name: actor.prototypeToken.name, img: actor.prototypeToken.texture.src };
}

/** Puts an actor into the encounter in view, or another of their game. A GM gets a new one if there is none. */
export async function joinFight(actor: Actor): Promise<void> {
  const isSameGame = (combat: Combat | null | undefined) =>
    combat && (gameOfCombat(combat) ?? gameOf(actor)) === gameOf(actor);
  let combat: Combat | null | undefined = [game.combat, ...(game.combats?.contents ?? [])].find(isSameGame);
  if (!combat && !currentUser().isGM) throw new Refusal("PNP.Tracker.NoEncounter");
  combat ??= await create("Combat", { scene: null, active: true });
  await writable(combat).createEmbeddedDocuments("Combatant", [combatantFor(actor)]);
}
