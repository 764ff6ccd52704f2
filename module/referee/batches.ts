import { groupBy, partition } from "es-toolkit";
import type { Change } from "../engine";

/** One batch for each write. The fight comes last, since its turn marker depends on its combatants' order. */
export function batches(changes: Change[]): Change[][] {
  const byDocument = groupBy(changes, ({ uuid }) => uuid.replace(/(\.Combatant)\.\w+$/, "$1"));
  const [fights, others] = partition(Object.entries(byDocument), ([uuid]) => /^Combat\.\w+$/.test(uuid));
  return [...others, ...fights].map(([, batch]) => batch);
}
