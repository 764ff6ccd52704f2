import { Refusal } from "../../engine";
import { create, currentUser, type Data, writable } from "../../foundry";
import { gameOf, gameOfCombat } from "../../foundry/live/world";

export function tokenCombatant({ id, actorId, parent }: TokenDocument): Data {
  return { actorId, tokenId: id, sceneId: parent?.id };
}

/** Players see a combatant's name and picture, so one with no token takes those of the prototype token. */
export function combatantData({ id, prototypeToken }: Actor, token: TokenDocument | undefined): Data {
  if (token) return { ...tokenCombatant(token), hidden: token.hidden };
  return { actorId: id, name: prototypeToken.name, img: prototypeToken.texture.src };
}

function tokenOf(actor: Actor): TokenDocument | undefined {
  const scene = game.scenes?.viewed ?? game.scenes?.active;
  return actor.token ?? scene?.tokens.find((each) => each.actorLink && each.actorId === actor.id);
}

/** Puts an actor into the encounter in view, or another of their game. A GM gets a new one if there is none. */
export async function joinFight(actor: Actor): Promise<void> {
  const isSameGame = (combat: Combat | null | undefined) =>
    combat && (gameOfCombat(combat) ?? gameOf(actor)) === gameOf(actor);
  let combat: Combat | null | undefined = [game.combat, ...(game.combats?.contents ?? [])].find(isSameGame);
  if (!combat && !currentUser().isGM) throw new Refusal("PNP.Tracker.NoEncounter");
  combat ??= await create("Combat", { scene: null, active: true });
  await writable(combat).createEmbeddedDocuments("Combatant", [combatantData(actor, tokenOf(actor))]);
}
