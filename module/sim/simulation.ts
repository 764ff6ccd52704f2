import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import type { Action } from "../engine/action";
import type { Host } from "../engine/action-context";
import { amendedId, answer, repull } from "../engine/amendments";
import type { Change } from "../engine/changes";
import { type ActionRecord, amendInputs, isOpenToRepull, noInputs } from "../engine/inputs";
import type { Intent } from "../engine/intent";
import { pullsIn } from "../engine/lines";
import { Refusal, wholeNumber } from "../engine/refusal";
import { followUpId, runAction } from "../engine/run-action";
import { WorldReader } from "../engine/world-reader";
import { fightResult, GAMES, hasDrama } from "../games";
import { ACTIONS, optionsOf } from "../games/actions";
import { withEnglishRefusals } from "./english";
import { MemoryWorld, type WorldOptions } from "./memory-world";

/** An action, an answer or a repull, with its arguments. */
export interface SimIntent {
  kind: string;
  args: unknown;
}

export interface SimulationOptions extends WorldOptions {
  /** The same seed and the same intents give the same fight. The default is 1. */
  seed?: number;
}

/** An action that can still run again: it is waiting or held, or has a pull that may be repulled. */
interface OpenAction extends ActionRecord {
  action: Action;
  args: unknown;
  byGM: boolean;
  effects: Change[];
  openedAt: number;
}

/** Gives numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(wholeNumber("seed", seed, 0, 2 ** 31 - 1));
  // Without a jump, the first numbers of neighbouring seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/**
 * The fast host. It plays the same actions as the referee, but rolls at once, applies changes directly and keeps no
 * chat cards. It has no users, so nothing is secret, nothing waits for an Apply and nothing can be undone.
 */
export class Simulation {
  readonly world: MemoryWorld;
  readonly #host: Host;
  readonly #open = new Map<string, OpenAction>();
  /** When each character last took part in an action that is no longer open. */
  readonly #lastClosedAt = new Map<string, number>();
  readonly #repullRule = { lastActionAt: (character: string) => this.#lastActionAt(character) };
  #clock = 0;

  constructor({ seed = 1, ...options }: SimulationOptions = {}) {
    const random = seededRandom(seed);
    // Nobody reads the odds, and working them out would take most of the time.
    const world = new MemoryWorld({ ...options, preferences: { ...options.preferences, showOdds: false } });
    world.stateOf = (id) => this.#open.get(id)?.state ?? "settled";
    this.world = world;
    this.#host = {
      world,
      random,
      rollDice: (_key, count, { sides }) => Array.from({ length: count }, () => 1 + Math.floor(random() * sides)),
    };
  }

  /** All that is legal now for a character or a whole fight, given by uuid. It includes repulls. */
  options(subject: string, { byGM = true, kind }: { byGM?: boolean; kind?: string } = {}): SimIntent[] {
    const world = new WorldReader(this.world);
    const listsRepulls = hasDrama(world, subject) && (!kind || kind === repull.kind);
    const repulls = [...(listsRepulls ? this.#open : [])].flatMap(([exchange, open]) =>
      pullsIn(open.lines)
        .filter(({ who, key }) => who === subject && isOpenToRepull(open, key, this.#repullRule))
        .map(({ key }) => ({ kind: repull.kind, args: { exchange, key } })),
    );
    return [...optionsOf(world, subject, byGM, kind), ...repulls];
  }

  /** The questions that hold actions up. `who` is the character who must answer, or null for the GM. */
  questions(): { who: string | null; answers: SimIntent[] }[] {
    return [...this.#open].flatMap(([exchange, { questions }]) =>
      questions.map(({ who, key, options }) => ({
        who,
        answers: options.map(({ value }) => ({ kind: answer.kind, args: { exchange, key, value } })),
      })),
    );
  }

  /** Who has won a fight, or undefined while it goes on. The winner is null if both sides are beaten. */
  result(fight: string): { winner: "heroes" | "foes" | null } | undefined {
    const world = new WorldReader(this.world);
    return fightResult(GAMES, world.fight(fight), world);
  }

  /** Plays an intent and all that follows from it, and gives its id. A Refusal is thrown before anything changes. */
  submit({ kind, args }: SimIntent, { byGM = true, force = false, id = `intent${this.#clock}` } = {}): string {
    withEnglishRefusals(this.world, () => this.#play({ kind, args, id, force: force && byGM }, byGM));
    return id;
  }

  #play(intent: Pick<Intent, "kind" | "args" | "id" | "force">, byGM: boolean): void {
    const action = ACTIONS.get(intent.kind);
    if (action?.by === "gm" && !byGM) throw new Refusal("PNP.Refused.GMOnly");
    const id = action ? intent.id : amendedId(intent);
    const at = ++this.#clock;
    const open = action
      ? { action, args: intent.args, byGM, inputs: noInputs(), effects: [], openedAt: at }
      : this.#amended(id, intent, byGM);

    const how = { isFirst: Boolean(action), force: intent.force, applies: true, withoutGM: false };
    const run = { ...open, ...how, id, at, rulings: this.world.rulings };
    const { context, changes, ...record } = runAction(open.action, open.args, this.#host, run);
    this.world.apply(changes);
    this.#remember(id, { ...open, ...record });

    context.next.forEach((next, index) => {
      try {
        this.#play({ ...next, id: followUpId(intent.id, index), force: false }, true);
      } catch (error) {
        // As at the table, a refusal means that what it was to act on has moved on by itself.
        if (!(error instanceof Refusal)) throw error;
      }
    });
  }

  /** A copy of an open action with the amendment in its inputs, so that a refusal leaves the original as it was. */
  #amended(id: string, intent: Pick<Intent, "kind" | "args" | "force">, byGM: boolean): OpenAction {
    const open = this.#open.get(id);
    if (!open) throw new Refusal("PNP.Refused.NotOffered");
    const { answers, overrules, releases, repulls } = open.inputs;
    const inputs = {
      ...open.inputs,
      answers: { ...answers },
      overrules: { ...overrules },
      releases: { ...releases },
      repulls: [...repulls],
    };
    const requireOwner = (character?: string | null) => {
      if (!character && !byGM) throw new Refusal("PNP.Refused.GMOnly");
    };
    amendInputs({ ...open, inputs }, intent, { ...this.#repullRule, force: intent.force, requireOwner });
    return { ...open, inputs };
  }

  /** Keeps an action only for as long as it can run again. */
  #remember(id: string, open: OpenAction): void {
    this.#open.set(id, open);
    for (const [key, each] of this.#open) {
      const mayRepull = pullsIn(each.lines).some((pull) => isOpenToRepull(each, pull.key, this.#repullRule));
      if (each.state !== "settled" || mayRepull) continue;
      for (const party of each.parties) this.#lastClosedAt.set(party, this.#lastActionAt(party, [each]));
      this.#open.delete(key);
    }
  }

  #lastActionAt(character: string, among: Iterable<OpenAction> = this.#open.values()): number {
    let last = this.#lastClosedAt.get(character) ?? 0;
    for (const { action, parties, openedAt } of among) {
      if (action.card !== "step" && parties.includes(character)) last = Math.max(last, openedAt);
    }
    return last;
  }
}
