import { compact, isEqual, union } from "es-toolkit";
import type { Entity, Inputs } from "../engine";
import { inputsForReplay, leaves, parse, Refusal, repull, valueAt, withChanges, WorldDraft } from "../engine";
import { ACTIONS } from "../games/actions";
import {
  exchangeOf,
  type FastHost,
  type LastActions,
  type PlayedAction,
  type Recording,
  type Submitted,
  withRecord,
} from "./fast-host";

type Entities = readonly Entity[];

/** It is taken before every intent, so it is made of lists, which are much quicker to copy than Maps. */
interface Snapshot {
  entities: Entities;
  actions: readonly PlayedAction[];
  lastActions: readonly LastActions[];
}

/** An intent, with all that the host held before it, and the world after it. */
interface Logged {
  intent: Submitted;
  before: Snapshot;
  after: Entities;
}

const byUuid = (entities: Entities) => new Map(entities.map((each) => [each.uuid, each]));

const repullOf = ({ kind, args }: Submitted) => (kind === repull.kind ? parse(repull.args, args) : undefined);

/** An action that was held when the log began keeps the dice that it has rolled since. */
function withLaterDice(played: PlayedAction, later: PlayedAction | undefined): PlayedAction {
  if (played.record.state === "settled") return played;
  const { dice, unused } = inputsForReplay((later ?? played).record.inputs);
  return withRecord(played, { ...played.record, inputs: { ...played.record.inputs, dice, unused } });
}

/**
 * G1: the intents since the oldest action that can still be corrected. A correction goes back to before its action, and
 * plays every intent since then again.
 */
export class RecentHistory {
  #log: Logged[] = [];

  constructor(private readonly host: FastHost) {}

  #snapshot(): Snapshot {
    const { world, actions, lastActions } = this.host;
    return { entities: world.entities.list(), actions: [...actions.values()], lastActions: [...lastActions.values()] };
  }

  #restore({ entities, actions, lastActions }: Snapshot): void {
    this.host.world.entities.restore(entities);
    this.host.actions = new Map(actions.map((each) => [each.id, each]));
    this.host.lastActions = new Map(lastActions.map((each) => [each.character, each]));
  }

  /** Logs an intent, which `play` plays. */
  add(intent: Submitted, play: () => void): void {
    const before = this.#snapshot();
    play();
    this.#log.push({ intent, before, after: this.host.world.entities.list() });
  }

  /** Forgets the intents before the first that opened one of some actions, and the settled actions among them. */
  keepFrom(ids: string[]): void {
    const { actions } = this.host;
    const hasOpenedOne = (next?: Logged) =>
      next ? next.before.actions.some(({ id }) => ids.includes(id)) : ids.some((id) => actions.has(id));
    while (this.#log.length && !hasOpenedOne(this.#log[1])) this.#log.shift();
    for (const played of this.#log[0]?.before.actions ?? actions.values()) {
      if (played.record.state === "settled" && actions.get(played.id) === played) actions.delete(played.id);
    }
  }

  /** Plays the log again with one action's inputs corrected. `payment` is the repull to pay for afterwards. */
  correct(exchange: string, inputs: Inputs, payment?: Submitted): void {
    const [now, log] = [this.#snapshot(), this.#log];
    try {
      this.#replay(exchange, inputs, now, payment);
    } catch (error) {
      this.#restore(now);
      this.#log = log;
      throw error;
    }
  }

  /** The place in the log of the last moment before an action at which no other was under way, or else the first. */
  #startFor(exchange: string): number {
    const isAtRest = ({ before: { actions } }: Logged) =>
      actions.every(({ id, record }) => id !== exchange && record.state === "settled");
    return Math.max(0, this.#log.findLastIndex(isAtRest));
  }

  #replay(exchange: string, corrected: Inputs, now: Snapshot, payment?: Submitted): void {
    const { host } = this;
    const from = this.#startFor(exchange);
    const start = this.#log[from]?.before;
    if (!start) throw new Refusal("PNP.Refused.NotOffered");
    // A repull that had lapsed gives way to a new one.
    const paid = payment && repullOf(payment);
    const log = this.#log.slice(from).filter(({ intent }) => !paid || !isEqual(repullOf(intent), paid));
    const repulls = compact(log.map(({ intent }) => repullOf(intent)));
    const present = host.world.copy();
    const latest = (id: string) => now.actions.find((each) => each.id === id);
    const recording: Recording = {
      present: new WorldDraft(present),
      now: ++host.clock,
      corrected: exchange,
      actionOf(id) {
        const played = latest(id);
        const inputs = id === exchange ? corrected : played?.record.inputs;
        const keys = repulls.flatMap((each) => (each.exchange === id ? each.key : []));
        if (!inputs) return undefined;
        const all = keys.length ? { ...inputs, repulls: union(inputs.repulls, keys) } : inputs;
        return { inputs: all, openedAt: played?.openedAt };
      },
    };

    this.#restore({ ...start, actions: start.actions.map((played) => withLaterDice(played, latest(played.id))) });
    this.#log = this.#log.slice(0, from);
    let last = start.entities;
    for (const { intent, before, after } of log) {
      this.#keepEdits(last, before.entities);
      this.#playAgain(intent, recording);
      last = after;
    }
    this.#keepEdits(last, now.entities);
    if (payment) this.add(payment, () => host.play(payment, recording, false));
  }

  /** An action that can no longer stand is dropped. An answer that is no longer asked for stays, since it may be again. */
  #playAgain(intent: Submitted, recording: Recording): void {
    try {
      this.add(intent, () => this.host.play(intent.force ? { ...intent, force: false } : intent, recording));
    } catch (error) {
      if (!(error instanceof Refusal) || exchangeOf(intent) === recording.corrected) throw error;
      if (!ACTIONS.has(intent.kind)) this.add(intent, () => {});
    }
  }

  /** Makes again whatever a program did to the world between two intents. */
  #keepEdits(before: Entities, after: Entities): void {
    if (before === after) return;
    const [from, to] = [byUuid(before), byUuid(after)];
    const { entities } = this.host.world;
    for (const uuid of from.keys()) if (!to.has(uuid)) entities.delete(uuid);
    for (const [uuid, entity] of to) {
      const [old, replayed] = [from.get(uuid), entities.get(uuid)];
      if (old === entity) continue;
      const edits = leaves(entity).flatMap(([path, after]) =>
        isEqual(valueAt(old, path), after) ? [] : { path, after },
      );
      entities.set(uuid, old && replayed ? withChanges(replayed, edits) : entity);
    }
  }
}
