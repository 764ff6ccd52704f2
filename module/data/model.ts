import { type Field, type Fields, group, isRecord, Refusal, type Stored } from "../engine";
import { localize, notify } from "../foundry/localize";
import { asHtml } from "../games/common/text-to-html";
import { versioned } from "./format";
import type { Plain } from "./migrations/steps";
import { requireCurrent } from "./migrations/world-format";
import { toSchema } from "./schema";

const Base = foundry.abstract.TypeDataModel<foundry.data.fields.DataSchema, foundry.abstract.Document.Any>;
type Base = InstanceType<typeof Base>;

/** What every model of ours offers. Code reads `stored`, so that a derived value can never be saved by mistake. */
export declare class Model<S extends Fields = Fields> extends Base {
  /** Brings data of an earlier format up to date, before Foundry drops the keys that it no longer knows. */
  static upgrade: ((system: Plain) => void) | undefined;
  get stored(): Stored<S>;
  get shape(): Field<unknown>;
}

/** Foundry changes a source in place, its lists included, so what we hand out is a copy, made once for each change. */
const snapshots = new WeakMap<object, unknown>();

function mayWrite(source: unknown): boolean {
  try {
    requireCurrent(isRecord(source) ? Number(source.format) : undefined);
    return true;
  } catch (error) {
    if (!(error instanceof Refusal)) throw error;
    notify("warn", localize(error.text));
    return false;
  }
}

/** The TypeDataModel for a set of fields. It also stores the format that its data is in. */
export function model<S extends Fields>(fields: S): typeof Model<S> {
  const stored = { ...versioned, ...fields };
  const shape = group(stored);
  const richKeys = Object.keys(fields).filter((key) => fields[key]?.isRichText);
  return class extends Base {
    static upgrade: typeof Model.upgrade;

    static override defineSchema() {
      return toSchema(stored);
    }

    /** Foundry passes each update through this too, so plain text from a macro is HTML before the server sees it. */
    static override migrateData(source: Plain) {
      this.upgrade?.(source);
      for (const key of richKeys) if (typeof source[key] === "string") source[key] = asHtml(source[key]);
      return super.migrateData(source);
    }

    get stored() {
      if (!snapshots.has(this)) snapshots.set(this, foundry.utils.deepClone(this._source));
      // Foundry has cleaned the source against the schema that was made from these same fields.
      return snapshots.get(this) as Stored<S>;
    }

    get shape() {
      return shape;
    }

    override prepareBaseData(): void {
      snapshots.delete(this);
    }

    protected override async _preCreate(...args: Parameters<Base["_preCreate"]>): Promise<boolean | void> {
      return mayWrite(this._source) && super._preCreate(...args);
    }

    protected override async _preUpdate(...args: Parameters<Base["_preUpdate"]>): Promise<boolean | void> {
      const [changes, options] = args;
      const isChecked = "system" in changes && !("migrating" in options);
      return (!isChecked || mayWrite(this._source)) && super._preUpdate(...args);
    }
  };
}

/** Whether a document's `system` is one of ours, and not a module's. */
export function isModel(system: unknown): system is Model {
  return system instanceof foundry.abstract.TypeDataModel && "shape" in system && "stored" in system;
}

/** A document's stored data, if its `system` is of this model. */
export function storedAs<S extends Fields>(
  type: typeof Model<S>,
  { system }: { system?: unknown },
): Stored<S> | undefined {
  return system instanceof type ? system.stored : undefined;
}
