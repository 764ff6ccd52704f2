import { existsSync, mkdirSync, readFileSync, renameSync, writeFileSync } from "node:fs";
import { dirname } from "node:path";
import { isPlain, messageOf, plain } from "../shared/objects";
import { SEATS, WORLD_TYPES, type WorldData } from "../shared/protocol";

export interface Saved {
  /** Whether the sample fights have been set up, or declined. */
  sampled: boolean;
  documents: WorldData;
}

export function freshWorld(): Saved {
  const scene = { _id: "practiceScene001", name: "Practice scene", active: true, tokens: [], regions: [] };
  const empty = Object.fromEntries(WORLD_TYPES.map((type) => [type, []]));
  return { sampled: false, documents: { ...empty, User: Object.values(SEATS), Scene: [scene] } };
}

const SAVE_DELAY_MS = 100;

/** One world's file. With no path, nothing is read or written. */
export class Storage {
  #unsaved: Saved | undefined;
  #timer: NodeJS.Timeout | undefined;

  constructor(private readonly path: string | undefined) {}

  load(): Saved {
    if (!this.path || !existsSync(this.path)) return freshWorld();
    try {
      const saved = plain(JSON.parse(readFileSync(this.path, "utf8")));
      const { documents } = saved;
      if (!isPlain(documents) || !WORLD_TYPES.every((type) => Array.isArray(documents[type]))) {
        throw new Error("it is not a saved world");
      }
      return { sampled: saved.sampled === true, documents: documents as WorldData };
    } catch (error) {
      const aside = `${this.path}.${Date.now()}.damaged`;
      renameSync(this.path, aside);
      console.warn(`Cannot read ${this.path} (${messageOf(error)}). It is kept as ${aside}, and a new world begins.`);
      return freshWorld();
    }
  }

  save(world: Saved): void {
    if (!this.path) return;
    this.#unsaved = world;
    this.#timer ??= setTimeout(() => this.flush(), SAVE_DELAY_MS);
  }

  flush(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
    if (!this.path || !this.#unsaved) return;
    try {
      mkdirSync(dirname(this.path), { recursive: true });
      writeFileSync(`${this.path}.new`, JSON.stringify(this.#unsaved));
      renameSync(`${this.path}.new`, this.path);
      this.#unsaved = undefined;
    } catch (error) {
      console.warn(`Cannot save ${this.path}: ${messageOf(error)}`);
    }
  }
}
