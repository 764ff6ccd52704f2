// The work behind the Forecast window. It knows nothing of Foundry, and tells the window when there is news.
import { isEqual, sum } from "es-toolkit";
import { type Character, Refusal, type Text } from "../../engine";
import type { Job } from "../../sim/batch";
import { MAX_CAST } from "../../sim/encounter";
import type { StoryLine } from "../../sim/fight-log";
import { playFights, type Sharing, tellFight } from "../../sim/play-fights";
import type { Snapshot } from "../../sim/snapshot";
import type { Ending, Tally } from "../../sim/tally";
import { balance, type Level, LEVELS } from "./balance";
import { type Example, exampleOf } from "./verdict";
import { afterRenames, countOf, type FoeKind, foeKinds, type Steps, withCarelessHeroes, withSteps } from "./what-if";

/** Balance proposes no more foes than this, unless there are more already. */
const MOST_PROPOSED = 60;

export interface Reading {
  snapshot: Snapshot;
  /** Where the forecast differs from the table. */
  notes: Text[];
}

export interface SessionHost extends Pick<Sharing, "pool" | "workers" | "fights"> {
  /** It may throw a Refusal, which is shown in place of the figures. */
  read(): Promise<Reading>;
  freshFoes?: ((kinds: FoeKind[]) => Promise<Map<string, Character>>) | undefined;
  onChange(): void;
}

/** The two ways in which the heroes are played. */
export const PLAYS = ["skilled", "careless"] as const;
export type Play = (typeof PLAYS)[number];

/** The fights of one cast. A tally comes with the first of them. */
export type Figures = Record<Play, { job: Job; tally?: Tally }>;

/** The seed and `first` are the defaults of `forecast`, so that a macro gets the figures that the window shows. */
const jobOf = (start: Snapshot, play: Play, seed = 1): Job => ({
  start: play === "careless" ? withCarelessHeroes(start) : start,
  seed,
  first: "either",
});

export class ForecastSession {
  reading: Reading | undefined;
  kinds: FoeKind[] = [];
  problem: Text | undefined;
  steps: Steps = new Map();
  /** The heroes whom the verdict, the charts, the examples and Balance are for. */
  play: Play = "skilled";
  /** The level that Balance is looking for, and how many foes it is trying. */
  seeking: { level: Level; foes: number } | undefined;
  /** The level that the steps were proposed for. */
  proposed: Level | undefined;
  /** They stay until the next cast has figures of its own, and are out of date meanwhile. */
  figures: Figures | undefined;
  isOutOfDate = true;
  example: { which: Example; ending: Ending; story?: StoryLine[] } | undefined;
  #running: AbortController | undefined;
  #reads = 0;
  /** The GM has asked for something that has not been started yet. */
  #isOwed = false;
  /** Newcomers are looked up only once the GM has asked for any. */
  #wantsFresh = false;
  #fresh: Map<string, Character> | undefined;

  constructor(private readonly host: SessionHost) {}

  get isRunning(): boolean {
    return this.#running !== undefined;
  }

  /** How many fights each kind of heroes is to play. */
  get wanted(): number {
    return this.host.fights;
  }

  /** The share of the fights that have been played. */
  get progress(): number {
    const played = PLAYS.map((play) => (this.isOutOfDate ? 0 : (this.figures?.[play].tally?.fights ?? 0)));
    return sum(played) / (PLAYS.length * this.host.fights);
  }

  /** How many more foes the cast has room for. */
  get room(): number {
    const added = this.kinds.map((kind) => countOf(kind, this.steps) - kind.standing.length);
    return MAX_CAST - (this.reading?.snapshot.cast.length ?? 0) - sum(added);
  }

  get foeCount(): number {
    return sum(this.kinds.map((kind) => countOf(kind, this.steps)));
  }

  /** Reads the subject again, and starts afresh if it has changed. It resolves when that work ends. */
  async refresh(): Promise<void> {
    const read = ++this.#reads;
    try {
      const reading = await this.host.read();
      const kinds = foeKinds(reading.snapshot);
      const fresh = this.#wantsFresh ? await this.host.freshFoes?.(kinds) : undefined;
      if (read !== this.#reads) return;
      const isSame = isEqual([reading.snapshot, fresh], [this.reading?.snapshot, this.#fresh]);
      if (!isSame) this.proposed = undefined;
      this.steps = afterRenames(this.steps, this.kinds, kinds);
      [this.reading, this.kinds, this.#fresh, this.problem] = [reading, kinds, fresh, undefined];
      this.#keepStepsPossible();
      if (isSame && !this.#isOwed) return this.host.onChange();
      await this.#start(reading.snapshot);
    } catch (error) {
      if (read === this.#reads) this.#fail(error);
    }
  }

  stop(): void {
    this.#isOwed = false;
    this.seeking = undefined;
    this.#abort();
    this.host.onChange();
  }

  /** Stops, and starts nothing for a reading that is still under way. */
  close(): void {
    this.#reads++;
    this.stop();
  }

  runAgain(): Promise<void> {
    this.#isOwed = true;
    return this.refresh();
  }

  /** A search for the other heroes starts again. Its counts, once it has proposed them, stay as a What if. */
  choose(play: Play): Promise<void> {
    [this.play, this.example, this.proposed] = [play, undefined, undefined];
    this.host.onChange();
    return this.seeking ? this.seek(this.seeking.level) : Promise.resolve();
  }

  step(name: string, by: 1 | -1): Promise<void> {
    const kind = this.kinds.find((each) => each.name === name);
    const isPossible = kind && (by > 0 ? this.room > 0 : countOf(kind, this.steps) > 0 && this.foeCount > 1);
    return isPossible
      ? this.setSteps(new Map(this.steps).set(name, (this.steps.get(name) ?? 0) + by))
      : Promise.resolve();
  }

  setSteps(steps: Steps): Promise<void> {
    this.steps = new Map([...steps].filter(([, by]) => by));
    return this.#ask(undefined);
  }

  seek(level: Level): Promise<void> {
    return this.#ask({ level, foes: 0 });
  }

  /** Shows an example of the fights that have been played so far, or hides it again. */
  async tell(which: Example): Promise<void> {
    const { job, tally } = (!this.isOutOfDate && this.figures?.[this.play]) || {};
    const ending = tally && exampleOf(tally.counts.endings.values(), which);
    const example: typeof this.example = ending && this.example?.which !== which ? { which, ending } : undefined;
    this.example = example;
    if (job && example) example.story = await tellFight(job, example.ending.index, this.host.pool);
    this.host.onChange();
  }

  #ask(seeking: typeof this.seeking): Promise<void> {
    this.#abort();
    [this.seeking, this.proposed] = [seeking, undefined];
    this.#wantsFresh = this.isOutOfDate = true;
    return this.runAgain();
  }

  /** The fight can move on under a What if: a kind can leave it, or fall until there are fewer than were taken away. */
  #keepStepsPossible(): void {
    const possible = this.kinds.map((kind) => [kind.name, countOf(kind, this.steps) - kind.standing.length] as const);
    this.steps = new Map(possible.filter(([, by]) => by));
    if (!this.foeCount || this.room < 0) this.steps = new Map();
  }

  #abort(): void {
    this.#running?.abort();
    this.#running = undefined;
  }

  #fail(error: unknown): void {
    this.#abort();
    this.reading = this.figures = this.example = this.seeking = undefined;
    this.problem = error instanceof Refusal ? error.text : { key: "PNP.Forecast.Failed" };
    this.host.onChange();
    if (!(error instanceof Refusal)) console.error(error);
  }

  async #start(snapshot: Snapshot): Promise<void> {
    this.#abort();
    const { signal } = (this.#running = new AbortController());
    [this.isOutOfDate, this.#isOwed, this.example] = [true, false, undefined];
    this.host.onChange();
    try {
      if (this.seeking) await this.#balance(snapshot, this.seeking, signal);
      await this.#forecast(withSteps(snapshot, this.steps, this.#fresh), signal);
    } catch (error) {
      if (!signal.aborted) this.#fail(error);
    }
    if (signal.aborted) return;
    this.#running = undefined;
    this.host.onChange();
  }

  #play(job: Job, sharing: Omit<Sharing, "pool" | "workers">): Promise<Tally> {
    return playFights(job, { pool: this.host.pool, workers: this.host.workers, ...sharing });
  }

  async #balance(snapshot: Snapshot, seeking: NonNullable<typeof this.seeking>, signal: AbortSignal): Promise<void> {
    const { kinds } = this;
    const now = kinds.map(({ standing, isLeader }) => ({ count: standing.length, isLeader }));
    const stepsTo = (counts: number[]): Steps => {
      const steps = kinds.map(({ name, standing }, at) => [name, (counts[at] ?? 0) - standing.length] as const);
      return new Map(steps.filter(([, by]) => by));
    };
    const present = sum(now.map(({ count }) => count));
    const most = Math.min(Math.max(MOST_PROPOSED, present), MAX_CAST - snapshot.cast.length + present);
    const counts = await balance(now, LEVELS[seeking.level], most, async (tried, fights, seed) => {
      seeking.foes = sum(tried);
      this.host.onChange();
      const job = jobOf(withSteps(snapshot, stepsTo(tried), this.#fresh), this.play, seed);
      return (await this.#play(job, { fights: Math.min(fights, this.host.fights), signal })).forecast().heroesWin;
    });
    signal.throwIfAborted();
    [this.steps, this.proposed, this.seeking] = [stepsTo(counts), seeking.level, undefined];
  }

  async #forecast(start: Snapshot, signal: AbortSignal): Promise<void> {
    const figures: Figures = { skilled: { job: jobOf(start, "skilled") }, careless: { job: jobOf(start, "careless") } };
    const [first, second] = this.play === "skilled" ? PLAYS : (["careless", "skilled"] as const);
    let begin = () => {};
    const hasBegun = new Promise<void>((resolve) => (begin = resolve));
    const playAs = (play: Play) => {
      const onProgress = (tally: Tally) => {
        figures[play].tally = tally;
        [this.figures, this.isOutOfDate] = [figures, false];
        begin();
        this.host.onChange();
      };
      return this.#play(figures[play].job, { fights: this.host.fights, signal, onProgress });
    };
    // The second waits for the first figures, which would otherwise take twice as long.
    await Promise.all([playAs(first), hasBegun.then(() => playAs(second))]);
  }
}
