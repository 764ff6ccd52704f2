import { groupBy, partition } from "es-toolkit";
import type { Change } from "../engine";

/** World actors share a batch, as do the actors of unlinked tokens, and the combatants of one fight. */
function batchKey({ uuid }: Change): string {
  if (/^Actor\.\w+$/.test(uuid)) return "Actor";
  return /\.Actor\.\w+$/.test(uuid) ? "Token" : uuid.replace(/(\.Combatant)\.\w+$/, "$1");
}

/**
 * One batch for each write. Tokens are kept apart from world actors, so that one which inherits a change can be left
 * unwritten. The fight comes last, since its turn marker depends on its combatants' order.
 */
export function batches(changes: Change[]): Change[][] {
  const byKey = groupBy(changes, batchKey);
  const [fights, others] = partition(Object.entries(byKey), ([key]) => /^Combat\.\w+$/.test(key));
  return [...others, ...fights].map(([, batch]) => batch);
}
