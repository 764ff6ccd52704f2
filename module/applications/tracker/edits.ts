// The GM's edits of combatants. Each is for one row, or for all the members of a group.
import { compact, uniq } from "es-toolkit";
import { valueAt } from "../../engine";
import { type Data, writable } from "../../foundry";

function updateAll(combat: Combat, combatants: Combatant[], data: Data): Promise<unknown> {
  const updates = combatants.map(({ id }) => ({ _id: id, ...data }));
  return writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false });
}

/** It makes one write for each scene. */
async function updateTokens(tokens: TokenDocument[], data: Data): Promise<void> {
  for (const scene of uniq(compact(tokens.map(({ parent }) => parent)))) {
    const updates = tokens.flatMap(({ id, parent }) => (parent === scene ? { _id: id, ...data } : []));
    await writable(scene).updateEmbeddedDocuments("Token", updates);
  }
}

export function setTactic(combat: Combat, combatants: Combatant[], tactic: string): Promise<unknown> {
  return updateAll(combat, combatants, { "system.tactic": tactic });
}

/** Revealing a combatant reveals their token too, since either one hides them. */
export async function setHidden(combat: Combat, combatants: Combatant[], hidden: boolean): Promise<void> {
  const tokens = combatants.flatMap(({ token }) => (token?.hidden && !hidden ? token : []));
  await updateTokens(tokens, { hidden });
  await updateAll(combat, combatants, { hidden });
}

/** The side is the disposition of the token, or of the prototype token if there is none. */
export async function setSide(combat: Combat, combatants: Combatant[], friendly: boolean): Promise<void> {
  // A foe's tactic would be shown to everyone once they were a hero.
  const withTactic = combatants.filter(({ _source }) => valueAt(_source, "system.tactic"));
  if (withTactic.length) await setTactic(combat, withTactic, "");
  const { FRIENDLY, HOSTILE } = CONST.TOKEN_DISPOSITIONS;
  const disposition = friendly ? FRIENDLY : HOSTILE;
  await updateTokens(compact(combatants.map(({ token }) => token)), { disposition });
  for (const { token, actor } of combatants)
    if (!token && actor) await writable(actor).update({ "prototypeToken.disposition": disposition });
}
