import type { Card, Column } from "../games/cards/rules/deck";
import type { Exchange, Inputs } from "../referee/exchange";
import type { IntentType } from "./action";
import { type Change, changeKey, netChanges } from "./changes";
import type { Intent } from "./intent";
import { type Figure, type Line, type Option, type Part, type Question, type Strike, sumOf, type Tone } from "./lines";
import { Refusal, wholeNumber } from "./refusal";
import type { Text, TextArg } from "./text";
import type { World } from "./world";
import { WorldDraft } from "./world-draft";

/** Stops a procedure part-way. It is run again from the top when what it lacks has been recorded. */
export class Pause extends Error {
  constructor(readonly reason: "waiting" | "held" | { key: string; dice: number }) {
    super("paused");
  }
}

export interface Setting {
  world: World;
  exchange: Pick<Exchange, "intent" | "byGM" | "rulings" | "applies" | "effects" | "inputs">;
  at: number;
  first: boolean;
  force: boolean;
  /** No GM is online. */
  alone: boolean;
  /** A random number from 0 up to 1. */
  chance: () => number;
  stateOf: (exchange: string) => Exchange["state"] | undefined;
}

/**
 * What a procedure plays with. Changes made inside `once` are spent for good. All others are results: they are
 * reversed and made anew whenever the exchange is worked out again.
 */
export class ActionContext extends WorldDraft {
  readonly id: string;
  readonly byGM: boolean;
  readonly alone: boolean;
  readonly chance: () => number;
  readonly stateOf: Setting["stateOf"];
  readonly inputs: Inputs;

  title: Text = { key: "PNP.Card.Untitled" };
  subtitle: Text | undefined;
  /** Set by a step that the players should see too. */
  announced = false;

  readonly lines: Line[] = [];
  readonly questions: Question[] = [];
  readonly next: Pick<Intent, "kind" | "args">[] = [];
  /** The cards pulled for the first time, which join the message as rolls. */
  readonly pulled: { card: Card; column: Column; bumps: number }[] = [];

  readonly #setting: Setting;
  readonly #reversal: Change[];
  readonly #spent: Change[] = [];
  readonly #results: Change[] = [];
  readonly #reached = new Set<string>();
  #spending = false;

  constructor(setting: Setting) {
    const { exchange } = setting;
    super(setting.world, exchange.rulings);
    this.#setting = setting;
    this.id = exchange.intent.id;
    this.byGM = exchange.byGM;
    this.alone = setting.alone;
    this.chance = setting.chance;
    this.stateOf = setting.stateOf;
    this.inputs = structuredClone(exchange.inputs);
    if (!this.reverse(exchange.effects)) throw new Refusal("PNP.Refused.MovedOn");
    this.#reversal = this.takeChanges();
  }

  /** Refuses by a rule, unless the GM overrules. It counts when the action is stated, or inside `once`. */
  require(holds: boolean, key: string, args?: Record<string, TextArg>): void {
    const { first, force } = this.#setting;
    if (!holds && !force && (first || this.#spending)) throw new Refusal(key, args, true);
  }

  /** Does something the first time that it is reached. Later, it only gives back the same plain data and notes. */
  once<T>(key: string, spend: () => T): T {
    if (this.#spending) return spend();
    this.#reached.add(key);
    const known = this.inputs.kept[key];
    if (known) {
      this.lines.push(...known.lines);
      // Read back from the card, where this same call stored it.
      return known.value as T;
    }
    this.#results.push(...this.takeChanges());
    const from = this.lines.length;
    this.#spending = true;
    const value = spend();
    this.#spending = false;
    const changes = this.takeChanges();
    const results = new Set(this.#results.map(changeKey));
    const mixed = changes.find((change) => results.has(changeKey(change)));
    if (mixed) throw new Error(`${mixed.path} is a result, so it cannot then be spent in "${key}"`);
    this.#spent.push(...changes);
    this.inputs.kept[key] = structuredClone({ value, lines: this.lines.slice(from), changes, at: this.#setting.at });
    return value;
  }

  /** The sum of `parts`, kept within bounds, unless the GM has overruled it. */
  figure(
    key: string,
    label: Text,
    parts: Part[],
    options: { min?: number; max?: number; secret?: string } = {},
  ): Figure {
    const { min = 0, max = 200, secret } = options;
    const computed = Math.min(max, Math.max(min, sumOf(parts)));
    const overrule = this.inputs.overrules[key];
    const value = overrule === undefined ? computed : wholeNumber(label, overrule, Math.min(min, 0), max);
    return { key, label, value, computed, parts, secret };
  }

  /** The faces of `count` dice. Those already rolled under this key are kept, and only the rest are new. */
  dice(key: string, count: number): number[] {
    const faces = this.inputs.dice[key];
    if (!faces || faces.length < count) throw new Pause({ key, dice: count - (faces?.length ?? 0) });
    return faces.slice(0, count);
  }

  /** The answer to a question, or undefined while it is open. Several can be open at once: follow them with `wait`. */
  ask<T extends string>(key: string, who: string | null, text: Text, options: Option<T>[]): T | undefined {
    const answer = options.find(({ value }) => value === this.inputs.answers[key]);
    if (!answer) this.questions.push({ key, who, text, options });
    return answer?.value;
  }

  /** Stops here while any question is open. */
  wait(): void {
    if (this.questions.length) throw new Pause("waiting");
  }

  /** Asks one question, and stops until it is answered. */
  answer<T extends string>(key: string, who: string | null, text: Text, options: Option<T>[]): T {
    const answer = this.ask(key, who, text, options);
    if (answer === undefined) throw new Pause("waiting");
    return answer;
  }

  /** Goes on with `usual`, and lets the GM pick another option on the card. */
  choice<T extends string>(
    key: string,
    label: Text,
    usual: T,
    options: Option<T>[],
    shown: { secret?: string } = {},
  ): T {
    const value = options.find((option) => option.value === this.inputs.answers[key])?.value ?? usual;
    this.show({ type: "choice", key, label, value, options, ...shown });
    return value;
  }

  /** Stops, with all dice hidden, until another procedure sends `release` for this key. Gives what that sent. */
  hold(key: string): unknown {
    if (!Object.hasOwn(this.inputs.releases, key)) throw new Pause("held");
    return this.inputs.releases[key];
  }

  /** Has the referee state another intent straight after this one, as the GM. */
  follow<Args>(key: string, what: IntentType<Args>, args: NoInfer<Args>): void {
    this.once(`follow ${key}`, () => void this.next.push({ kind: what.kind, args }));
  }

  /** Whether results reach the world in this run. False while an attack waits for the GM's click. */
  get applies(): boolean {
    return this.#setting.exchange.applies;
  }

  show(line: Line): void {
    this.lines.push(line);
  }

  note(text: Text, options: { secret?: string; warning?: boolean } = {}): void {
    this.show({ type: "note", text, ...options });
  }

  outcome(tone: Tone, text: Text, detail?: Text): void {
    this.show({ type: "outcome", tone, text, detail });
  }

  /** Marks the outcomes that `resolve` shows as those of a hit or a miss, so that they can be shown on tokens too. */
  strike(strike: Strike, resolve: () => void): void {
    const from = this.lines.length;
    resolve();
    for (const line of this.lines.slice(from)) if (line.type === "outcome") line.strike = strike;
  }

  offer<Args>(label: Text, who: string | null, what: IntentType<Args>, args: NoInfer<Args>): void {
    this.show({ type: "offer", label, who, kind: what.kind, args });
  }

  /** Ends the run. With `refund`, what was spent on a path no longer taken, such as a former target's card, goes back. */
  close(refund: boolean): { costs: Change[]; results: Change[] } {
    const results = netChanges([...this.#results, ...this.takeChanges()]);
    for (const [key, kept] of refund ? Object.entries(this.inputs.kept).reverse() : []) {
      if (this.#reached.has(key) || !kept.changes.every(({ path }) => path === "system.deck.out")) continue;
      if (kept.changes.length && this.reverse(kept.changes)) delete this.inputs.kept[key];
    }
    return { costs: netChanges([...this.#reversal, ...this.#spent, ...this.takeChanges()]), results };
  }
}
