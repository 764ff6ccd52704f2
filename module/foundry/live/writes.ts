import { groupBy, isEqual, partition, uniq } from "es-toolkit";
import { isModel } from "../../data/model";
import { type Change, valueAt, withChanges } from "../../engine";
import { hasModifyBatch, modifyBatch } from "../compat";
import { actorAt, type Data, isA, lookUp, writable } from "../documents";
import { hooks } from "../hooks";
import { currentClaim, withClaim } from "../socket/claim";
import { mirrorMarkers, mirrorTurn, turnIndex } from "./mirrors";
import { moveTokens } from "./regions";
import { together } from "./together";
import { LiveWorld, toFight } from "./world";

interface ActorUpdate {
  actor: Actor;
  update: Data;
}

function updateOf(changes: Change[]): Data {
  return Object.fromEntries(changes.map(({ path, after }) => [path, structuredClone(after)]));
}

function actorUpdates(changes: Change[]): ActorUpdate[] {
  return Object.entries(groupBy(changes, ({ uuid }) => uuid)).flatMap(([uuid, own]) => {
    const actor = actorAt(uuid);
    return actor ? { actor, update: updateOf(own) } : [];
  });
}

/** A batch does not go through an actor's `update`, which refuses the values that Foundry would round or clamp. */
function checkValues({ actor, update }: ActorUpdate): void {
  const system: unknown = actor.system;
  if (isModel(system)) system.shape.check(valueAt(foundry.utils.expandObject(update), "system"), "system");
}

/**
 * Updates several actors in one request. A token's `delta` is never written, because Foundry then calls no actor's
 * hooks, and has left the token's actor out of date.
 */
async function updateAtOnce(updates: ActorUpdate[]): Promise<unknown> {
  updates.forEach(checkValues);
  const row = ({ actor, update }: ActorUpdate) => ({ _id: actor.id, ...update });
  if (updates.some(({ actor }) => actor.isToken)) {
    const operation = { action: "update", documentName: "Actor", ...withClaim() };
    return modifyBatch(updates.map((each) => ({ ...operation, parent: each.actor.token, updates: [row(each)] })));
  }
  // The types reject dotted keys, and options of our own.
  const actors = CONFIG.Actor.documentClass as unknown as {
    updateDocuments(updates: Data[], options: Data): Promise<unknown>;
  };
  return actors.updateDocuments(updates.map(row), withClaim());
}

function updateEach(updates: ActorUpdate[]): Promise<void> {
  return together(updates.map(({ actor, update }) => writable(actor).update(update, withClaim())));
}

async function writeActors(changes: Change[]): Promise<void> {
  const updates = actorUpdates(changes);
  const canBatch = hasModifyBatch() || !updates.some(({ actor }) => actor.isToken);
  if (updates.length < 2 || !canBatch) return updateEach(updates);

  const claim = currentClaim();
  await updateAtOnce(updates).catch(console.warn);
  if (claim !== currentClaim()) return;
  // One actor that is deleted or refused can cancel a whole batch, and must not cost the others their changes.
  const world = new LiveWorld();
  const unwritten = changes.filter(({ uuid, path, before }) => isEqual(valueAt(world.read(uuid), path), before));
  await updateEach(actorUpdates(unwritten));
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

/** Writes one batch of changes: to any characters, to one fight, or to any of one fight's combatants. */
export async function writeChanges(changes: Change[], direction: 1 | -1 = 1): Promise<void> {
  const document = lookUp(changes[0]?.uuid ?? "");
  if (isA("Actor", document)) await writeActors(changes);
  else if (isA("Combat", document)) await writeFight(document, changes, direction);
  else if (isA("Combatant", document) && document.parent) await writeFighters(document.parent, changes);
}

/** Updates the tokens, status markers and turn markers that mirror some changed fields. */
export async function mirrorChanges(changes: Pick<Change, "uuid" | "path">[]): Promise<void> {
  await moveTokens(changes.filter(({ path }) => path === "system.place.area").map(({ uuid }) => uuid));
  const changed = uniq(changes.map(({ uuid }) => uuid.replace(/\.Combatant\.\w+$/, "")));
  const [fights, characters] = partition(changed, (uuid) => uuid.startsWith("Combat."));
  await together([mirrorMarkers(characters), ...fights.map(mirrorTurn)]);
}
