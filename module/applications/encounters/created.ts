import { groupBy } from "es-toolkit";
import { Refusal } from "../../engine";
import { type Data, documentClass, lookUp, Queue } from "../../foundry";

interface Documents {
  Actor: Actor;
  Combat: Combat;
  Combatant: Combatant;
  Folder: Folder;
  Token: TokenDocument;
}

/** Creates documents in batches, and remembers them, so that work which fails half way can be taken back. */
export class Created {
  readonly #batches: Documents[keyof Documents][][] = [];

  /** One write. The documents come back in the order of their data. It refuses if a module has left any out. */
  async add<N extends keyof Documents>(name: N, list: Data[], parent?: Scene | Combat): Promise<Documents[N][]> {
    if (!list.length) return [];
    const data = list.map((each) => ({ ...each, _id: foundry.utils.randomID() }));
    const made = await documentClass<Documents[N]>(name).createDocuments(data, { parent, keepId: true });
    this.#batches.push(made);
    if (made.length < data.length) throw new Refusal("PNP.Encounter.NotCreated");
    const byId = groupBy(made, ({ id }) => id ?? "");
    return data.flatMap(({ _id }) => byId[_id] ?? []);
  }

  async one<N extends keyof Documents>(name: N, data: Data): Promise<Documents[N]> {
    const [made] = await this.add(name, [data]);
    if (!made) throw new Refusal("PNP.Encounter.NotCreated");
    return made;
  }

  async deleteAll(): Promise<void> {
    for (const batch of this.#batches.toReversed()) {
      const [first] = batch;
      if (!first || (first.parent && !lookUp(first.parent.uuid ?? ""))) continue;
      const ids = batch.flatMap(({ id }) => id ?? []);
      await documentClass(first.documentName).deleteDocuments(ids, { parent: first.parent }).catch(console.warn);
    }
  }
}

const queue = new Queue();

/** Runs after any earlier such work, whose names and places it must see. If it fails, what it created is deleted. */
export function allOrNothing<T>(work: (created: Created) => Promise<T>): Promise<T> {
  return queue.add(async () => {
    const created = new Created();
    try {
      return await work(created);
    } catch (error) {
      await created.deleteAll();
      throw error;
    }
  });
}
