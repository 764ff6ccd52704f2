import { deepClone, isPlain, plain, text, type Plain } from "../shared/objects";

type Choices = unknown[] | Plain;

export interface FieldOptions {
  required?: boolean;
  nullable?: boolean;
  initial?: unknown;
  label?: string;
  hint?: string;
  validate?: (value: unknown) => boolean | undefined;
  validationError?: string;
  choices?: Choices | (() => Choices);
  min?: number;
  max?: number;
  step?: number;
  integer?: boolean;
  positive?: boolean;
  blank?: boolean;
  trim?: boolean;
}

export class ValidationError extends Error {
  override name = "DataModelValidationError";
}

/** Cleaning casts, clamps and fills in, and never fails. Validation then throws on what is left. */
export abstract class DataField {
  declare required: boolean;
  declare nullable: boolean;
  declare initial: unknown;
  declare choices: FieldOptions["choices"];
  declare min?: number;
  declare max?: number;
  label = "";
  hint = "";
  name = "";
  parent: DataField | undefined;
  readonly options: FieldOptions;

  constructor(options: FieldOptions = {}, defaults: FieldOptions = {}) {
    this.options = options;
    const given = Object.entries(options).filter(([key, value]) => key !== "validate" && value !== undefined);
    Object.assign(this, { required: false, nullable: false }, defaults, Object.fromEntries(given));
  }

  get fieldPath(): string {
    return [this.parent?.fieldPath, this.name].filter(Boolean).join(".");
  }

  protected adopt(field: DataField, name: string): void {
    if (!(field instanceof DataField)) throw new Error(`"${name}" is not a DataField.`);
    if (field.parent) throw new Error(`The field "${name}" already belongs to another schema.`);
    field.parent = this;
    field.name = name;
  }

  getInitialValue(source: Plain = {}): unknown {
    if (typeof this.initial === "function") return (this.initial as (source: Plain) => unknown)(source);
    if (this.initial !== undefined) return deepClone(this.initial);
    if (!this.required) return undefined;
    return this.nullable ? null : this.empty();
  }

  clean(value: unknown, source: Plain = {}): unknown {
    if (value === null && this.nullable) return null;
    if (value !== undefined && value !== null) return this.cast(value);
    const initial = this.getInitialValue(source);
    return initial === undefined || initial === null ? initial : this.cast(initial);
  }

  check(value: unknown, path: string): void {
    const problem = this.anyProblem(value, path);
    if (problem) throw new ValidationError(`${path}: ${problem}`);
  }

  private anyProblem(value: unknown, path: string): string | undefined {
    if (value === undefined) return this.required ? "may not be undefined" : undefined;
    if (value === null) return this.nullable ? undefined : "may not be null";
    const problem = this.problem(value, path);
    if (problem || value === "") return problem;
    const choices = typeof this.choices === "function" ? this.choices() : this.choices;
    if (choices && !(Array.isArray(choices) ? choices.includes(value) : Object.hasOwn(choices, text(value)))) {
      return `${text(value)} is not a valid choice`;
    }
    return this.options.validate?.(value) === false ? (this.options.validationError ?? "is not valid") : undefined;
  }

  protected empty(): unknown {
    return undefined;
  }

  protected abstract cast(value: unknown): unknown;
  protected abstract problem(value: unknown, path: string): string | undefined;
}

export class NumberField extends DataField {
  declare integer: boolean;
  declare positive: boolean;
  declare step?: number;

  constructor(options: FieldOptions = {}) {
    super(options, { nullable: !options.choices, integer: false, positive: false });
  }

  protected cast(value: unknown): unknown {
    if (value === "" && this.nullable) return null;
    let number = Number(value);
    if (this.integer) number = Math.round(number);
    if (this.step) number = Number((Math.round(number / this.step) * this.step).toFixed(8));
    return Math.min(Math.max(number, this.min ?? -Infinity), this.max ?? Infinity);
  }

  protected problem(value: unknown): string | undefined {
    if (typeof value !== "number" || !Number.isFinite(value)) return "must be a finite number";
    return this.positive && value <= 0 ? "must be a positive number" : undefined;
  }
}

export class StringField extends DataField {
  declare blank: boolean;
  declare trim: boolean;

  constructor(options: FieldOptions = {}) {
    super(options, { blank: !options.choices, trim: true });
  }

  override clean(value: unknown, source?: Plain): unknown {
    // A blank where none is allowed is left for validation to refuse.
    return typeof value === "string" ? this.cast(value) : super.clean(value, source);
  }

  protected override empty(): unknown {
    return this.blank ? "" : undefined;
  }

  protected cast(value: unknown): unknown {
    return this.trim ? text(value).trim() : text(value);
  }

  protected problem(value: unknown): string | undefined {
    return value === "" && !this.blank ? "may not be a blank string" : undefined;
  }
}

/** The table never cleans its HTML, so a test shows whether the system is safe without that. */
export class HTMLField extends StringField {}

export class BooleanField extends DataField {
  constructor(options: FieldOptions = {}) {
    super(options, { required: true, initial: false });
  }

  protected cast(value: unknown): unknown {
    if (typeof value === "string") return value === "true";
    return typeof value === "object" ? false : Boolean(value);
  }

  protected problem(): undefined {}
}

export class ObjectField extends DataField {
  constructor(options: FieldOptions = {}) {
    super(options, { required: true });
  }

  protected override empty(): unknown {
    return {};
  }

  /** Only what JSON can carry is kept, since that is all that would reach the server. */
  protected cast(value: unknown): unknown {
    return typeof value === "object" && !Array.isArray(value) ? JSON.parse(JSON.stringify(value)) : {};
  }

  protected problem(): undefined {}
}

export class ArrayField extends DataField {
  readonly element: DataField;

  constructor(element: DataField, options: FieldOptions = {}) {
    super(options, { required: true });
    this.adopt(element, "element");
    this.element = element;
  }

  override getInitialValue(source?: Plain): unknown {
    return this.initial === undefined && this.required ? [] : super.getInitialValue(source);
  }

  protected cast(value: unknown): unknown {
    let list: unknown[] = Array.isArray(value) || value instanceof Set ? [...(value as Iterable<unknown>)] : [value];
    if (isPlain(value)) {
      // A form submits rows as { 0: …, 1: … }.
      list = [];
      for (const [key, row] of Object.entries(value)) if (/^\d{1,4}$/.test(key)) list[Number(key)] = row;
    }
    return Array.from(list, (entry) => this.element.clean(entry));
  }

  protected problem(value: unknown, path: string): string | undefined {
    const list = value as unknown[];
    list.forEach((entry, index) => this.element.check(entry, `${path}.${index}`));
    if (list.length < (this.min ?? 0)) return `cannot have fewer than ${this.min} elements`;
    return list.length > (this.max ?? Infinity) ? `cannot have more than ${this.max} elements` : undefined;
  }
}

export type Schema = Record<string, DataField>;

export class SchemaField extends DataField {
  readonly fields: Schema;

  constructor(fields: Schema, options: FieldOptions = {}) {
    super(options, { required: true });
    for (const [name, field] of Object.entries(fields)) this.adopt(field, name);
    this.fields = fields;
  }

  override getInitialValue(source?: Plain): unknown {
    return this.initial === undefined && this.required ? {} : super.getInitialValue(source);
  }

  protected cast(value: unknown): unknown {
    const model = value as { toObject?: () => Plain };
    const source = typeof model.toObject === "function" ? model.toObject() : plain(value);
    const cleaned = Object.entries(this.fields).map(([name, field]) => [name, field.clean(source[name], source)]);
    return Object.fromEntries(cleaned.filter(([, inner]) => inner !== undefined));
  }

  protected problem(value: unknown, path: string): undefined {
    for (const [name, field] of Object.entries(this.fields)) field.check(plain(value)[name], `${path}.${name}`);
  }
}
