import { messageOf, text, type Plain } from "../../shared/objects";
import { fault } from "../faults";
import { configOf } from "../state";
import type { ClientDocument } from "./document";

/** Like a Map, except that it iterates over its values. */
export class Collection<T> {
  protected readonly byKey = new Map<string, T>();

  get size(): number {
    return this.byKey.size;
  }

  get contents(): T[] {
    return [...this.byKey.values()];
  }

  get(key: string | null | undefined, { strict = false } = {}): T | undefined {
    if (strict && !this.has(key ?? "")) throw new Error(`The key ${key} does not exist in this collection.`);
    return this.byKey.get(key ?? "");
  }

  getName(name: string): T | undefined {
    return this.find((value) => (value as Plain).name === name);
  }

  has(key: string): boolean {
    return this.byKey.has(key);
  }

  set(key: string, value: T): void {
    this.byKey.set(key, value);
  }

  keys(): Iterable<string> {
    return this.byKey.keys();
  }

  values(): Iterable<T> {
    return this.byKey.values();
  }

  [Symbol.iterator](): Iterator<T> {
    return this.byKey.values();
  }

  find(test: (value: T) => unknown): T | undefined {
    return this.contents.find(test);
  }

  filter(test: (value: T) => unknown): T[] {
    return this.contents.filter(test);
  }

  some(test: (value: T) => unknown): boolean {
    return this.contents.some(test);
  }

  map<U>(change: (value: T, index: number) => U): U[] {
    return this.contents.map(change);
  }

  reduce<U>(step: (sum: U, value: T) => U, initial: U): U {
    return this.contents.reduce(step, initial);
  }

  forEach(visit: (value: T) => unknown): void {
    for (const value of this.contents) visit(value);
  }
}

export class DocumentCollection<T extends ClientDocument> extends Collection<T> {
  private invalid = new Map<string, Plain>();

  constructor(
    readonly documentName: string,
    private readonly owner: ClientDocument | null = null,
  ) {
    super();
  }

  get documentClass(): typeof ClientDocument {
    return configOf(this.documentName).documentClass;
  }

  get invalidDocumentIds(): Set<string> {
    return new Set(this.invalid.keys());
  }

  /** Brings the documents into line with their sources, keeping their identity. Returns those that changed. */
  sync(sources: Plain[], { stored = true } = {}): T[] {
    const [before, wasInvalid] = [new Map(this.byKey), this.invalid];
    const changed: T[] = [];
    this.byKey.clear();
    this.invalid = new Map();
    for (const source of sources) {
      const id = text(source._id);
      try {
        let document = before.get(id);
        if (document?._loaded !== source) {
          document?._load(source, stored);
          const context = { parent: this.owner, pack: this.owner?.pack, stored, unprepared: true };
          changed.push((document ??= new this.documentClass(source, context) as T));
        }
        this.byKey.set(id, document);
      } catch (error) {
        if (!stored) throw error;
        this.invalid.set(id, source);
        if (!wasInvalid.has(id)) fault(`Stored ${this.documentName} ${id} is invalid: ${messageOf(error)}`);
      }
    }
    return changed;
  }

  toObject(): Plain[] {
    return this.map((document) => document.toObject());
  }
}
