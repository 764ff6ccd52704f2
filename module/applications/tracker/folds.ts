import type { Choices, Entry } from "./layout";

/** What one user has opened or folded by hand in one encounter. It goes by combatant id, so a rename changes nothing. */
export class Folds implements Choices {
  readonly #rows = new Map<string, boolean>();
  /** It is kept for each member, so that it does not depend on any one of them (K28). */
  readonly #groups = new Map<string, boolean>();
  #stillUp = new Set<string>();

  row(id: string): boolean | undefined {
    return this.#rows.get(id);
  }

  group(members: string[]): boolean | undefined {
    const chosen = members.flatMap((id) => this.#groups.get(id) ?? []);
    return chosen.length ? chosen.includes(true) : undefined;
  }

  setRow(id: string, open: boolean): void {
    this.#rows.set(id, open);
  }

  setGroup(members: string[], open: boolean): void {
    for (const id of members) this.#groups.set(id, open);
  }

  /** Forgets the choice for each row that has become done or out since the last call, so that it folds. */
  follow(entries: Pick<Entry, "id" | "state">[]): void {
    for (const { id, state } of entries) if (state !== "up" && this.#stillUp.has(id)) this.#rows.delete(id);
    this.#stillUp = new Set(entries.flatMap(({ id, state }) => (state === "up" ? id : [])));
  }
}

const all = new WeakMap<object, Folds>();

/** The sidebar's tab and its pop-out share these. */
export function foldsOf(combat: object): Folds {
  const folds = all.get(combat) ?? new Folds();
  all.set(combat, folds);
  return folds;
}
