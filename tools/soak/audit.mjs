import { isDeepStrictEqual } from "node:util";
import { historyOf, playFromStart } from "./from-start.mjs";
import { checkLimits } from "./limits.mjs";
import { docsOf, GM_ONLY, inForce, insist, isGM, pullsOf, seatOf } from "./state.mjs";

/** @import { Intent, Loose, Plan, Sent, State } from "./types.js" */

/** @type {(into: Map<string, unknown>, place: string, value: unknown) => void} */
function flatten(into, place, value) {
  if (typeof value !== "object" || value === null || Array.isArray(value)) return void into.set(place, value);
  for (const [key, each] of Object.entries(value)) flatten(into, `${place}.${key}`, each);
}

/**
 * Every stored value that play could touch, by uuid and path.
 * @param {State} state
 */
function valuesOf(state) {
  /** @type {Map<string, unknown>} */
  const values = new Map();
  for (const { uuid, system, round, initiative } of Object.values(state.docs)) {
    flatten(values, `${uuid} system`, system);
    values.set(`${uuid} round`, round).set(`${uuid} initiative`, initiative);
  }
  return values;
}

/**
 * A long list before and after a change that stores only its difference. `before` is `list` only if the change fits it.
 * @type {(change: Loose, list: Loose) => { before: unknown[], after: unknown[] }}
 */
function wholeLists({ removed, added }, list) {
  const [before, after] = [[...list], [...list]];
  for (const { at, items } of removed) before.splice(at, items.length, ...items);
  for (const { at, items } of removed.toReversed()) after.splice(at, items.length);
  for (const { at, items } of added) after.splice(at, 0, ...items);
  return { before, after };
}

const show = JSON.stringify;

/** @type {(found: Map<string, unknown>, expected: Map<string, unknown>, invariant: string) => void} */
function compare(found, expected, invariant) {
  for (const [place, value] of found) {
    const due = expected.get(place);
    const same = value === due || isDeepStrictEqual(value, due);
    insist(same, invariant, () => `${place} is ${show(value)}, and should be ${show(due)}`);
  }
}

/** Keeps its own books on one world, from the stored data and the socket's traffic. It throws a Breach. */
export class Audit {
  #plan;
  #start;
  /** The world when no work was last under way. */
  #values;
  /** The ids of the entries that have been added to those values. */
  #booked = new Set();
  #tampered = false;
  #everTampered = false;
  /** @type {Map<string, Intent>} */
  #submitted = new Map();
  /** What has waited in chat. A GM who plays it may overrule on its player's behalf. */
  #requests = new Set();
  /** Who was asked each question, and who made each pull. */
  #whose = new Map();
  /** @type {Map<string, number>} */
  #awarded = new Map();

  /** How often each kind has counted, and has been refused. */
  tally = /** @type {Record<string, { counted: number, refused: number }>} */ ({});

  /**
   * @param {Plan} plan
   * @param {State} start
   */
  constructor(plan, start) {
    this.#plan = plan;
    this.#start = start;
    this.#values = valuesOf(start);
  }

  /**
   * @param {State} state
   * @param {{ sent: Sent[], gmOnline: boolean, tampered: boolean }} step
   */
  check(state, { sent, gmOnline, tampered }) {
    this.#tampered ||= tampered;
    this.#everTampered ||= tampered;
    for (const { packet } of sent) if (packet?.intent?.id) this.#submitted.set(packet.intent.id, packet.intent);
    for (const id of state.requests) this.#requests.add(id);
    const entries = [...state.cards, ...state.groups].flatMap(({ exchange }) => {
      return exchange.entries.map((/** @type {Loose} */ { id, at, changes }) => ({ id, at, changes, exchange }));
    });
    const counted = new Set(entries.map(({ id }) => id));
    const fresh = entries.filter(({ id }) => !this.#booked.has(id)).sort((a, b) => a.at - b.at);
    for (const entry of fresh) this.#checkSender(entry, state);
    for (const { exchange } of state.cards) {
      for (const { key, who } of exchange.questions) this.#whose.set(`card.answer ${exchange.intent.id} ${key}`, who);
      for (const { key, who } of pullsOf(exchange)) this.#whose.set(`card.repull ${exchange.intent.id} ${key}`, who);
    }

    const unfinished = [...state.cards, ...state.groups].find(({ progress }) => progress !== "done");
    insist(!unfinished || !gmOnline, "work finished", () => `${unfinished?.exchange.intent.id} is left half done`);
    if (unfinished) return;
    const twice = () => entries.find(({ id }, at) => entries.findIndex((other) => other.id === id) < at).id;
    insist(counted.size === entries.length, "counts once", () => `${twice()} has counted twice`);
    this.#checkReplies(sent, counted);
    if (gmOnline && !tampered) this.#checkPlans(state);
    this.#book(state, fresh, counted);
    // A group's lines are written together, and must come to what they would one at a time.
    const needsReplay = fresh.some((entry) => entry.exchange.group || this.#isCorrection(entry));
    if (!this.#everTampered && needsReplay) this.#checkFromStart(state);
    checkLimits(state, this.#start, this.#plan, this.#awarded);
  }

  /**
   * Any entry but one that opened a card or took it on from where it stopped.
   * @param {Loose} entry
   */
  #isCorrection({ id, exchange }) {
    const { kind, args } = this.#submitted.get(id) ?? {};
    const goesOn = kind === "card.apply" || kind === "card.release" || (kind === "card.answer" && args.asked);
    return id !== exchange.intent.id && !id.includes("/") && !goesOn;
  }

  /**
   * A plan is left standing only while something waits for a user, and it plays no player's character unasked.
   * @param {State} state
   */
  #checkPlans({ cards, groups, docs }) {
    const isWaiting = cards.some(({ exchange }) => ["waiting", "proposed"].includes(exchange.state));
    for (const { intent, group } of groups.map(({ exchange }) => exchange)) {
      if (intent.kind === "party.check") {
        this.#checkGroupCheck(group);
        continue;
      }
      insist(!group.playing || isWaiting || this.#everTampered, "work finished", () => `${intent.id} has not gone on`);
      for (const { id, args } of group.cards.map((/** @type {Loose} */ line) => line.exchange.intent)) {
        const { owner } = docs[args.actor] ?? {};
        const isHandedOver = docsOf({ docs }, "fighter").some(
          ({ actor, system }) => actor === args.actor && system.tactic,
        );
        const mayPlay = !owner || intent.args.actors?.includes(args.actor) || isHandedOver || this.#everTampered;
        insist(mayPlay, "only owners act", () => `${id} played ${owner}'s character`);
      }
    }
  }

  /**
   * G6: only those who were asked have rolled, each once, and never as an action.
   * @param {Loose} group
   */
  #checkGroupCheck({ cards }) {
    const [call, ...rolls] = cards.map((/** @type {Loose} */ line) => line.exchange);
    const due = new Set(call.intent.args.heroes);
    for (const { intent, state } of rolls) {
      const stands = state === "undone" || (due.delete(intent.args.actor) && intent.args.free);
      insist(stands, "counts once", () => `${intent.id} does not belong in the check ${call.intent.id}`);
    }
  }

  /** @param {State} state */
  #checkFromStart(state) {
    const exchanges = state.cards.map(({ exchange }) => exchange);
    const docs = playFromStart(this.#start.docs, this.#plan, historyOf(exchanges), exchanges);
    compare(valuesOf(state), valuesOf({ ...state, docs }), "as from the start");
    this.#count("checked from the start", "counted");
  }

  /** @param {State} state After everything has been undone. */
  checkRestored(state) {
    insist(
      !inForce(state).length,
      "undo restores",
      () => `${inForce(state).at(-1)?.exchange.intent.id} stays in force`,
    );
    compare(valuesOf(state), valuesOf(this.#start), "undo restores");
  }

  /** @type {(kind: string, how: "counted" | "refused") => void} */
  #count(kind, how) {
    (this.tally[kind] ??= { counted: 0, refused: 0 })[how] += 1;
  }

  /**
   * What a sender is told is what happened.
   * @type {(sent: Sent[], counted: Set<string>) => void}
   */
  #checkReplies(sent, counted) {
    const replies = sent.map(({ packet }) => packet).filter((packet) => packet?.type === "reply");
    for (const { id, refusal } of new Map(replies.map((reply) => [reply.id, reply])).values()) {
      const { kind = "", args } = this.#submitted.get(id) ?? {};
      if (refusal) this.#count(kind, "refused");
      insist(refusal?.text.key !== "PNP.Refused.Failed", "no errors", () => `the referee failed at ${id}, ${kind}`);
      // Playing a request has no arguments, and counts under the request's own id.
      if (this.#tampered || args === null) continue;
      const told = refusal ? `refused (${refusal.text.key})` : "accepted";
      // A plan that only answered or repulled has no card of its own.
      const hasCounted = counted.has(id) || (kind === "fight.play" && counted.has(`${id}/1`));
      insist(hasCounted === !refusal, "counts once", () => `${id} was ${told}, but chat says otherwise`);
    }
  }

  /**
   * The world is what it was, with each new entry applied whole and in order, and nothing else.
   * @type {(state: State, fresh: Loose[], counted: Set<string>) => void}
   */
  #book(state, fresh, counted) {
    const found = valuesOf(state);
    for (const { id, exchange } of fresh) {
      const { kind, args } = id === exchange.intent.id ? exchange.intent : (this.#submitted.get(id) ?? {});
      if (kind) this.#count(kind, "counted");
      for (const uuid of kind === "drama.award" ? args.targets : [])
        this.#awarded.set(uuid, (this.#awarded.get(uuid) ?? 0) + (args.amount ?? 1));
    }
    if (!this.#tampered) {
      for (const id of this.#booked) insist(counted.has(id), "counts once", () => `${id} had counted, and is gone`);
      for (const { id, changes } of fresh) {
        for (const change of changes) {
          const { uuid, path } = change;
          const stood = this.#values.get(`${uuid} ${path}`);
          const { before, after } = change.added ? wholeLists(change, stood) : change;
          const lost = () => `${id} changed ${uuid} ${path} from ${show(before)}, when it was ${show(stood)}`;
          insist(isDeepStrictEqual(stood, before), "counts once", lost);
          this.#values.set(`${uuid} ${path}`, after);
        }
      }
      compare(found, this.#values, "counts once");
    }
    const partial = state.cards.find(({ exchange }) => exchange.missed)?.exchange.intent.id;
    insist(this.#everTampered || !partial, "work finished", () => `${partial} was applied only in part`);
    this.#values = found;
    this.#booked = counted;
    this.#tampered = false;
  }

  /**
   * Nobody has acted for a character that they do not own.
   * @type {(entry: Loose, state: State) => void}
   */
  #checkSender({ id, exchange }, state) {
    const seat = seatOf(id);
    // An id with a slash is a follow-up, which the referee submits in the name of the rules.
    if (isGM(seat) || id.includes("/")) return;
    const owns = (/** @type {string} */ uuid) => (this.#start.docs[uuid] ?? state.docs[uuid])?.owner === seat;
    const submitted = id === exchange.intent.id ? exchange.intent : this.#submitted.get(id);
    // What never crossed the socket was a player's own repull, with no GM online.
    const { kind, args } = exchange.intent;
    let allowed = /^(effect\.add|fight\.withdraw)$/.test(kind) ? args.targets.every(owns) : owns(args.actor);
    if (submitted === exchange.intent) {
      const mayTake = submitted.kind === "pool.clash" || (allowed && !GM_ONLY.test(submitted.kind));
      const overruled = submitted.force && !this.#requests.has(id);
      allowed = !exchange.byGM && mayTake && !overruled;
    } else if (submitted?.kind === "pool.lateClash") {
      allowed = owns(submitted.args.actor);
    } else if (submitted) {
      allowed = owns(this.#whose.get(`${submitted.kind} ${exchange.intent.id} ${submitted.args.key}`));
    }
    insist(allowed, "only owners act", () => `${seat} was allowed ${show(submitted ?? id)}`);
  }
}
