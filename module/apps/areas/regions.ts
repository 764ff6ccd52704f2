import { isCurrent } from "../../data/migrations/world-format";
import { currentUser, writable } from "../../foundry/documents";
import { listen } from "../../foundry/hooks";
import { tokenHasMoved } from "../../play/areas/whereabouts";
import { fighterOf, LiveWorld } from "../../play/live/world";

/**
 * A token's Regions are read when needed, and never copied. But once it has changed Region, the Area that its combatant
 * was put in must be forgotten, or it would count again whenever the token came back. This is safe to repeat.
 */
async function forgetOldPlaces(isAffected: (combatant: Combatant) => boolean): Promise<void> {
  if (!currentUser().isActiveGM || !isCurrent()) return;
  for (const combat of game.combats ?? []) {
    const placed = combat.combatants.filter(isAffected).flatMap((combatant) => fighterOf(combatant) ?? []);
    const fight = placed.length ? new LiveWorld().read(combat.uuid ?? "") : undefined;
    if (fight?.kind !== "fight") continue;
    const updates = placed
      .filter((fighter) => fighter.system.place.area && tokenHasMoved(fight.system.map, fighter))
      .map(({ id }) => ({ _id: id, system: { place: { area: "", regions: [] } } }));
    if (updates.length) await writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
  }
}

export function followTokens(): void {
  listen(["updateToken"], (token: TokenDocument) => void forgetOldPlaces(({ tokenId }) => tokenId === token.id));
  listen(["ready", "updateRegion", "deleteRegion"], () => void forgetOldPlaces(({ tokenId }) => Boolean(tokenId)));
}
