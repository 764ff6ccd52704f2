import { ArrayField, type DataField, NumberField, type Schema, SchemaField } from "../../data/fields";
import { TypeDataModel } from "../../data/model";
import { getProperty, setProperty } from "../../shared/objects";
import { generation } from "../address";
import { fault } from "../faults";
import { localize } from "../i18n";
import { CONFIG, SHOW_ICON } from "../state";
import type { Actor } from "./actor";
import { ClientDocument } from "./document";
import { common, field, typed } from "./fields";

export interface StatusEffect {
  id: string;
  name: string;
  img: string;
  _id?: string;
  hud?: boolean | { actorTypes?: string[] };
}

export function statusEffect(id: string): StatusEffect {
  const status = CONFIG.statusEffects.find((effect) => effect.id === id);
  if (!status) throw fault(`"${id}" is not in CONFIG.statusEffects.`);
  return status;
}

/** Generation 13 has `mode`, and generation 14 has `type` and `phase`. */
export interface Change {
  key: string;
  value: string;
  priority: number | null;
  mode?: number;
  type?: string;
  phase?: string;
}

/** Generation 13's modes, by number. Without a priority, a change has ten times that number. */
export const MODES = ["custom", "multiply", "add", "downgrade", "upgrade", "override"];

function changesField(): ArrayField {
  const own: Schema =
    generation === 14 ? { type: field.text("add"), phase: field.text("initial") } : { mode: field.number(2) };
  const priority = new NumberField({ required: true });
  return new ArrayField(new SchemaField({ key: field.text(), value: field.text(), priority, ...own }));
}

/** Generation 14 keeps an effect's changes in its `system`. */
export class ActiveEffectData extends TypeDataModel {
  declare changes: Change[];

  static override defineSchema() {
    return { changes: changesField() };
  }

  override prepareBaseData(): void {
    for (const change of this.changes)
      change.priority ??= 10 * Math.max(0, MODES.indexOf(change.type === "subtract" ? "add" : (change.type ?? "")));
  }
}

/** It has no duration, so it never expires. */
export class ActiveEffect extends ClientDocument {
  static override documentName = "ActiveEffect";
  declare statuses: Set<string>;
  declare disabled: boolean;
  declare transfer: boolean;
  declare changes?: Change[];
  declare showIcon?: number;

  static override defineSchema() {
    return {
      ...common(),
      ...typed("base"),
      ...{ name: field.name(), img: field.image(), description: field.text(), origin: field.optionalText() },
      ...{ disabled: field.flag(), transfer: field.flag(true), statuses: new ArrayField(field.name()) },
      ...(generation === 14 ? { showIcon: field.number(SHOW_ICON.CONDITIONAL) } : { changes: changesField() }),
    };
  }

  /** The marker of a status, not yet saved. */
  static async fromStatusEffect(id: string): Promise<ClientDocument> {
    const { _id, name, img } = statusEffect(id);
    return new this.implementation({ _id, name: localize(name), img, statuses: [id], showIcon: SHOW_ICON.ALWAYS });
  }

  get isSuppressed(): boolean {
    return false;
  }

  get active(): boolean {
    return !this.disabled && !this.isSuppressed;
  }

  /** In generation 14 a status alone does not make an effect temporary. */
  get isTemporary(): boolean {
    return generation === 13 && this.statuses.size > 0;
  }

  /** Whether a token draws its icon while it is active. */
  get _hasIcon(): boolean {
    const isShown = this.showIcon === SHOW_ICON.ALWAYS || (this.showIcon !== SHOW_ICON.NEVER && this.isTemporary);
    return isShown && Boolean(this.img);
  }

  get _changes(): Change[] {
    return this.system instanceof ActiveEffectData ? this.system.changes : (this.changes ?? []);
  }

  override _initialize(): void {
    super._initialize();
    this.statuses = new Set(this.statuses);
  }
}

const ARITHMETIC: Record<string, ((now: number, value: number) => number) | undefined> = {
  add: (now, value) => now + value,
  subtract: (now, value) => now - value,
  multiply: (now, value) => now * value,
  override: (_, value) => value,
  upgrade: (now, value) => (value > now ? value : now),
  downgrade: (now, value) => (value < now ? value : now),
};

function fieldAt(actor: Actor, key: string): DataField | undefined {
  const inside = (outer: DataField | undefined, name: string) =>
    outer instanceof SchemaField ? outer.fields[name] : undefined;
  return key.split(".").slice(1).reduce(inside, actor._model?.schema);
}

/** Only the numbers in a model's schema change. Generation 14 cleans the result, and skips what is no number. */
function applyChange(actor: Actor, { key, value, mode, type = MODES[mode ?? 0] }: Change): void {
  const target = key.startsWith("system.") ? fieldAt(actor, key) : undefined;
  const calculate = ARITHMETIC[type ?? ""];
  if (!(target instanceof NumberField) || !calculate) return;
  const result = calculate(Number(getProperty(actor, key)), Number(value));
  if (generation === 13) setProperty(actor, key, result);
  else if (!Number.isNaN(Number(value))) setProperty(actor, key, target.clean(result));
}

/** Changes an actor's prepared data, and never its source. Generation 13 has only the initial phase. */
export function applyChanges(actor: Actor, phase: "initial" | "final"): void {
  const priority = (change: Change) => change.priority ?? (change.mode ?? 0) * 10;
  const changes = actor.appliedEffects.flatMap((effect) => effect._changes);
  const inPhase = changes.filter((change) => (change.phase ?? "initial") === phase);
  for (const change of inPhase.sort((a, b) => priority(a) - priority(b))) applyChange(actor, change);
}
