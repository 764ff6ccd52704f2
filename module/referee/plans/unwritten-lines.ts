import { memoize } from "es-toolkit";
import type { Change, Entity, ExchangeState, Fighter, ItemState, World } from "../../engine";
import { netChanges, valueAt, withChanges } from "../../engine";
import { latestChanges, type Resolved } from "../exchange";
import { MessageIndex } from "../message-index";
import { type StoredChange, toStored, valueAfter } from "../stored-changes";

/** G5: some lines that have been played and not yet written, and the world as it will be once they are. */
export class UnwrittenLines implements World {
  readonly rulings: World["rulings"];
  readonly preferences: World["preferences"];
  readonly mutable: World["mutable"];
  readonly lines: Resolved[] = [];
  /** The lines, filed as the cards in chat are. */
  readonly index = new MessageIndex();
  readonly #changes: Change[] = [];
  readonly #entities = new Map<string, Entity | undefined>();
  readonly #roster = memoize((fight: string) => this.saved.fighters(fight).map(({ uuid }) => uuid));
  readonly #fighterUuid = memoize((character: string) => this.saved.fighterOf(character)?.uuid ?? "");

  constructor(private readonly saved: World) {
    ({ rulings: this.rulings, preferences: this.preferences, mutable: this.mutable } = saved);
  }

  add(line: Resolved): void {
    const { exchange } = line;
    this.lines.push(line);
    this.index.put({ message: exchange.intent.id, exchange, progress: "done" });
    for (const change of latestChanges(exchange)) {
      const { uuid, path } = change;
      const entity = this.read(uuid);
      const before = valueAt(entity, path);
      const whole = { uuid, path, before, after: valueAfter(change, before, this.mutable) };
      this.#changes.push(whole);
      this.#entities.set(uuid, entity && withChanges(entity, [whole]));
    }
  }

  /** What the lines come to together: one change for each field, however many of them changed it. */
  changes(): StoredChange[] {
    return netChanges(this.#changes).map((change) => toStored(change, this.mutable));
  }

  get library(): readonly ItemState[] {
    return this.saved.library;
  }

  read(uuid: string): Entity | undefined {
    if (!this.#entities.has(uuid)) this.#entities.set(uuid, this.saved.read(uuid));
    return this.#entities.get(uuid);
  }

  #fighter(uuid: string): Fighter | undefined {
    const entity = this.read(uuid);
    return entity?.kind === "fighter" ? entity : undefined;
  }

  fighters(fight: string): Fighter[] {
    return this.#roster(fight).flatMap((uuid) => this.#fighter(uuid) ?? []);
  }

  fighterOf(character: string): Fighter | undefined {
    return this.#fighter(this.#fighterUuid(character));
  }

  fightsOf(character: string): string[] {
    return this.saved.fightsOf(character);
  }

  characters(): string[] {
    return this.saved.characters();
  }

  stateOf(exchange: string): ExchangeState | undefined {
    return this.index.get(exchange)?.exchange.state ?? this.saved.stateOf(exchange);
  }
}
