import { text } from "../../engine/text";
import { locationOf, placeByToken } from "../../games/pool/areas/location";
import { isA, lookUp, writable } from "../documents";
import { notify } from "../notices";
import { pause } from "../queue";
import { localizeForViewer } from "./viewer";
import { LiveWorld, toFighter } from "./world";

/** A token that is slow to arrive must not hold up the next action. */
const LONGEST_MS = 2000;

function mapOf(combat: Combat | null) {
  const fight = new LiveWorld().read(combat?.uuid ?? "");
  return fight?.kind === "fight" && fight.system.map.areas.some(({ region }) => region) ? fight.system.map : undefined;
}

/** The updates that would store, for each combatant, the Area that their token has been taken to. */
export function tokenMoves(combat: Combat): { _id: string; system: object }[] {
  const map = mapOf(combat);
  if (!map) return [];
  return combat.combatants.contents.flatMap((combatant) => {
    const fighter = toFighter(combatant);
    const place = fighter && placeByToken(map, fighter);
    return place ? { _id: fighter.id, system: { place } } : [];
  });
}

/**
 * Stores where tokens have been taken. A card that moves someone then records the Area that they left, so its undo can
 * bring them back. This is safe to repeat.
 */
export async function storeTokenMoves(combat: Combat): Promise<void> {
  const updates = tokenMoves(combat);
  if (updates.length) await writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
}

/** If the token cannot be moved, its character is in the new Area all the same, and the GM is told. */
async function bringToken(combatant: Combatant): Promise<void> {
  const [map, fighter, { token }] = [mapOf(combatant.parent), toFighter(combatant), combatant];
  const here = map && fighter && locationOf(map, fighter);
  if (!fighter || !token || here?.state !== "in" || !here.apart) return;
  const region = lookUp(here.area.region);
  // Foundry would take a token to another scene by deleting it, and its combatant with it.
  if (!(region instanceof foundry.documents.RegionDocument) || region.parent !== token.parent) return;
  try {
    await region.teleportToken(token);
  } catch (error) {
    console.warn(error);
    notify(
      "info",
      localizeForViewer(text("PNP.Area.MoveToken", { who: { who: fighter.actor }, area: here.area.name })),
    );
  }
}

/** Takes the tokens of these combatants, given by uuid, into the Regions of the Areas that they have been put in. */
export async function bringTokens(uuids: string[]): Promise<void> {
  const combatants = uuids.map(lookUp).filter((found) => isA("Combatant", found));
  const combat = combatants[0]?.parent;
  if (!combat || !mapOf(combat)) return;
  const bringAll = async () => {
    for (const combatant of combatants) await bringToken(combatant);
  };
  await Promise.race([bringAll(), pause(LONGEST_MS)]);
  await storeTokenMoves(combat);
}
