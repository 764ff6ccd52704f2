import { partition, uniq } from "es-toolkit";
import { type Fight, WorldReader } from "../../engine";
import { GAMES } from "../../games";
import type { Exchange } from "../../referee/exchange";
import { hasModifyBatch, modifyBatch } from "../compat";
import { actorAt, create, type Data, isA, lookUp, writable } from "../documents";
import { translate } from "../localize";
import { Queue } from "../queue";
import { isPublic, promptOn, promptsOf } from "./chat";
import { BLANK_CONTENT } from "./content";
import { together } from "./together";
import { LiveWorld, liveWorld, toFight } from "./world";

export const gmIds = (): string[] => game.users?.filter((user) => user.isGM).map((user) => user.id) ?? [];

interface MarkerState {
  id: string;
  on: boolean;
}

/** The markers of one actor that do not match its data, each as it should be. */
interface WrongMarkers {
  actor: Actor;
  markers: MarkerState[];
}

/** The marker that covers the whole token. */
const OVERLAY = "out";

function wrongMarkers(uuids: string[]): WrongMarkers[] {
  const world = new WorldReader(new LiveWorld());
  return uuids.flatMap((uuid) => {
    const [actor, character] = [actorAt(uuid), world.findCharacter(uuid)];
    if (!actor || !character) return [];
    const markers = GAMES[character.game].markers
      .map((marker) => ({ id: marker.id, on: marker.isOn(character, world) }))
      .filter(({ id, on }) => on !== actor.statuses.has(id));
    return markers.length ? { actor, markers } : [];
  });
}

/** Foundry's toggle would miss a marker that a module or an import has made under another id, and this does not. */
function effectIds(actor: Actor, marker: string): string[] {
  const effects = actor.effects.filter(({ statuses }) => statuses.size === 1 && statuses.has(marker));
  return effects.flatMap((effect) => effect.id ?? []);
}

/** Sets a status marker. The Actor's own method would change the data instead. */
function setMarker(actor: Actor, { id, on }: MarkerState): Promise<unknown> {
  const { prototype } = foundry.documents.Actor;
  if (on) return prototype.toggleStatusEffect.call(actor, id, { active: true, overlay: id === OVERLAY });
  return writable(actor).deleteEmbeddedDocuments("ActiveEffect", effectIds(actor, id));
}

/** Sets one actor's markers one after another, since Foundry's toggles can collide on the same actor. */
async function setMarkers({ actor: { uuid }, markers }: WrongMarkers): Promise<void> {
  for (const marker of markers) {
    const actorIfWrong = (): Actor | undefined => {
      const current = actorAt(uuid ?? "");
      return current && marker.on !== current.statuses.has(marker.id) ? current : undefined;
    };
    const current = actorIfWrong();
    if (!current) continue;
    await setMarker(current, marker).catch((error: unknown) => {
      // The write fails if another window has just done the same, or has deleted the actor.
      if (actorIfWrong()) throw error;
    });
  }
}

async function effectData({ id }: MarkerState): Promise<object> {
  const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(id);
  if (id === OVERLAY) writable(effect).updateSource({ "flags.core.overlay": true });
  return effect.toObject();
}

async function markerOperations({ actor, markers }: WrongMarkers): Promise<Data[]> {
  const [added, removed] = partition(markers, ({ on }) => on);
  const ids = removed.flatMap(({ id }) => effectIds(actor, id));
  const data = await Promise.all(added.map(effectData));
  const effects = { documentName: "ActiveEffect", parent: actor };
  return [
    ...(ids.length ? [{ ...effects, action: "delete", ids }] : []),
    ...(data.length ? [{ ...effects, action: "create", data, keepId: true }] : []),
  ];
}

/** Sets several actors' markers in one request, or else in requests that are sent together. */
async function correctMarkers(uuids: string[]): Promise<void> {
  let wrong = wrongMarkers(uuids);
  if (wrong.length > 1 && hasModifyBatch()) {
    const operations = (await Promise.all(wrong.map(markerOperations))).flat();
    if (operations.length) await modifyBatch(operations).catch(console.warn);
    // One marker that is refused cancels the whole batch.
    wrong = wrongMarkers(uuids);
  }
  await together(wrong.map(setMarkers));
}

const markerQueue = new Queue();

/** Updates the status markers of these actors to match their data. Tokens come last, since they inherit markers. */
export function mirrorMarkers(uuids: string[]): Promise<void> {
  const [worldActors, tokens] = partition(uniq(uuids), (uuid) => uuid.startsWith("Actor."));
  return together([worldActors, tokens].map((some) => markerQueue.add(() => correctMarkers(some))));
}

/** Foundry's `turn` for a fight: the index of whoever our own data says is acting. */
export function turnIndex(combat: Combat, fight: Fight): number | null {
  const active = fight.round && fight.game ? GAMES[fight.game].active(fight, liveWorld(fight.uuid)) : undefined;
  const index = combat.turns.findIndex(({ id }) => id === active);
  return index < 0 ? null : index;
}

export async function mirrorTurn(uuid: string): Promise<void> {
  const combat = lookUp(uuid);
  const fight = isA("Combat", combat) && toFight(combat);
  if (!fight) return;
  const turn = turnIndex(combat, fight);
  if (turn !== combat._source.turn) await writable(combat).update({ turn }, { turnEvents: false });
}

/** The users who may answer for a character: the GMs, and its owners. */
export function usersWhoMayAnswer(character: string | null) {
  const actor = actorAt(character ?? "");
  return game.users?.filter((user) => user.isGM || Boolean(actor?.testUserPermission(user, "OWNER"))) ?? [];
}

/** Keeps one whispered prompt for each open question of a private exchange, and no others. */
export async function mirrorQuestions(id: string, exchange: Exchange | undefined): Promise<void> {
  const open = exchange?.state === "waiting" && !isPublic(exchange) ? exchange.questions : [];
  const asked = new Set<string | undefined>();
  for (const message of promptsOf(id)) {
    const key = promptOn(message)?.question;
    if (asked.has(key) || !open.some((question) => question.key === key)) await message.delete();
    asked.add(key);
  }
  for (const { key, who } of open.filter((question) => !asked.has(question.key))) {
    await create("ChatMessage", {
      type: "prompt",
      system: { exchange: id, question: key },
      content: BLANK_CONTENT,
      speaker: { alias: translate("PNP.Card.Speaker") },
      whisper: usersWhoMayAnswer(who).map((user) => user.id),
    });
  }
}
