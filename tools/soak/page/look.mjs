import { PLAYERS } from "./build.mjs";

/** @import { Loose, Seat } from "../types.js" */

/** @type {(actor: Loose) => Loose} */
function character({ uuid, type, _source, system, effects, ownership, items }) {
  const owner = Object.keys(PLAYERS).find((seat) => ownership[PLAYERS[seat] ?? ""] === 3);
  const markers = effects.contents.flatMap((/** @type {Loose} */ { statuses }) => [...statuses]).sort();
  const derived = { markers, wounds: system.wounds, harm: system.harm };
  /** @type {Loose[]} */
  const asOnSheet = [...items].sort((a, b) => a.sort - b.sort || a.name.localeCompare(b.name));
  const owned = asOnSheet.map(({ id, name, type, _source }) => ({
    id,
    name,
    type,
    system: _source.system,
  }));
  return { kind: "character", uuid, game: type, owner, system: _source.system, items: owned, derived };
}

/** @type {(combat: Loose) => Loose[]} */
function encounter({ uuid: fight, id, round, turn, turns, _source, combatants }) {
  const derived = { order: turns.map((/** @type {Loose} */ each) => each.id), turn };
  /** @type {Loose[]} */
  const fighters = combatants.filter((/** @type {Loose} */ { actor }) => actor);
  return [
    { kind: "fight", uuid: fight, game: id.replace(/0+$/, ""), round, system: _source.system, derived },
    ...fighters.map(({ uuid, id, actor, initiative, hidden, token, _source: { system } }) => {
      return {
        kind: "fighter",
        uuid,
        id,
        fight,
        actor: actor.uuid,
        initiative,
        hidden: Boolean(hidden || token?.hidden),
        system,
      };
    }),
  ];
}

/** Records are long, and few change in a step. */
const written = new WeakMap();

/** @type {(message: Loose) => string} */
function jsonOf(message) {
  const stored = { kind: "message", type: message.type, ...message._source.system };
  const known = written.get(message);
  if (known && Object.keys(stored).every((key) => stored[key] === known.stored[key])) return known.json;
  const json = JSON.stringify(stored);
  written.set(message, { stored, json });
  return json;
}

/**
 * The world as one window has it, as JSON by uuid.
 * @param {Loose} view
 */
export function look({ game }) {
  /** @type {Loose[]} */
  const unlinked = game.scenes.active.tokens.filter((/** @type {Loose} */ token) => !token.actorLink && token.actor);
  // Unlinked tokens inherit from their world actor, so a change to that would reach them with no card.
  const linked = game.actors.filter((/** @type {Loose} */ { prototypeToken }) => prototypeToken.actorLink);
  const docs = [
    ...[...linked, ...unlinked.map(({ actor }) => actor)].map(character),
    ...[...game.combats].flatMap(encounter),
  ];
  /** @type {Map<string, string>} */
  const found = new Map(docs.map((doc) => [doc.uuid, JSON.stringify(doc)]));
  for (const message of game.messages) found.set(`ChatMessage.${message.id}`, jsonOf(message));
  return found;
}

/**
 * Where a window differs from another's `world`, in its data or in the state of a card that it has drawn.
 * @type {(seat: Seat, open: import("./room.mjs").Open, world: Map<string, string>) => string | undefined}
 */
export function dissent(seat, { view, screen }, world) {
  const own = look(view);
  for (const uuid of new Set([...world.keys(), ...own.keys()])) {
    if (own.get(uuid) !== world.get(uuid)) return `${seat} has ${uuid} as ${own.get(uuid)}, not ${world.get(uuid)}`;
  }
  for (const card of view.document.querySelectorAll("#chat .pnp-card")) {
    const { state } = card.dataset;
    if (
      !state ||
      screen?.stale.has(messageOf(card)) ||
      checked.get(card) === world.get(`ChatMessage.${messageOf(card)}`)
    )
      continue;
    const stored = world.get(`ChatMessage.${messageOf(card)}`);
    const { state: due, intent } = stored ? JSON.parse(JSON.parse(stored).record) : { state: "gone", intent: {} };
    // An outsider is not told how far a private exchange has got.
    if (state !== due && [undefined, "public"].includes(intent.mode))
      return `${seat} shows ${messageOf(card)} as ${state}, and it is ${due}`;
    checked.set(card, stored);
  }
  return undefined;
}

const checked = new WeakMap();

/** @type {(card: Loose) => string} */
const messageOf = (card) => card.closest("[data-message-id]").dataset.messageId;
