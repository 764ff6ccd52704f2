import { delay } from "es-toolkit";
import { text } from "../../engine";
import { GAMES } from "../../games";
import { isA, lookUp, writable } from "../documents";
import { notify } from "../localize";
import { localizeForViewer } from "./viewer";
import { LiveWorld, toFighter } from "./world";

/** A token that is slow to arrive must not hold up the next action. */
const TIMEOUT_MS = 2000;

/** A fight, and its game's rules for Regions, if it has any Area that is tied to one. */
function withRegions(combat: Combat | null) {
  const fight = new LiveWorld().read(combat?.uuid ?? "");
  if (fight?.kind !== "fight" || !fight.game) return undefined;
  const { regions } = GAMES[fight.game];
  return regions?.areUsed(fight) ? { fight, regions } : undefined;
}

/** The updates that would store, for each combatant, the Area that their token has been dragged to. */
export function areaUpdates(combat: Combat): { _id: string; system: object }[] {
  const tied = withRegions(combat);
  if (!tied) return [];
  return combat.combatants.contents.flatMap((combatant) => {
    const fighter = toFighter(combatant);
    const system = fighter && tied.regions.afterTokenMove(tied.fight, fighter);
    return system ? { _id: fighter.id, system } : [];
  });
}

/**
 * Stores the Areas that tokens are in. A card that moves someone then records the Area that they left, so its undo can
 * bring them back. This is safe to repeat.
 */
export async function storeTokenAreas(combat: Combat): Promise<void> {
  const updates = areaUpdates(combat);
  if (updates.length) await writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
}

/** If the token cannot be moved, its character is in the new Area all the same, and the GM is told. */
async function moveToken(combatant: Combatant): Promise<void> {
  const [tied, fighter, { token }] = [withRegions(combatant.parent), toFighter(combatant), combatant];
  const area = fighter && tied?.regions.areaToEnter(tied.fight, fighter);
  if (!area || !token) return;
  const region = lookUp(area.region);
  // Foundry would take a token to another scene by deleting it, and its combatant with it.
  if (!(region instanceof foundry.documents.RegionDocument) || region.parent !== token.parent) return;
  try {
    await region.teleportToken(token);
  } catch (error) {
    console.warn(error);
    notify("info", localizeForViewer(text("PNP.Area.MoveToken", { who: { who: fighter.actor }, area: area.name })));
  }
}

/** Moves the tokens of these combatants, given by uuid, into the Regions of the Areas that they have been put in. */
export async function moveTokens(uuids: string[]): Promise<void> {
  const combatants = uuids.map(lookUp).filter((found) => isA("Combatant", found));
  const combat = combatants[0]?.parent;
  if (!combat || !withRegions(combat)) return;
  const moveAll = async () => {
    for (const combatant of combatants) await moveToken(combatant);
  };
  await Promise.race([moveAll(), delay(TIMEOUT_MS)]);
  await storeTokenAreas(combat);
}
