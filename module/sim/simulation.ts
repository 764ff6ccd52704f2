import { answer, repull } from "../engine/amendments";
import { WorldReader } from "../engine/world-reader";
import { fightResult, GAMES, hasDrama } from "../games";
import { optionsOf } from "../games/actions";
import { CorrectingHost } from "./correcting-host";
import { withEnglishRefusals } from "./english";
import { MemoryWorld, type WorldOptions } from "./memory-world";
import { seededRandom } from "./random";

export { seededRandom };

/** An action, an answer or a repull, with its arguments. */
export interface SimIntent {
  kind: string;
  args: unknown;
}

export interface SimulationOptions extends WorldOptions {
  /** The same seed and the same intents give the same fight. The default is 1. */
  seed?: number;
}

/**
 * Plays the same actions as the referee, but rolls at once, applies changes directly and keeps no chat cards. It has no
 * users, so nothing is secret, nothing waits for an Apply and nothing can be overruled or undone.
 */
export class Simulation {
  readonly world: MemoryWorld;
  readonly #host: CorrectingHost;
  #submitted = 0;

  constructor({ seed = 1, ...options }: SimulationOptions = {}) {
    // Nobody reads the odds, and working them out would take most of the time.
    const preferences = { ...options.preferences, showOdds: false, autoApply: true };
    this.world = new MemoryWorld({ ...options, preferences });
    this.#host = new CorrectingHost(this.world, seededRandom(seed));
  }

  /** All that is legal now for a character or a whole fight, given by uuid. It includes repulls. */
  options(subject: string, { byGM = true, kind }: { byGM?: boolean; kind?: string } = {}): SimIntent[] {
    const world = new WorldReader(this.world);
    const listsRepulls = hasDrama(world, subject) && (!kind || kind === repull.kind);
    const repulls = [...(listsRepulls ? this.#host.actions : [])].flatMap(([exchange, played]) =>
      played.pulls
        .filter((pull) => pull.who === subject && this.#host.isOpen(played, pull))
        .map(({ key }) => ({ kind: repull.kind, args: { exchange, key } })),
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
    withEnglishRefusals(this.world, () => this.#host.submit({ kind, args, id, byGM, force: force && byGM }));
    this.#host.forgetSettled();
    return id;
  }
}
