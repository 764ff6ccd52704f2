import { delay } from "es-toolkit";
import { type Intent, text } from "../../engine";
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

/** The tokens that have changed Region since their combatants' places were stored, with what to store for each. */
export function tokenMoves(combat: Combat) {
  const tied = withRegions(combat);
  if (!tied) return [];
  const { fight, regions } = tied;
  return new LiveWorld().fighters(fight.uuid).flatMap((fighter) => {
    const system = regions.afterTokenMove(fight, fighter);
    return system ? { fighter, system, needsCard: regions.needsCard(fight, fighter) } : [];
  });
}

/**
 * Stores the Areas that tokens are in, except where that takes a card. A card that moves someone then records the Area
 * that they left, so its undo can bring them back.
 */
async function storeTokenAreas(combat: Combat): Promise<void> {
  const moves = tokenMoves(combat).filter(({ needsCard }) => !needsCard);
  const updates = moves.map(({ fighter, system }) => ({ _id: fighter.id, system }));
  if (updates.length) await writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
}

/** The referee's work after tokens have been dragged. A move that is stored is over, so this is safe to repeat. */
export async function followTokens(combat: Combat, play: (intent: Intent) => Promise<unknown>): Promise<void> {
  await storeTokenAreas(combat);
  const tied = withRegions(combat);
  const fighters = tokenMoves(combat).flatMap(({ fighter, needsCard }) => (needsCard ? fighter : []));
  if (!tied || !fighters.length) return;
  const { fight, regions } = tied;
  const id = foundry.utils.randomID();
  await play({ ...regions.cardFor(fight, fighters), id, mode: "public", force: false, fight: fight.uuid });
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
