import { readRecord } from "./options.mjs";
import { Audit } from "./audit.mjs";
import { checkMirrors } from "./mirrors.mjs";
import { checkUndone, undoNewest } from "./moves.mjs";
import { Breach, cardsOf, idOf, insist, isGM } from "./state.mjs";

/** @import { Bench } from "./bench.mjs" */
/** @import { Act, Loose, Outcome, Plan, Seat, State, Step } from "./types.js" */

/** Pressed twice at once, or by two GMs at once, each of these must still count once. */
const ONCE = ["answer", "repull", "apply", "undo", "play", "stopPlan", "begin", "nextTurn", "nextRound", "stepBack"];
const SLOW_MS = 2000;
const CLOSING_STEP = 90_000;

/** One world, played step by step and checked after each. */
export class Episode {
  /** @type {Step[]} */
  steps = [];
  /** @type {Outcome[]} */
  outcomes = [];
  /** @type {State} */
  state = { docs: {}, cards: [], groups: [], requests: [] };
  /** @type {Seat[]} */
  seats = [];
  /** @type {Seat | undefined} */
  referee;
  /** @type {Act[]} */
  counted = [];
  /** @type {Audit | undefined} */
  audit;
  undone = 0;
  /** @type {Map<string, Loose>} */
  #stored = new Map();

  /**
   * @param {Bench} bench
   * @param {Plan} plan
   */
  constructor(bench, plan) {
    this.bench = bench;
    this.plan = plan;
  }

  /**
   * Plays the steps that `next` gives, and returns the first breach, if there is one.
   * @param {(episode: Episode) => Step | undefined} next
   */
  async run(next, undoes = this.plan.tidy) {
    try {
      this.#take(await this.bench.start(this.plan));
      this.audit = new Audit(this.plan, this.state);
      for (let step; (step = next(this));) {
        this.steps.push(step);
        await this.#play(step, this.outcomes);
      }
      await this.#close(undoes);
      return undefined;
    } catch (error) {
      if (error instanceof Breach) return error;
      throw error;
    }
  }

  /** @param {boolean} undoes Whether the GMs, once they are back, undo everything. */
  async #close(undoes) {
    let n = CLOSING_STEP;
    await this.#play({
      n,
      acts: [
        { seat: "gm", window: "open" },
        { seat: "gm2", window: "open" },
      ],
    });
    if (!undoes) return;
    for (let move; (move = undoNewest(this.state)); this.undone++) {
      const seat = this.referee === "gm2" ? "gm" : "gm2";
      const intent = { id: idOf(seat, ++n, 0), ...move };
      const { sent } = await this.#play({ n, acts: [{ seat, send: { type: "intent", intent } }] });
      checkUndone(this.state, move, () => JSON.stringify(sent.at(-1)?.packet.refusal));
    }
    this.audit?.checkRestored(this.state);
  }

  /** @type {(step: Step, log?: Outcome[]) => Promise<Outcome>} */
  async #play(step, log) {
    const before = this.#entries();
    const outcome = await this.bench.play(step);
    log?.push(outcome);
    this.#take({
      ...outcome,
      breaches: outcome.breaches.filter(([, details]) => !this.#excuses(step, outcome, details)),
    });
    const gmOnline = this.seats.some(isGM);
    this.audit?.check(this.state, { ...outcome, gmOnline });
    if (gmOnline) checkMirrors(this.state);

    const after = this.#entries();
    const fresh = [...after].filter((id) => !before.has(id) && !id.includes("/"));
    const [first] = step.acts;
    const isOneClick = first && "click" in first && step.acts.every((act) => "on" in act && act.click === first.click);
    if (isOneClick && outcome.pressed.every(({ control }) => ONCE.includes(control))) {
      insist(fresh.length <= 1, "counts once", () => `one button counted as ${fresh}`);
    }
    this.counted = [...this.counted, ...step.acts].filter((act) => "send" in act && after.has(act.send?.intent?.id));
    return outcome;
  }

  /**
   * The two failures that are the right result: a write to what has just been deleted, and a time-out on a slow line.
   * @type {(step: Step, outcome: Outcome, details: string) => boolean}
   */
  #excuses({ mischief = {} }, { tampered, referee }, details) {
    if (/" does not exist\./.test(details)) return tampered || referee !== this.referee;
    const delays = Object.values(mischief).flatMap(({ lag, delayMessages, delayWrites }) => [
      lag,
      delayMessages,
      delayWrites,
    ]);
    return details.endsWith("got no answer") && delays.some((delay = 0) => delay > SLOW_MS);
  }

  /** @returns {Set<string>} */
  #entries() {
    return new Set(
      [...this.state.cards, ...this.state.groups].flatMap(({ exchange }) =>
        exchange.entries.map((/** @type {Loose} */ { id }) => id),
      ),
    );
  }

  /** @param {Outcome} outcome */
  #take({ changed, seats, referee, breaches: [breach] }) {
    if (breach) throw new Breach(...breach);
    for (const [uuid, json] of Object.entries(changed)) {
      const { record, ...doc } = JSON.parse(json ?? "{}");
      if (json) this.#stored.set(uuid, record ? { ...doc, exchange: readRecord(record) } : doc);
      else this.#stored.delete(uuid);
    }
    const all = [...this.#stored.values()];
    const messages = (/** @type {string} */ type) => all.filter((each) => each.type === type);
    this.state = {
      docs: Object.fromEntries(all.filter(({ kind }) => kind !== "message").map((doc) => [doc.uuid, doc])),
      ...cardsOf(messages("exchange")),
      requests: messages("request").map(({ intent }) => JSON.parse(intent).id),
      prompts: messages("prompt"),
    };
    this.seats = seats;
    this.referee = referee;
  }
}
