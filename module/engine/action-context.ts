import { clamp, union } from "es-toolkit";
import { type Change, copyOf, netChanges } from "./changes";
import type { Die, PulledCard } from "./dice-and-cards";
import type { Rulings } from "./entities";
import { copyInputs, inputAt, type Inputs } from "./inputs";
import type { Intent, IntentType } from "./intent";
import type { Figure, Line, Part, Question, QuestionOption, Strike, Tone } from "./lines";
import { sumOf } from "./lines";
import { type Objection, objectUnless, refusalFor } from "./objections";
import { wholeNumber } from "./refusal";
import { mentions, type Text } from "./text";
import type { World } from "./world";
import { WorldDraft } from "./world-draft";

/** Stops an action part-way. The host runs it again from the top once it has what was missing. */
export class Pause extends Error {
  constructor(readonly reason: "waiting" | "held") {
    super("paused");
  }
}

// Nobody reads their stacks, and making one for each pause would slow a forecast down.
const [WAITING, HELD] = [new Pause("waiting"), new Pause("held")];

/** What the referee and the simulation each supply to a running action. */
export interface Host {
  world: World;
  /** Gives a random number from 0 up to 1. */
  random(): number;
  /** In a replay, the world as it is now. New cards are drawn from it, and what is changed in it is never saved. */
  present?: WorldDraft;
  /** Gives the faces of `count` new dice. A host that cannot roll at once throws, rolls, and runs the action again. */
  rollDice(key: string, count: number, die: Die): number[];
}

/** One run of an action. */
export interface Run {
  /** The id of the exchange. */
  id: string;
  byGM: boolean;
  rulings: Rulings;
  /** The host's clock. */
  at: number;
  isFirst: boolean;
  /** G1: it has run before, and runs again after a correction. Checks for a stale or early click do not apply. */
  isReplay: boolean;
  /** The GM overrules the rules' objections. */
  force: boolean;
  /** No GM is online. */
  withoutGM: boolean;
  /** The host keeps the entities in `changed` whenever all that is in them counts, and then needs no list of changes. */
  keepsEntities?: boolean;
  /** Nobody will repull, so the host has no use for the parties. */
  withoutParties?: boolean;
}

type Kept = Inputs["kept"][string];

const NO_LINES: Line[] = [];

interface FigureOptions {
  min?: number;
  max?: number;
  /** The uuid of the character whose rating it is. */
  secret?: string;
  /** The value, where a rule gives it and `parts` only explain it. */
  total?: number;
}

/**
 * An action's only way to the world, to chance and to the users. An action runs again from the top after each roll or
 * answer, and its changes count only when it gets to its end. Put costs inside `once()` so that they are paid at once,
 * and only once. A correction plays the action again from its start, and keeps only its dice and what it `record`s.
 */
export class ActionContext extends WorldDraft {
  readonly inputs: Inputs;

  title: Text = { key: "PNP.Card.Untitled" };
  subtitle: Text | undefined;
  /** Set by a step that the players should see too. */
  announced = false;

  readonly lines: Line[] = [];
  readonly questions: Question[] = [];
  readonly next: Pick<Intent, "id" | "kind" | "args">[] = [];
  /** The cards pulled for the first time, which join the message as rolls. */
  readonly pulled: PulledCard[] = [];

  readonly #costs: Change[] = [];
  readonly #results: Change[] = [];
  /** The calls of `once` that this run has made. Most actions settle in one run, and never need them as inputs. */
  readonly #kept: (Kept & { key: string })[] = [];
  #isInOnce = false;

  constructor(
    private readonly host: Host,
    /** `applies` is false while the results wait for the GM's Apply. */
    readonly run: Readonly<Run & { applies: boolean }>,
    inputs: Inputs,
  ) {
    super(host.world, run.rulings);
    this.inputs = copyInputs(inputs);
  }

  /** The world as it is now, even while a past action is replayed. */
  get present(): WorldDraft {
    return this.host.present ?? this;
  }

  /** Gives a random number from 0 up to 1. Call it inside `record`. */
  random(): number {
    return this.host.random();
  }

  /** Refuses for the first objection that the GM has not overruled. It checks on the first run, or inside `once`. */
  check(objections: readonly Objection[]): void {
    if (!objections.length || !(this.run.isFirst || this.#isInOnce)) return;
    const { waived } = this.inputs;
    const idOf = (objection: Objection) => [objection.key, ...mentions(objection.args)].join(" ");
    const standing = objections.filter((each) => each.final || !(this.run.force || waived.includes(idOf(each))));
    if (standing.length) throw refusalFor(standing);
    this.inputs.waived = union(waived, objections.map(idOf));
  }

  /** Checks one objection that a GM can overrule. */
  require(holds: boolean, key: string, args?: Text["args"]): void {
    this.check(objectUnless(holds, key, args));
  }

  /** Does something the first time that it is reached. Later runs get back the same plain data and lines. */
  once<T>(key: string, work: () => T): T {
    if (this.#isInOnce) return work();
    const known = this.#recall(key);
    if (known) {
      this.lines.push(...known.lines);
      // This same call stored it, here or on the chat message.
      return known.value as T;
    }
    this.#takeChanges(this.#results);
    const from = this.lines.length;
    this.#isInOnce = true;
    const value = work();
    this.#isInOnce = false;
    if (this.changes.length && this.#results.length) this.#checkApart(key);
    this.#takeChanges(this.#costs);
    this.#kept.push({ key, value, lines: from === this.lines.length ? NO_LINES : this.lines.slice(from) });
    return value;
  }

  #recall(key: string): Kept | undefined {
    for (const kept of this.#kept) if (kept.key === key) return kept;
    return this.run.isFirst ? undefined : this.inputs.kept[key];
  }

  #takeChanges(into: Change[]): void {
    if (!this.changes.length) return;
    for (const change of this.changes) into.push(change);
    this.changes = [];
  }

  /** A cost is written before any result, so one field cannot be both. */
  #checkApart(key: string): void {
    const isResult = ({ uuid, path }: Change) => this.#results.some((each) => each.path === path && each.uuid === uuid);
    if (!this.changes.some(isResult)) return;
    this.#results.splice(0, Infinity, ...netChanges(this.#results));
    const mixed = netChanges(this.changes).find(isResult);
    if (mixed) throw new Error(`${mixed.path} was changed outside once(), so "${key}" cannot change it`);
  }

  /** What every call of `once` has returned and shown, for the action's next run. */
  kept(): Inputs["kept"] {
    const kept = copyOf(this.inputs.kept);
    for (const { key, value, lines } of this.#kept) kept[key] = { value, lines };
    return kept;
  }

  /**
   * Decides something for good, such as a pulled card: every replay gets back the same plain data. If a correction left
   * it unused and a later one needs it again, it is decided afresh unless `isAvailable` holds.
   */
  record<T>(key: string, decide: () => T, isAvailable: (value: T) => boolean = () => true): T {
    const { recorded, unused } = this.inputs;
    const earlier = unused[key];
    if (earlier) delete unused[key];
    // Both casts read back what this same call stored.
    if (earlier && ((this.run.isReplay && !earlier.returned) || isAvailable(earlier.value as T))) {
      recorded[key] = { value: earlier.value, at: earlier.at };
    }
    return (recorded[key] ??= { value: decide(), at: this.run.at }).value as T;
  }

  /** A number that the GM can overrule by its key. It is the sum of `parts`, kept within bounds. */
  figure(key: string, label: Text, parts: Part[], options: FigureOptions = {}): Figure {
    const { min = 0, max = 200, secret } = options;
    const computed = clamp(options.total ?? sumOf(parts), min, max);
    const overrule = inputAt(this.inputs.overrules, key);
    const value = overrule === undefined ? computed : wholeNumber(label, overrule, Math.min(min, 0), max);
    return { key, label, value, computed, parts, secret };
  }

  /** The faces of `count` dice. Those already rolled under this key are kept, and only the rest are new. */
  dice(key: string, count: number, die: Die): readonly number[] {
    const faces = this.inputs.dice[key] ?? [];
    if (faces.length >= count) return faces.slice(0, count);
    const more = this.host.rollDice(key, count - faces.length, die);
    return (this.inputs.dice[key] = faces.length ? [...faces, ...more] : more);
  }

  /** The answer to a question, or undefined while it is open. Several can be open at once: follow them with `wait`. */
  ask<T extends string>(key: string, who: string | null, text: Text, options: QuestionOption<T>[]): T | undefined {
    const answer = options.find(({ value }) => value === inputAt(this.inputs.answers, key));
    if (!answer) this.questions.push({ key, who, text, options });
    return answer?.value;
  }

  /** Stops here while any question is open. */
  wait(): void {
    if (this.questions.length) throw WAITING;
  }

  /** Asks one question, and stops until it is answered. */
  answer<T extends string>(key: string, who: string | null, text: Text, options: QuestionOption<T>[]): T {
    const answer = this.ask(key, who, text, options);
    if (answer === undefined) throw WAITING;
    return answer;
  }

  /** Goes on with `usual`, and lets the GM pick another option on the card. */
  choice<T extends string>(
    key: string,
    label: Text,
    usual: T,
    options: QuestionOption<T>[],
    shown: { secret?: string } = {},
  ): T {
    const value = options.find((option) => option.value === inputAt(this.inputs.choices, key))?.value ?? usual;
    this.show({ type: "choice", key, label, value, options, ...shown });
    return value;
  }

  /** Makes a choice for the GM. It stays made in later runs and replays. */
  choose(key: string, value: string): void {
    this.inputs.choices = { ...this.inputs.choices, [key]: value };
  }

  /** Stops, with all dice hidden, until another action sends `release` for this key. Gives the value that it sent. */
  hold(key: string): unknown {
    if (!Object.hasOwn(this.inputs.releases, key)) throw HELD;
    return this.inputs.releases[key];
  }

  /** Has the host submit another intent straight after this one, as the GM. Its id is the same in a replay. */
  follow<Args>(key: string, type: IntentType<Args>, args: NoInfer<Args>): void {
    const id = `${this.run.id}/${key.replace(/\W/g, "")}`;
    this.once(`follow ${key}`, () => void this.next.push({ id, kind: type.kind, args }));
  }

  show(line: Line): void {
    this.lines.push(line);
  }

  note(text: Text, options: { secret?: string; warning?: boolean } = {}): void {
    this.show({ type: "note", text, ...options });
  }

  outcome(tone: Tone, text: Text, detail?: Text, brief?: Text): void {
    this.show({ type: "outcome", tone, text, detail, brief });
  }

  /** Marks the outcomes that `resolve` shows as those of a hit or a miss, so that they can be shown on tokens too. */
  strike(strike: Strike, resolve: () => void): void {
    const from = this.lines.length;
    resolve();
    for (const line of this.lines.slice(from)) if (line.type === "outcome") line.strike = strike;
  }

  offer<Args>(
    label: Text,
    who: string | null,
    type: IntentType<Args>,
    args: NoInfer<Args>,
    how: { optional?: boolean } = {},
  ): void {
    this.show({ type: "offer", label, who, kind: type.kind, args, ...how });
  }

  /** Ends the run. `costs` are the changes that were made inside `once`. A field can be in both, and in each many times. */
  close(): { costs: Change[]; results: Change[] } {
    this.#takeChanges(this.#results);
    return { costs: this.#costs, results: this.#results };
  }
}
