import { intersection } from "es-toolkit";
import { type Character, type Rulings, valueAt, WorldReader } from "../engine";
import { actorAt, changesOwnership, currentUser, documentHooks, icon, isA, listen, writable } from "../foundry";
import { mirrorMarkers, mirrorTurn } from "../foundry/live/mirrors";
import { markerId, MARKERS } from "../foundry/live/own-effects";
import { tokenMoves } from "../foundry/live/regions";
import { gameOf, LiveWorld } from "../foundry/live/world";
import { asReferee, syncTokens } from "../foundry/socket/referee";
import { GAMES } from "../games";
import { GAME_IDS } from "../games/common/character";
import { hasWithdrawn } from "../games/common/withdrawal";
import { renameTokens, unlinkedCopies } from "./token";

/** Replaces core's status effects with ours. Blind and Invisible stay, since they change what the canvas shows. */
export function registerMarkers(): void {
  const markers = new Map(MARKERS.map((marker) => [marker.id, marker]));
  const { BLIND, INVISIBLE } = CONFIG.specialStatusEffects;
  const kept = [BLIND, INVISIBLE].flatMap((id) => CONFIG.statusEffects.find((effect) => effect.id === id) ?? []);
  const ours = [...markers.values()].map(({ id, icon: name }) => {
    const games: string[] = GAME_IDS.filter((game) => GAMES[game].markers.some((each) => each.id === id));
    // The types know none of our subtypes.
    const hud = { actorTypes: games as Actor.SubType[] };
    return { id, _id: markerId(id), img: icon(name), name: `PNP.Marker.${id}`, hud };
  });
  CONFIG.statusEffects = [...ours, ...kept];
  CONFIG.specialStatusEffects.DEFEATED = "out";
}

/** The uuids of the actors whose markers may be wrong. The first job to run sees to all of them at once. */
const unchecked = new Set<string>();

function checkMarkers(): Promise<void> {
  const uuids = [...unchecked];
  unchecked.clear();
  return uuids.length ? mirrorMarkers(uuids) : Promise.resolve();
}

/** One window does it: the referee's, or with no GM online, that of the user who made the change. */
function syncMarkers(actor: Actor | null | undefined, user: unknown): void {
  if (!actor?.uuid || actor.pack) return;
  if (currentUser().isGM) {
    unchecked.add(actor.uuid);
    void asReferee(checkMarkers);
  } else if (!game.users?.activeGM && user === currentUser().id && actor.isOwner) void mirrorMarkers([actor.uuid]);
}

function syncTurn(combat: Combat | null): void {
  if (combat?.round) void asReferee(() => mirrorTurn(combat.uuid ?? ""));
}

function syncAreas(): void {
  for (const combat of game.combats ?? []) if (tokenMoves(combat).length) syncTokens(combat);
}

/** The order of turns depends on each combatant's actor, and Foundry sorts again only when an encounter changes. */
function reorder(): void {
  for (const combat of game.combats ?? []) {
    combat.setupTurns();
    syncTurn(combat);
  }
}

/** Has the referee store whatever `patchFor` gives for each character of a world. */
function patchCharacters(world: WorldReader, patchFor: (character: Character) => object | undefined): void {
  if (!currentUser().isGM) return;
  for (const character of GAME_IDS.flatMap((game) => world.everyone(game))) {
    const system = patchFor(character);
    if (!system) continue;
    void asReferee(async () => {
      const actor = actorAt(character.uuid);
      if (actor) await writable(actor).update({ system });
    });
  }
}

/** P16, C16: a hold ends when either of the two leaves the world, or the last fight that both are in. */
function endHolds(gone: string | null | undefined): void {
  const world = new LiveWorld();
  patchCharacters(new WorldReader(world), ({ uuid, system: { heldBy } }) => {
    if (!heldBy || (uuid !== gone && heldBy !== gone)) return undefined;
    return intersection(world.fightsOf(uuid), world.fightsOf(heldBy)).length ? undefined : { heldBy: "" };
  });
}

/**
 * Ends what lasts only within a fight, for those who are in none any more: the effects of Areas (A7), and having left it
 * (G4). The scene is over for someone who has left, so the effects that end with it go too.
 */
function afterLastFight(): void {
  const world = new LiveWorld();
  patchCharacters(new WorldReader(world), (character) => {
    const hasLeft = hasWithdrawn(character);
    const all = character.system.effects;
    const effects = all.filter(({ inArea, until }) => !inArea && (!hasLeft || until === "removed"));
    const isStale = (hasLeft || effects.length < all.length) && !world.fightsOf(character.uuid).length;
    return isStale ? { effects, withdrawn: "none" } : undefined;
  });
}

/** Updates markers, turns, Areas, holds and names after edits that no card made. A hook's last argument is the editing user's id. */
export function startUpkeep(): void {
  listen(["createActor", "updateActor"], (actor: Actor, ...rest: unknown[]) => syncMarkers(actor, rest.at(-1)));
  listen(documentHooks("ActiveEffect"), ({ parent }: ActiveEffect, ...rest: unknown[]) => {
    if (!isA("Actor", parent)) return;
    // A token inherits its actor's markers and mirrors even if its own data differs.
    for (const actor of [parent, ...unlinkedCopies(parent)]) syncMarkers(actor, rest.at(-1));
  });
  listen(documentHooks("Combatant"), ({ parent }: Combatant) => syncTurn(parent));
  listen(["updateCombat"], syncTurn);
  // If everyone had left, the turn goes to whoever comes back, and the encounter itself does not change.
  listen(["updateActor"], (_: Actor, changed: object) => {
    if (valueAt(changed, "system.withdrawn") === "none") for (const combat of game.combats ?? []) syncTurn(combat);
  });
  // Foundry calls a hook for each token in a batch, and may compute its Regions after that.
  const areaHooks = ["updateToken", "updateRegion", "deleteRegion", "createCombatant", "updateCombat"];
  listen(areaHooks, foundry.utils.debounce(syncAreas, 0));
  listen(["deleteActor", "deleteToken"], reorder);
  listen(["updateActor"], (actor: Actor, changed: object, options: object) => {
    const old = "name" in changed && gameOf(actor) && valueAt(options, "formerName");
    if (typeof old === "string") void asReferee(() => renameTokens(actor, old));
  });
  listen(["deleteCombatant"], ({ actor }: Combatant) => endHolds(actor?.uuid));
  listen(["deleteCombatant", "deleteCombat"], foundry.utils.debounce(afterLastFight, 0));
  listen(["deleteActor"], ({ uuid }: Actor) => endHolds(uuid));
  listen(["deleteToken"], ({ actor }: TokenDocument) => actor?.isToken && endHolds(actor.uuid));
  listen(["updateActor", "updateToken"], (_: unknown, changed: object) => {
    if (changesOwnership(changed) || "disposition" in changed || "prototypeToken" in changed) reorder();
  });
  for (const combat of game.combats ?? []) combat.setupTurns();
}

/** The rulings decide the limits of wounds and harm, who is out, and the order of turns. */
export function rulingsChanged(before?: Rulings): void {
  const world = new LiveWorld();
  if (before) {
    const [old, now] = [new WorldReader(world, before), new WorldReader(world)];
    patchCharacters(old, (character) => GAMES[character.game].afterNewRulings(character, old, now));
  }
  const actors = world.characters().flatMap((uuid) => actorAt(uuid) ?? []);
  for (const actor of actors) {
    actor.reset();
    syncMarkers(actor, undefined);
  }
  reorder();
}
