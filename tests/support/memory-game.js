import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { withValue } from "../../module/engine/changes";
import { group, isRecord } from "../../module/engine/fields";
import { intentSchema, parse } from "../../module/engine/intent";
import { formatText } from "../../module/engine/text";
import { WorldReader } from "../../module/engine/world-reader";
import { GAMES } from "../../module/games";
import { ACTIONS } from "../../module/games/actions";
import { cardActorFields } from "../../module/games/cards/schema/actor";
import { advance, turnStamp } from "../../module/games/common/scene";
import { ITEM_FIELDS } from "../../module/games/items";
import { poolActorFields } from "../../module/games/pool/schema/actor";
import { PREFERENCES, rulingFields } from "../../module/games/rulings";
import { fighterFields, fightFields } from "../../module/games/schema";
import { ActionProcessor } from "../../module/referee/action-processor";
import { firstAudience } from "../../module/referee/audience";
import { exchangeSchema } from "../../module/referee/exchange";
import { MessageIndex } from "../../module/referee/message-index";
import { view } from "../../module/referee/view";

const lang = new URL("../../lang/en/", import.meta.url);
const english = Object.assign(
  {},
  ...readdirSync(lang, { recursive: true })
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(new URL(file.replaceAll("\\", "/"), lang), "utf8"))),
);

const ACTOR_FIELDS = { pool: poolActorFields, cards: cardActorFields };
const FIELDS = { fight: fightFields, fighter: fighterFields };
const wire = (value) => JSON.parse(JSON.stringify(value));

function merged(base, patch) {
  if (!isRecord(base) || !isRecord(patch)) return patch === undefined ? base : patch;
  const unknown = Object.keys(patch).find((key) => !(key in base));
  if (unknown) throw new Error(`No such field: ${unknown}`);
  return Object.fromEntries(Object.keys(base).map((key) => [key, merged(base[key], patch[key])]));
}

function filled(fields, patch) {
  const value = merged(group(fields).initial(), patch);
  group(fields).check(value, "system");
  return value;
}

/**
 * The real referee's desk and procedures over a world in memory, for tests of the rules in play.
 * A user is "gm" or any other name, who owns the characters made with `{ owner: name }`.
 */
export class MemoryGame {
  index = new MessageIndex();
  entities = new Map();
  /** Faces for the next dice. Rolling more than were loaded fails the test, unless `random` is set. */
  faces = [];
  /** Numbers from 0 up to 1 for the next draws. When there are none, `random` is used, or else 0. */
  chances = [];
  random = null;
  writes = 0;
  library = [];
  #owners = new Map();
  #authors = new Map();
  #ids = 0;

  constructor({ rulings, preferences, procedures = [] } = {}) {
    this.rulings = filled(rulingFields, rulings);
    this.preferences = { ...PREFERENCES, ...preferences };
    this.procedures = new Map([...ACTIONS, ...procedures.map((each) => [each.kind, each])]);
    this.desk = new ActionProcessor(this, this.procedures, { alone: false, isReferee: () => true });
  }

  /** Adds a character, and gives its uuid. Items are `{ type, name, id?, ...system }`. */
  character(game, name, system = {}, { items = [], owner, hidden = false } = {}) {
    const uuid = `Actor.${name.replace(/\W/g, "")}`;
    this.#owners.set(uuid, owner);
    this.entities.set(uuid, {
      ...{ kind: "character", game, uuid, name, img: "", hidden, isPlayer: Boolean(owner) },
      system: filled(ACTOR_FIELDS[game], system),
      items: items.map(({ type, name, id = name, ...rest }) => {
        return { id, name, img: "", type, system: filled(ITEM_FIELDS[type], rest) };
      }),
    });
    return uuid;
  }

  /** Adds a fight that has not begun, and gives its uuid. */
  fight(characters, system = {}) {
    const uuid = `Combat.f${++this.#ids}`;
    const game = this.get(characters[0])?.game ?? null;
    this.entities.set(uuid, { kind: "fight", uuid, game, scene: "", round: 0, system: filled(fightFields, system) });
    for (const actor of characters) this.join(uuid, actor);
    return uuid;
  }

  join(fight, actor, system = {}) {
    const character = this.get(actor);
    const joined = ++this.#ids;
    const id = actor.slice("Actor.".length);
    const uuid = `${fight}.Combatant.${id}`;
    this.entities.set(uuid, {
      ...{ kind: "fighter", uuid, id, fight, actor, isPlayer: character.isPlayer, hidden: character.hidden },
      friendly: character.isPlayer,
      regions: null,
      initiative: GAMES[character.game].joiningInitiative(character, this.reader()),
      system: filled(fighterFields, { joined, seat: joined, ...system }),
    });
    return uuid;
  }

  get(uuid) {
    return this.entities.get(uuid);
  }

  system(uuid) {
    return this.get(uuid).system;
  }

  fighter(actor) {
    return this.world().fighterOf(actor);
  }

  /** An edit by hand, as on a sheet. */
  edit(uuid, patch) {
    this.entities.set(uuid, merged(this.get(uuid), patch));
  }

  reader() {
    return new WorldReader(this.world());
  }

  sender(user) {
    const mayRead = (exchange) => {
      const audience = firstAudience(exchange, ["gm", "gm2"]);
      return !audience.length || audience.includes(user);
    };
    return { id: user, isGM: user === "gm", owns: (uuid) => this.#owners.get(uuid) === user, mayRead };
  }

  /** States an intent, and gives its exchange. A refusal is thrown with its English as the message. */
  async submit(what, args, { as = "gm", id = `intent${1000 + ++this.#ids}`, ...rest } = {}) {
    const intent = parse(intentSchema, wire({ id, kind: what.kind, args, ...rest }));
    try {
      return this.index.onMessage(await this.desk.handle(intent, this.sender(as))).exchange;
    } catch (error) {
      if (error.text) error.message = this.localize(error.text);
      throw error;
    }
  }

  /** Amends an exchange: `game.amend(answer, exchange, { key, value }, { as })`. */
  amend(what, exchange, args = {}, options) {
    return this.submit(what, { exchange: exchange.intent.id, ...args }, options);
  }

  /** Begins the fight, or moves it on. */
  advance(fight, to = "round", { actor, ...options } = {}) {
    return this.submit(advance, { fight, to, actor, from: turnStamp(this.get(fight), this.reader()) }, options);
  }

  /** Every exchange as it now stands, oldest first. */
  exchanges() {
    return [...this.#authors.keys()].flatMap((message) => this.index.onMessage(message)?.exchange ?? []);
  }

  now(exchange) {
    return this.index.get(exchange.intent.id).exchange;
  }

  view(exchange, user) {
    const sender = this.sender(user);
    const knows = (uuid) => sender.owns(uuid) || Boolean(this.get(uuid)?.isPlayer || this.get(uuid)?.system.shared);
    return view(this.now(exchange), { ...sender, knows, isHidden: (uuid) => this.get(uuid)?.hidden });
  }

  /** A text in English. A missing translation fails the test. */
  localize(text) {
    const translate = (key) => english[key] ?? expect.fail(`No translation for ${key}`);
    return formatText(text, { translate, name: (uuid) => this.get(uuid)?.name ?? "someone" });
  }

  /** The outcomes and notes of an exchange, in English. */
  phrases(exchange) {
    return this.now(exchange).lines.flatMap(({ text, detail }) =>
      [text ?? [], detail ?? []].flat().map((each) => this.localize(each)),
    );
  }

  // The referee's store.

  world(preferred) {
    const all = (kind) => [...this.entities.values()].filter((entity) => entity.kind === kind);
    const fighters = () => all("fighter").filter(({ actor, fight }) => this.get(actor) && this.get(fight));
    const placesOf = (actor) =>
      fighters()
        .filter((each) => each.actor === actor)
        .sort((a, b) => (b.fight === preferred) - (a.fight === preferred));
    return {
      rulings: this.rulings,
      preferences: this.preferences,
      library: this.library,
      read: (uuid) => this.get(uuid),
      fighters: (fight) => fighters().filter((each) => each.fight === fight),
      fighterOf: (actor) => placesOf(actor)[0],
      fightsOf: (actor) => placesOf(actor).map(({ fight }) => fight),
      characters: () => all("character").map(({ uuid }) => uuid),
    };
  }

  chance = () => this.chances.shift() ?? this.random?.() ?? 0;

  async rollDice(count, { sides }) {
    const next = () => this.faces.shift() ?? (this.random ? 1 + Math.floor(this.random() * sides) : undefined);
    const faces = Array.from({ length: count }, next);
    if (faces.includes(undefined)) throw new Error(`${count} dice were rolled, but too few were loaded`);
    return { faces, roll: JSON.stringify({ faces }) };
  }

  async showCard(pulled) {
    return JSON.stringify(pulled);
  }

  async createCard(exchange, progress, rolls, author = "gm") {
    const message = `message${++this.#ids}`;
    await this.updateCard(message, { exchange, progress });
    this.#authors.set(message, author);
    return message;
  }

  async updateCard(message, { exchange = this.index.onMessage(message).exchange, progress }) {
    this.beforeWrite();
    this.index.put({ message, exchange: parse(exchangeSchema, wire(exchange)), progress });
  }

  async deleteCard(message) {
    this.beforeWrite();
    this.index.remove(message);
  }

  /** Deletes an exchange's card by hand. */
  discard(exchange) {
    return this.deleteCard(this.index.get(exchange.intent.id).message);
  }

  async write(changes) {
    this.beforeWrite();
    for (const { uuid, path, after } of wire(changes)) {
      const entity = withValue(this.get(uuid), path.split("."), after);
      group(FIELDS[entity.kind] ?? ACTOR_FIELDS[entity.game]).check(entity.system, "system");
      this.entities.set(uuid, entity);
    }
  }

  beforeWrite() {
    this.writes += 1;
  }

  async mirror() {}

  isAuthoredByPlayer(message) {
    return this.#authors.get(message) !== "gm";
  }
}
