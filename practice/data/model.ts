import { deepClone, deepFreeze, difference, expandObject, isPlain, patched, type Plain } from "../shared/objects";
import { SchemaField, type Schema } from "./fields";

const schemas = new WeakMap<object, SchemaField>();

export class DataModel {
  declare _source: Plain;
  declare readonly parent: unknown;

  /** `cleaned` is for a document, which has cleaned and validated its own source already. */
  constructor(data: Plain = {}, { parent = null, cleaned = false }: { parent?: unknown; cleaned?: boolean } = {}) {
    const source = cleaned ? data : deepFreeze(this.model.accept(expandObject(data)));
    Object.defineProperties(this, {
      _source: { value: source, writable: true },
      parent: { value: parent },
    });
    this.reset();
  }

  static defineSchema(): Schema {
    throw new Error(`${this.name} must define its schema.`);
  }

  static get schema(): SchemaField {
    const schema = schemas.get(this) ?? new SchemaField(this.defineSchema());
    schemas.set(this, schema);
    return schema;
  }

  static migrateData(source: Plain): Plain {
    return source;
  }

  static validateJoint(_source: Plain): void {}

  static cleanData(source: Plain = {}): Plain {
    return this.schema.clean(source) as Plain;
  }

  static migrated(source: Plain): Plain {
    const result: unknown = this.migrateData(deepClone(source));
    if (!isPlain(result)) throw new Error(`${this.name}.migrateData must return the data.`);
    return result;
  }

  /** Migrates, cleans and validates a whole source. */
  static accept(data: Plain, path = this.name): Plain {
    const source = this.cleanData(this.migrated(data));
    this.schema.check(source, path);
    this.validateJoint(source);
    return source;
  }

  private get model(): typeof DataModel {
    return this.constructor as typeof DataModel;
  }

  get schema(): SchemaField {
    return this.model.schema;
  }

  reset(): void {
    for (const name of Object.keys(this.schema.fields)) (this as Plain)[name] = deepClone(this._source[name]);
  }

  updateSource(changes: Plain): Plain {
    const before = this._source;
    this._source = deepFreeze(this.model.accept(patched(before, expandObject(changes))));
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

type Verdict = Promise<boolean | void>;

export class TypeDataModel extends DataModel {
  static override get schema(): SchemaField {
    return Object.assign(super.schema, { name: "system" });
  }

  prepareBaseData(): void {}
  prepareDerivedData(): void {}
  async _preCreate(_data: Plain, _options: Plain, _user: unknown): Verdict {}
  async _preUpdate(_changes: Plain, _options: Plain, _user: unknown): Verdict {}
  async _preDelete(_options: Plain, _user: unknown): Verdict {}
  _onCreate(_data: Plain, _options: Plain, _userId: string): void {}
  _onUpdate(_changes: Plain, _options: Plain, _userId: string): void {}
  _onDelete(_options: Plain, _userId: string): void {}
}
