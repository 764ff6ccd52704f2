import { SchemaField, ValidationError, type Schema } from "../../data/fields";
import { TypeDataModel } from "../../data/model";
import { deepClone, deepFreeze, difference, expandObject, patched, plain, randomID } from "../../shared/objects";
import { assignInPlace, rows, text, type Plain } from "../../shared/objects";
import { EMBEDDED } from "../../shared/protocol";
import { byId } from "../../shared/store";
import { guarded } from "../faults";
import { configOf, game, mirror } from "../state";
import { DocumentCollection } from "./collection";
import type { ClientDocument } from "./document";

export interface Context {
  parent?: ClientDocument | null;
  pack?: string | null;
  /** Whether the data comes from storage, where an invalid child is left out rather than refused. */
  stored?: boolean;
  /** Whether whoever holds the document will prepare it. */
  unprepared?: boolean;
}

const CORE_TYPES: Record<string, string[]> = {
  Actor: [],
  Item: [],
  JournalEntryPage: ["text", "image"],
};
const schemas = new WeakMap<object, SchemaField>();

const liveSources = new WeakMap<DocumentData, { from: unknown; source: Plain }>();

/** A model's source is changed in place by each update, so whoever holds a part of it sees that part change. */
function liveSource(document: DocumentData): Plain {
  const from = document._own.system;
  const known = liveSources.get(document);
  const source = known && known.from === from ? known.source : assignInPlace(known?.source ?? {}, plain(from));
  liveSources.set(document, { from, source });
  return source;
}

export function subtypesOf(documentName: string): string[] {
  return [...(CORE_TYPES[documentName] ?? ["base"]), ...Object.keys(game.system.documentTypes?.[documentName] ?? {})];
}

/** The half of a document that turns a source into live, prepared data. */
export class DocumentData {
  static documentName = "";
  /** Fields that store an id and read as the document, with its type. */
  static links: Record<string, string> = {};

  // Fields are only declared, here and in subclasses: an initialiser would run after the first preparation.
  declare readonly parent: ClientDocument | null;
  declare readonly pack: string | null;
  declare readonly collections: Record<string, DocumentCollection<ClientDocument>>;
  declare system: TypeDataModel | Plain | undefined;
  /** The source as it arrived, and the same cleaned and without embedded documents. */
  declare _loaded: Plain;
  declare _own: Plain;

  constructor(data: Plain = {}, { parent = null, pack = null, stored = false, unprepared = false }: Context = {}) {
    const self = this as unknown as ClientDocument;
    const embedded = Object.entries(EMBEDDED[this.documentName] ?? {});
    const collections = Object.fromEntries(embedded.map(([type, name]) => [name, new DocumentCollection(type, self)]));
    const hidden = { parent, pack, collections, ...collections, apps: {}, _loaded: null, _own: null };
    for (const [name, value] of Object.entries(hidden)) Object.defineProperty(this, name, { value, writable: true });
    this._load(stored ? data : expandObject(data), stored);
    if (!unprepared) this.reset();
  }

  static defineSchema(): Schema {
    return {};
  }

  static get schema(): SchemaField {
    const schema = schemas.get(this) ?? new SchemaField(this.defineSchema());
    schemas.set(this, schema);
    return schema;
  }

  static get TYPES(): string[] {
    return subtypesOf(this.documentName);
  }

  static migrateData(source: Plain): Plain {
    return source;
  }

  static modelFor(type: unknown): typeof TypeDataModel | undefined {
    return "system" in this.schema.fields ? configOf(this.documentName).dataModels[text(type)] : undefined;
  }

  /** Migrates, cleans and validates a whole source, apart from its embedded documents. */
  static accept(data: Plain): Plain {
    const source = this.schema.clean(this.migrateData(deepClone(data))) as Plain;
    this.schema.check(source, this.documentName);
    if (!("system" in source)) return source;
    if (!this.TYPES.includes(text(source.type))) {
      throw new ValidationError(`"${text(source.type)}" is not a declared type of ${this.documentName}.`);
    }
    const model = this.modelFor(source.type);
    return model ? { ...source, system: model.accept(plain(source.system), `${this.documentName}.system`) } : source;
  }

  get _class(): typeof ClientDocument {
    return this.constructor as typeof ClientDocument;
  }

  get documentName(): string {
    return this._class.documentName;
  }

  get schema(): SchemaField {
    return this._class.schema;
  }

  get _source(): Plain {
    const lists = Object.entries(this.collections).map(([name, all]) => [name, all.map((child) => child._source)]);
    return lists.length ? deepFreeze({ ...this._own, ...(Object.fromEntries(lists) as Plain) }) : this._own;
  }

  get _model(): TypeDataModel | undefined {
    return this.system instanceof TypeDataModel ? this.system : undefined;
  }

  _load(source: Plain, stored: boolean): void {
    this._own = deepFreeze(this._class.accept(source));
    for (const [name, children] of Object.entries(this.collections)) {
      const given = Array.isArray(source[name]) ? (source[name] as unknown[]) : [];
      const sources = rows(given.map((child) => (child instanceof DocumentData ? child.toObject() : child)));
      const identified = sources.map((child) => (child._id ? child : { ...child, _id: randomID() }));
      children.sync(identified, { stored });
    }
    this._loaded = source;
  }

  /** Drops all derived values. `system` and every other nested value is a new object afterwards. */
  _initialize(): void {
    const { links } = this._class;
    const model = this._class.modelFor(this._own.type);
    for (const [name, value] of Object.entries(this._own)) {
      const type = links[name];
      const descriptor = type
        ? { get: () => mirror.collections.get(type)?.get(text(value)) ?? null }
        : {
            value:
              name === "system" && model
                ? new model(liveSource(this), { parent: this, cleaned: true })
                : deepClone(value),
            writable: true,
          };
      Object.defineProperty(this, name, { ...descriptor, configurable: true, enumerable: true });
    }
    for (const children of Object.values(this.collections)) for (const child of children) child._initialize();
  }

  reset(): void {
    this._initialize();
    guarded(() => this.prepareData());
  }

  prepareData(): void {
    this._model?.prepareBaseData();
    this.prepareBaseData();
    this.prepareEmbeddedDocuments();
    this._model?.prepareDerivedData();
    this.prepareDerivedData();
  }

  prepareBaseData(): void {}
  prepareDerivedData(): void {}

  prepareEmbeddedDocuments(): void {
    for (const children of Object.values(this.collections)) for (const child of children) child.prepareData();
  }

  /** Changes this window's copy only. */
  updateSource(changes: Plain): Plain {
    const before = this._source;
    const expanded = expandObject(changes);
    const next = patched(before, expanded);
    for (const name of Object.keys(this.collections).filter((key) => key in expanded)) {
      const old = rows(before[name]).map((child) => patched(child, byId(expanded[name], child._id) ?? {}));
      next[name] = [...old, ...rows(expanded[name]).filter((child) => !byId(old, child._id))];
    }
    this._load(next, false);
    this.reset();
    return difference(before, this._source);
  }

  toObject(): Plain {
    return deepClone(this._source);
  }

  toJSON(): Plain {
    return this.toObject();
  }
}
