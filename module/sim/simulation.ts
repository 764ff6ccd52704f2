import { uniformFloat64 } from "pure-rand/distribution/uniformFloat64";
import { xoroshiro128plus } from "pure-rand/generator/xoroshiro128plus";
import { amendedId, answer, repull } from "../engine/amendments";
import { isOpenToRepull } from "../engine/repull-window";
import { overruled, repulled } from "../engine/action-record";
import { type Pull, pullsIn } from "../engine/lines";
import { Refusal, wholeNumber } from "../engine/refusal";
import { WorldReader } from "../engine/world-reader";
import { fightResult, GAMES, hasDrama } from "../games";
import { optionsOf } from "../games/actions";
import { withEnglishRefusals } from "./english";
import { FastHost, type PlayedAction, type Submitted } from "./fast-host";
import { MemoryWorld, type WorldOptions } from "./memory-world";
import { RecentHistory } from "./recent-history";

/** An action, an answer or a repull, with its arguments. */
export interface SimIntent {
  kind: string;
  args: unknown;
}

export interface SimulationOptions extends WorldOptions {
  /** The same seed and the same intents give the same fight. The default is 1. */
  seed?: number;
}

/** Gives numbers from 0 up to 1. */
export function seededRandom(seed: number): () => number {
  const generator = xoroshiro128plus(wholeNumber("seed", seed, 0, 2 ** 31 - 1));
  // Without a jump, the first numbers of neighbouring seeds are alike.
  generator.jump();
  return () => uniformFloat64(generator);
}

/**
 * Plays the same actions as the referee, but rolls at once, applies changes directly and keeps no chat cards. It has no
 * users, so nothing is secret, nothing waits for an Apply and nothing can be overruled or undone.
 */
export class Simulation {
  readonly world: MemoryWorld;
  readonly #host: FastHost;
  readonly #history: RecentHistory;
  #submitted = 0;

  constructor({ seed = 1, ...options }: SimulationOptions = {}) {
    // Nobody reads the odds, and working them out would take most of the time.
    const preferences = { ...options.preferences, showOdds: false, autoApply: true };
    this.world = new MemoryWorld({ ...options, preferences });
    this.#host = new FastHost(this.world, seededRandom(seed));
    this.#history = new RecentHistory(this.#host);
  }

  #openPulls({ record, args }: PlayedAction): Pull[] {
    return pullsIn(record.lines).filter((pull) => isOpenToRepull(record, args, pull, this.#host));
  }

  /** All that is legal now for a character or a whole fight, given by uuid. It includes repulls. */
  options(subject: string, { byGM = true, kind }: { byGM?: boolean; kind?: string } = {}): SimIntent[] {
    const world = new WorldReader(this.world);
    const listsRepulls = hasDrama(world, subject) && (!kind || kind === repull.kind);
    const repulls = [...(listsRepulls ? this.#host.actions : [])].flatMap(([exchange, played]) =>
      this.#openPulls(played).flatMap(({ who, key }) =>
        who === subject ? { kind: repull.kind, args: { exchange, key } } : [],
      ),
    );
    return [...optionsOf(world, subject, byGM, kind), ...repulls];
  }

  /** The questions that hold actions up. `who` is the character who must answer, or null for the GM. */
  questions(): { who: string | null; answers: SimIntent[] }[] {
    return [...this.#host.actions].flatMap(([exchange, { record }]) =>
      record.questions.map(({ who, key, options }) => ({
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
  submit({ kind, args }: SimIntent, { byGM = true, force = false, id = `intent${this.#submitted++}` } = {}): string {
    withEnglishRefusals(this.world, () => this.#play({ kind, args, id, byGM, force: force && byGM }));
    this.#history.keepFrom(this.#correctable());
    return id;
  }

  #play(intent: Submitted): void {
    if (intent.kind === repull.kind) return this.#repull(intent);
    const amendment = this.#host.amendmentOf(intent);
    if (!amendment) return this.#history.add(intent, () => this.#host.play(intent));
    const id = amendedId(amendment);
    this.#history.correct(id, overruled(this.#played(id).record, amendment).inputs);
  }

  #played(id: string): PlayedAction {
    const played = this.#host.actions.get(id);
    if (!played) throw new Refusal("PNP.Refused.NotOffered");
    return played;
  }

  #repull(intent: Submitted): void {
    const id = amendedId(intent);
    const { record, args } = this.#played(id);
    this.#history.correct(id, repulled(record, args, intent, this.#host, () => {}).inputs, intent);
  }

  /** The ids of the actions that a player may yet correct. */
  #correctable(): string[] {
    const world = new WorldReader(this.world);
    const fights = [...this.world.entities.values()].filter((entity) => entity.kind === "fight");
    const open = [...this.#host.actions].filter(
      ([, played]) => played.record.state === "waiting" || this.#openPulls(played).length,
    );
    return [
      ...open.map(([id]) => id),
      ...fights.flatMap((fight) => (fight.game && GAMES[fight.game].mayBeTakenBack?.(fight, world)) ?? []),
    ];
  }
}
