import { groupBy } from "es-toolkit";
import { type Change, withChanges } from "../../engine";
import { actorAt, type Data, isA, lookUp, writable } from "../documents";
import { hooks } from "../hooks";
import { withClaim } from "../socket/claim";
import { mirrorMarkers, mirrorTurn, turnIndex } from "./mirrors";
import { moveTokens } from "./regions";
import { toFight } from "./world";

function updateOf(changes: Change[]): Data {
  return Object.fromEntries(changes.map(({ path, after }) => [path, structuredClone(after)]));
}

/**
 * Foundry calls these hooks from the methods that we replace, in one window and before the write. A fight's start and a
 * new round each call only their own.
 */
function callTurnHooks(combat: Combat, next: { round: number; turn: number | null }, direction: 1 | -1): void {
  const round = combat._source.round ?? 0;
  const active = next.turn === null ? undefined : combat.turns[next.turn];
  const options = { direction, worldTime: { delta: 0 } };
  if (!round && next.round) hooks.callAll("combatStart", combat, { ...next });
  else if (next.round !== round) hooks.callAll("combatRound", combat, { ...next }, options);
  else if (active && active.id !== combat.combatant?.id) hooks.callAll("combatTurn", combat, { ...next }, options);
}

async function writeFight(combat: Combat, changes: Change[], direction: 1 | -1): Promise<void> {
  const fight = toFight(combat);
  if (!fight) return;
  const after = withChanges(fight, changes);
  const turn = turnIndex(combat, after);
  callTurnHooks(combat, { round: after.round, turn }, direction);
  await writable(combat).update({ ...updateOf(changes), turn }, { direction, ...withClaim() });
  // Foundry clears a token's ruler when its turn starts, and a game without turns has no such moment.
  if (after.round !== fight.round && combat.turn === null) await combat.clearMovementHistories();
}

function writeFighters(combat: Combat, changes: Change[]): Promise<unknown> {
  const byCombatant = Object.entries(groupBy(changes, ({ uuid }) => uuid));
  const updates = byCombatant.map(([uuid, own]) => ({ _id: uuid.split(".").at(-1), ...updateOf(own) }));
  return writable(combat).updateEmbeddedDocuments("Combatant", updates, { turnEvents: false, ...withClaim() });
}

/** Writes one batch of changes. */
export async function writeChanges(changes: Change[], direction: 1 | -1 = 1): Promise<void> {
  const document = lookUp(changes[0]?.uuid ?? "");
  if (isA("Actor", document)) await writable(document).update(updateOf(changes), withClaim());
  else if (isA("Combat", document)) await writeFight(document, changes, direction);
  else if (isA("Combatant", document) && document.parent) await writeFighters(document.parent, changes);
}

/** Updates the tokens, status markers and turn markers that mirror some changed fields. */
export async function mirrorChanges(changes: Pick<Change, "uuid" | "path">[]): Promise<void> {
  await moveTokens(changes.filter(({ path }) => path === "system.place.area").map(({ uuid }) => uuid));
  const changed = new Set(changes.map(({ uuid }) => uuid.replace(/\.Combatant\.\w+$/, "")));
  for (const uuid of changed) {
    const actor = actorAt(uuid);
    await (actor ? mirrorMarkers(actor) : mirrorTurn(uuid));
  }
}
