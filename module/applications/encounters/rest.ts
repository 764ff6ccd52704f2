// Puts a character back as they were before any fight.
import { isEqual, mapValues, partition, pickBy } from "es-toolkit";
import { rulings } from "../../data/settings";
import { USUAL_DRAMA } from "../../documents/actor";
import { fieldAt, group, Refusal, valueAt } from "../../engine";
import { type Data, documentClass, writable } from "../../foundry";
import { LiveWorld } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { ACTOR_FIELDS } from "../../games/schema";

/** The fields that a fight uses up, besides Drama and effects. */
const SPENT = {
  pool: ["heldBy", "withdrawn", "wounds", "stun", "mortal", "help"],
  cards: ["heldBy", "withdrawn", "harm", "conditions", "deck.out"],
};

function characterOf(actor: Actor) {
  const character = new LiveWorld().character(actor);
  if (!character) throw new Refusal("PNP.Refused.CharacterGone");
  return character;
}

/** Whether a compendium actor's Drama is only what the default rulings gave. */
export const hasUsualDrama = ({ _source }: Actor, drama: number): boolean => valueAt(_source, USUAL_DRAMA) === drama;

/** P1, C5: Drama is refilled, and any beyond the starting amount is kept. A compendium may set an amount of its own. */
function dramaOf(original: Actor): number {
  const { game, system } = characterOf(original);
  const { drama } = GAMES[game].startingValues(system, rulings());
  if (!original.pack) return Math.max(drama, system.drama);
  return hasUsualDrama(original, system.drama) ? drama : system.drama;
}

/** The update that rests an actor, by dotted path. Effects that last until they are removed stay. */
export function restedValues(actor: Actor, original = actor): Data {
  const { game, system } = characterOf(actor);
  const shape = game === "pool" ? group(ACTOR_FIELDS.pool) : group(ACTOR_FIELDS.cards);
  return {
    ...Object.fromEntries(SPENT[game].map((path) => [`system.${path}`, fieldAt(shape, path)?.initial()])),
    "system.effects": system.effects.filter(({ until, inArea }) => until === "removed" && !inArea),
    "system.drama": dramaOf(original),
  };
}

/** A copy of some source data, with values put at dotted paths. */
export function withValues<T extends object>(source: T, values: Data): T {
  const copy = structuredClone(source);
  for (const [path, value] of Object.entries(values)) foundry.utils.setProperty(copy, path, structuredClone(value));
  return copy;
}

/** An actor's `system` and Active Effects, with nothing in the fields that a fight changes. */
export function withoutWear(actor: Actor): object {
  const { system, activeEffects } = characterOf(actor);
  const blanks = mapValues(restedValues(actor), () => null);
  return withValues({ system, activeEffects }, blanks);
}

/** Writes those of the values that differ from what is stored. World actors share one write. */
export async function updateWhereChanged(wanted: { actor: Actor; values: Data }[]): Promise<void> {
  const updates = wanted.map(({ actor, values }) => ({
    actor,
    update: pickBy(values, (value, path) => !isEqual(value, valueAt(actor._source, String(path)))),
  }));
  const needed = updates.filter(({ update }) => Object.keys(update).length);
  const [ofTokens, ofWorld] = partition(needed, ({ actor }) => actor.isToken);
  const rows = ofWorld.map(({ actor, update }) => ({ _id: actor.id, ...update }));
  if (rows.length) await documentClass("Actor").updateDocuments(rows);
  await Promise.all(ofTokens.map(({ actor, update }) => writable(actor).update(update)));
}
