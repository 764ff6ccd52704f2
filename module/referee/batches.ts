import { groupBy, partition } from "es-toolkit";

/** World actors share a batch, as do the actors of unlinked tokens, and the combatants of one fight. */
function batchKey(uuid: string): string {
  if (/^Actor\.\w+$/.test(uuid)) return "Actor";
  return /\.Actor\.\w+$/.test(uuid) ? "Token" : uuid.replace(/(\.Combatant)\.\w+$/, "$1");
}

/**
 * One batch for each write. Tokens are kept apart from world actors, so that one which inherits a change can be left
 * unwritten. The fight comes last, since its turn marker depends on its combatants' order.
 */
export function batches<T extends { uuid: string }>(changes: T[]): T[][] {
  const byKey = groupBy(changes, ({ uuid }) => batchKey(uuid));
  const [fights, others] = partition(Object.entries(byKey), ([key]) => /^Combat\.\w+$/.test(key));
  return [...others, ...fights].map(([, batch]) => batch);
}
