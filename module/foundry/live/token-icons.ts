// Keeps the markers and mirrors of actors, which their tokens show as icons, in step with their data.
import { partition, uniq } from "es-toolkit";
import { type Character, WorldReader } from "../../engine";
import { GAMES } from "../../games";
import type { Effect } from "../../games/common/effect-fields";
import { alwaysShown, hasModifyBatch, modifyBatch } from "../compat";
import { actorAt, type Data, writable } from "../documents";
import { translate } from "../localize";
import { Queue } from "../queue";
import { EFFECT_IMAGE } from "../system";
import { isMirror, markerOf, MIRROR_FLAG, mirrorId, MIRRORING } from "./own-effects";
import { together } from "./together";
import { isPicture, LiveWorld } from "./world";

/** The marker that covers the whole token. */
const OVERLAY = "out";

async function markerData(id: string): Promise<Data> {
  const effect = await CONFIG.ActiveEffect.documentClass.fromStatusEffect(id);
  if (id === OVERLAY) writable(effect).updateSource({ "flags.core.overlay": true });
  return effect.toObject();
}

/** It has no changes, since the effect itself counts, and no duration, so that Foundry never ends it. */
function mirrorData(effect: Effect): Data {
  const name = effect.name.trim() || translate("TYPES.Item.effect");
  const img = isPicture(effect.img) ? effect.img : EFFECT_IMAGE;
  return {
    ...foundry.utils.expandObject({ [MIRROR_FLAG]: effect.id }),
    _id: mirrorId(effect),
    name,
    img,
    ...alwaysShown(),
  };
}

/** For each kind of write, what it would put right on one actor. */
interface Corrections {
  actor: Actor;
  /** The ids of the markers and mirrors that show something untrue. */
  delete: string[];
  /** The statuses that lack a marker, and the effects that lack a mirror. */
  create: (string | Effect)[];
  /** The ids of those that someone has switched off. */
  update: string[];
}

const WRITES = ["delete", "create", "update"] as const;
type Write = (typeof WRITES)[number];

function correctionsFor(actor: Actor, character: Character, world: WorldReader): Corrections {
  const { markers } = GAMES[character.game];
  const wanted = new Map<string, string | Effect>([
    ...markers.filter((marker) => marker.isOn(character, world)).map(({ id }) => [id, id] as const),
    ...character.system.effects.map((effect) => [mirrorId(effect), effect] as const),
  ]);
  const ours = actor.effects.contents.flatMap((effect) => {
    const { id, disabled } = effect;
    const status = markerOf(effect);
    const shows = isMirror(effect) ? id : markers.find((marker) => marker.id === status)?.id;
    return id && shows ? { id, shows, disabled } : [];
  });
  const [right, wrong] = partition(ours, ({ shows }) => wanted.has(shows));
  for (const { shows } of right) wanted.delete(shows);
  return {
    actor,
    delete: wrong.map(({ id }) => id),
    create: [...wanted.values()],
    update: right.flatMap(({ id, disabled }) => (disabled ? id : [])),
  };
}

function allCorrections(uuids: string[]): Corrections[] {
  const world = new WorldReader(new LiveWorld());
  return uuids.flatMap((uuid) => {
    const [actor, character] = [actorAt(uuid), world.findCharacter(uuid)];
    const corrections = actor && character && correctionsFor(actor, character, world);
    return corrections && WRITES.some((write) => corrections[write].length) ? corrections : [];
  });
}

const newEffects = ({ create }: Corrections): Promise<Data[]> =>
  Promise.all(create.map(async (each) => (typeof each === "string" ? markerData(each) : mirrorData(each))));

const switchedOn = ({ update }: Corrections): Data[] => update.map((_id) => ({ _id, disabled: false }));

async function operationsFor(corrections: Corrections): Promise<Data[]> {
  const operations = {
    delete: { ids: corrections.delete, [MIRRORING]: true },
    create: { data: await newEffects(corrections), keepId: true },
    update: { updates: switchedOn(corrections) },
  };
  const needed = WRITES.filter((action) => corrections[action].length);
  return needed.map((action) => ({
    action,
    documentName: "ActiveEffect",
    parent: corrections.actor,
    ...operations[action],
  }));
}

async function send(write: Write, corrections: Corrections): Promise<unknown> {
  const actor = writable(corrections.actor);
  if (write === "delete")
    return actor.deleteEmbeddedDocuments("ActiveEffect", corrections.delete, { [MIRRORING]: true });
  if (write === "update") return actor.updateEmbeddedDocuments("ActiveEffect", switchedOn(corrections));
  return actor.createEmbeddedDocuments("ActiveEffect", await newEffects(corrections), { keepId: true });
}

/** Makes one actor's writes one after another, since they can collide on the same actor. */
async function correctActor(first: Corrections): Promise<void> {
  const current = () => allCorrections([first.actor.uuid ?? ""])[0];
  let corrections: Corrections | undefined = first;
  for (const write of WRITES) {
    if (!corrections?.[write].length) continue;
    const before = corrections[write].length;
    await send(write, corrections).catch(async (error: unknown) => {
      // The write fails if another window has just done some of the same, or has deleted the actor.
      const left = current();
      if (left?.[write].length === before) throw error;
      if (left?.[write].length) await send(write, left);
    });
    corrections = current();
  }
}

/** Corrects several actors in one request, or else in requests that are sent together. */
async function correctActors(uuids: string[]): Promise<void> {
  let corrections = allCorrections(uuids);
  if (corrections.length > 1 && hasModifyBatch()) {
    await modifyBatch((await Promise.all(corrections.map(operationsFor))).flat()).catch(console.warn);
    // One marker that is refused cancels the whole batch.
    corrections = allCorrections(uuids);
  }
  await together(corrections.map(correctActor));
}

const queue = new Queue();

/** Updates the markers and mirrors of these actors to match their data. Tokens come last, since they inherit both. */
export function correctIcons(uuids: string[]): Promise<void> {
  const [worldActors, tokens] = partition(uniq(uuids), (uuid) => uuid.startsWith("Actor."));
  return together([worldActors, tokens].map((some) => queue.add(() => correctActors(some))));
}
