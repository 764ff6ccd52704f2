import { readdirSync, readFileSync } from "node:fs";
import { expect } from "vitest";
import { formatText, group, intentSchema, isRecord, parse, playFoes, WorldReader } from "../../module/engine";
import { GAMES } from "../../module/games";
import { ACTIONS, advance } from "../../module/games/actions";
import { foesMayFollow, turnStamp } from "../../module/games/common/fights";
import { isSummaryNote } from "../../module/games/common/summary-notes";
import { ACTOR_FIELDS, fighterFields, fightFields } from "../../module/games/schema";
import { nextChoice } from "../../module/games/tactics";
import { ActionProcessor } from "../../module/referee/action-processor";
import { exchangeSchema, exchangesIn, firstAudience } from "../../module/referee/exchange";
import { changedSince } from "../../module/referee/later-changes";
import { MessageIndex } from "../../module/referee/message-index";
import { packRecord } from "../../module/referee/pack";
import { exchangeFrom, unpackRecord } from "../../module/referee/unpack";
import { view } from "../../module/referee/view";
import { MemoryWorld } from "../../module/sim/memory-world";
import { fixedId } from "../../tools/soak/plan.mjs";

const lang = new URL("../../lang/en/", import.meta.url);
const english = Object.assign(
  {},
  ...readdirSync(lang, { recursive: true })
    .filter((file) => file.endsWith(".json"))
    .map((file) => JSON.parse(readFileSync(new URL(file.replaceAll("\\", "/"), lang), "utf8"))),
);

const FIELDS = { fight: fightFields, fighter: fighterFields };
const wire = (value) => JSON.parse(JSON.stringify(value));

function merged(base, patch) {
  if (!isRecord(base) || !isRecord(patch)) return patch === undefined ? base : patch;
  const unknown = Object.keys(patch).find((key) => key !== "format" && !(key in base));
  if (unknown) throw new Error(`No such field: ${unknown}`);
  return Object.fromEntries(Object.keys(base).map((key) => [key, merged(base[key], patch[key])]));
}

/** The sim's world, in which a character who is in several fights is taken to be in the one that was asked for. */
function preferring(world, preferred) {
  return {
    ...world,
    read: (uuid) => world.read(uuid),
    fighters: (fight) => world.fighters(fight),
    characters: () => world.characters(),
    fighterOf: (actor) => world.fighters(preferred).find((each) => each.actor === actor) ?? world.fighterOf(actor),
    fightsOf: (actor) => world.fightsOf(actor).sort((a, b) => (b === preferred) - (a === preferred)),
  };
}

/**
 * The real referee over a world in memory, for tests of what a card records.
 * A user is "gm" or any other name, who owns the characters made with `{ owner: name }`.
 */
export class MemoryGame {
  index = new MessageIndex();
  /** Faces for the next dice. Rolling more than were loaded fails the test, unless `randomly` is set. */
  faces = [];
  /** Numbers from 0 up to 1 for the next draws. When there are none, `randomly` is used, or else 0. */
  chances = [];
  randomly = null;
  writes = 0;
  nextChoice = nextChoice;
  playsUnasked = false;
  allows = () => true;
  warnings = [];
  #owners = new Map();
  #authors = new Map();
  #ids = 0;

  /** `actions` and `words` are a test's own, beside the system's. */
  constructor({ rulings, preferences, actions = [], words = {} } = {}) {
    this.words = words;
    this.memory = new MemoryWorld({ rulings, preferences });
    this.memory.stateOf = (id) => this.index.get(id)?.exchange.state;
    const { entities, library } = this.memory;
    Object.assign(this, { entities, library, rulings: this.memory.rulings, preferences: this.memory.preferences });
    this.findAction = (kind) => ACTIONS.get(kind) ?? actions.find((each) => each.kind === kind);
    this.processor = new ActionProcessor(this, this.findAction, this.role());
  }

  /** The referee's role, with what it needs to play foes. `warnings` collects the refusals that a GM would be shown. */
  role() {
    const plans = {
      loadNextChoice: async () => this.nextChoice,
      turnStamp: (fight, world) => turnStamp(GAMES, fight, world),
      playsUnasked: (fight, kind) => (this.playsUnasked && foesMayFollow(fight, kind) ? "gm" : undefined),
      allows: (intent) => this.allows(intent),
      warn: (refusal) => this.warnings.push(this.localize(refusal.text)),
    };
    return { withoutGM: false, isReferee: () => true, plans };
  }

  /** Plays the foes, and gives the records of the plan's cards. */
  async playFoes(fight, plan = {}, options) {
    const from = turnStamp(GAMES, this.get(fight), this.reader());
    const { group } = await this.submit(playFoes, { fight, from, ...plan }, options);
    return this.index.ofPlan(group?.plan).map(({ exchange }) => exchange);
  }

  /** Adds a character, and gives its uuid. Items are `{ type, name, id?, ...system }`. */
  character(game, name, system = {}, { items = [], owner, hidden } = {}) {
    const sources = items.map(({ type, name, id = name, ...system }) => ({ _id: id, name, type, system }));
    const uuid = this.memory.addCharacter(
      { name, type: game, system, items: sources },
      { isPlayer: Boolean(owner), hidden },
    );
    // The sim ignores a misspelt field, and a test must not.
    merged(this.system(uuid), system);
    this.get(uuid).items.forEach((item, at) => merged(item.system, sources[at].system));
    this.#owners.set(uuid, owner);
    return uuid;
  }

  /** Adds each copy of a member of one of the soak's plans, and gives their uuids. */
  addMember({ game, name, system, items, owner, hidden, copies = 1 }) {
    const kit = items.map(({ system, ...item }) => ({ ...item, ...system }));
    return Array.from({ length: copies }, (_, copy) =>
      this.character(game, fixedId(`${name}${copy || ""}`), system, { items: kit, owner, hidden }),
    );
  }

  ownerOf(uuid) {
    return this.#owners.get(uuid);
  }

  /** Adds a fight that has not begun, and gives its uuid. */
  fight(characters, system) {
    return this.memory.addFight(characters, system);
  }

  join(fight, actor) {
    return this.memory.join(fight, actor);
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

  /** Submits an intent, and gives its exchange. A refusal is thrown with its English as the message. */
  async submit(what, args, { as = "gm", id = `intent${1000 + ++this.#ids}`, ...rest } = {}) {
    const intent = parse(intentSchema, wire({ id, kind: what.kind, args, ...rest }));
    try {
      return this.index.byMessage(await this.processor.handle(intent, this.sender(as))).exchange;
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
    return this.submit(advance, { fight, to, actor, from: turnStamp(GAMES, this.get(fight), this.reader()) }, options);
  }

  /** Each message's record as it now stands, oldest first. */
  records() {
    return [...this.#authors.keys()].flatMap((message) => this.index.byMessage(message)?.exchange ?? []);
  }

  /** Every exchange as it now stands, oldest first. A group's card gives its lines. */
  exchanges() {
    return this.records().flatMap(exchangesIn);
  }

  now(exchange) {
    return this.index.get(exchange.intent.id).exchange;
  }

  view(exchange, user) {
    const sender = this.sender(user);
    const knows = (uuid) => sender.owns(uuid) || Boolean(this.get(uuid)?.isPlayer || this.get(uuid)?.system.shared);
    return view(this.now(exchange), { ...sender, knows, isHidden: (uuid) => this.get(uuid)?.hidden });
  }

  /** The offers of a card whose moment has not passed. */
  standingOffers(exchange) {
    const [now, world] = [this.now(exchange), this.reader()];
    return now.lines.filter((line) => {
      const character = line.type === "offer" && world.findCharacter(line.args.actor);
      return character && GAMES[character.game].isStillOffered(line, character, world, changedSince(this.index, now));
    });
  }

  /** A text in English. A missing translation fails the test. */
  localize(text) {
    const translate = (key) => this.words[key] ?? english[key] ?? expect.fail(`No translation for ${key}`);
    return formatText(text, { translate, name: (uuid) => this.get(uuid)?.name ?? "someone" });
  }

  /** The outcomes and notes of an exchange, in English, without those that are drawn as its summary. */
  phrases(exchange) {
    const lines = this.now(exchange).lines.filter((line) => !isSummaryNote(line));
    return lines.flatMap(({ text, detail }) => [text ?? [], detail ?? []].flat().map((each) => this.localize(each)));
  }

  // The referee's store.

  world(preferred) {
    return preferred ? preferring(this.memory, preferred) : this.memory;
  }

  random() {
    return this.chances.shift() ?? this.randomly?.() ?? 0;
  }

  async rollDice(count, { sides }) {
    const next = () => this.faces.shift() ?? (this.randomly ? 1 + Math.floor(this.randomly() * sides) : undefined);
    const faces = Array.from({ length: count }, next);
    if (faces.includes(undefined)) throw new Error(`${count} dice were rolled, but too few were loaded`);
    return { faces, roll: JSON.stringify({ faces }) };
  }

  async rollForPull(pulled) {
    return JSON.stringify(pulled);
  }

  async createCard(exchange, progress, rolls, author = "gm") {
    const message = `message${++this.#ids}`;
    await this.updateCard(message, { exchange, progress });
    this.#authors.set(message, author);
    return message;
  }

  async updateCard(message, { exchange = this.index.byMessage(message).exchange, progress }) {
    this.beforeWrite();
    this.#put(message, exchange, progress);
  }

  async rewriteCards(cards) {
    this.beforeWrite();
    for (const { message, exchange } of cards) this.#put(message, exchange, this.index.byMessage(message).progress);
  }

  /** As on a message, the record is packed and read back. */
  #put(message, exchange, progress) {
    const stored = this.index.byMessage(message)?.exchange;
    const record = exchange === stored ? stored : exchangeFrom(unpackRecord(packRecord(exchange)));
    this.index.put({ message, exchange: record ?? parse(exchangeSchema, wire(exchange)), progress });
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
    this.memory.apply(wire(changes));
    for (const { kind, game, system } of changes.map(({ uuid }) => this.get(uuid)))
      group(FIELDS[kind] ?? ACTOR_FIELDS[game]).check(system, "system");
  }

  beforeWrite() {
    this.writes += 1;
  }

  async mirror() {}

  isAuthoredByPlayer(message) {
    return this.#authors.get(message) !== "gm";
  }
}
