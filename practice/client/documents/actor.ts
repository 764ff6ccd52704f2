import { SchemaField } from "../../data/fields";
import { expandObject, getProperty, patched, plain, type Plain } from "../../shared/objects";
import { generation } from "../address";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { canvas, configOf, CONST } from "../state";
import { ActiveEffect, applyChanges, statusEffect } from "./active-effect";
import type { DocumentCollection } from "./collection";
import { ClientDocument, type Verdict } from "./document";
import { common, field, filed, typed } from "./fields";
import { tokenAppearance, type TokenDocument } from "./scene";
import type { Item, User } from "./simple";

const based = new WeakSet<Actor>();

export class Actor extends ClientDocument {
  static override documentName = "Actor";
  static override links = { folder: "Folder" };
  static DEFAULT_ICON = CONST.DEFAULT_TOKEN;
  declare items: DocumentCollection<Item>;
  declare effects: DocumentCollection<ActiveEffect>;
  declare statuses: Set<string>;
  declare prototypeToken: { name: string; actorLink: boolean };

  static override defineSchema() {
    const prototypeToken = new SchemaField(tokenAppearance());
    return { ...common(), ...filed(), ...typed(), img: field.image(CONST.DEFAULT_TOKEN), prototypeToken };
  }

  get token(): TokenDocument | null {
    return this.parent as TokenDocument | null;
  }

  get isToken(): boolean {
    return this.parent !== null;
  }

  get itemTypes(): Record<string, Item[]> {
    const { TYPES } = this.items.documentClass;
    return Object.fromEntries(TYPES.map((type) => [type, this.items.filter((item) => item.type === type)]));
  }

  /** Its own effects, and then those that its items transfer to it. */
  *allApplicableEffects(): Generator<ActiveEffect> {
    yield* this.effects;
    for (const item of this.items) yield* item.effects.filter(({ transfer }) => transfer);
  }

  get appliedEffects(): ActiveEffect[] {
    return [...this.allApplicableEffects()].filter(({ active }) => active);
  }

  override prepareData(): void {
    based.delete(this);
    this.statuses = new Set();
    super.prepareData();
    if (generation === 14) applyChanges(this, "final");
    if (generation === 14 && !based.has(this)) fault("An Actor's prepareBaseData must call super.");
  }

  override prepareBaseData(): void {
    based.add(this);
  }

  override prepareEmbeddedDocuments(): void {
    super.prepareEmbeddedDocuments();
    this.statuses = new Set(this.appliedEffects.flatMap((effect) => [...effect.statuses]));
    applyChanges(this, "initial");
  }

  override async _preCreate(data: Plain, options: Plain, user: User): Verdict {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const src = getProperty(data, "prototypeToken.texture.src") ?? this.img;
    this.updateSource({ prototypeToken: { name: this.prototypeToken.name || this.name, texture: { src } } });
  }

  async toggleStatusEffect(id: string, { active }: { active?: boolean; overlay?: boolean } = {}) {
    const status = statusEffect(id);
    const existing = this.effects.filter((effect) => (status._id ? effect.id === status._id : effect.statuses.has(id)));
    if (active === existing.length > 0) return active || undefined;
    if (existing.length) {
      await this.deleteEmbeddedDocuments(
        "ActiveEffect",
        existing.map((effect) => effect.id),
      );
      return false;
    }
    const data = (await ActiveEffect.fromStatusEffect(id)).toObject();
    return (await this.createEmbeddedDocuments("ActiveEffect", [data], { keepId: true }))[0];
  }

  async getTokenDocument(data: Plain = {}, { parent = null }: { parent?: ClientDocument | null } = {}) {
    const source = { ...plain(this._own.prototypeToken), name: this.prototypeToken.name || this.name };
    return new (configOf("Token").documentClass)(patched({ ...source, actorId: this.id }, expandObject(data)), {
      parent,
    });
  }

  /** For a base actor this includes its unlinked tokens, unless `linked`. */
  getActiveTokens(linked = false, asDocuments = false): unknown[] {
    const mine = (token: TokenDocument) =>
      this.token ? token === this.token : token.actorId === this.id && (token.actorLink || !linked);
    return (canvas.scene?.tokens.filter(mine) ?? []).map((token) => (asDocuments ? token : token.object));
  }

  async modifyTokenAttribute(attribute: string, value: number, isDelta = false, isBar = true) {
    const now = getProperty(this.system, attribute);
    const wanted = value + (isDelta ? Number(isBar ? plain(now).value : now) : 0);
    const updates = isBar
      ? { [`system.${attribute}.value`]: Math.max(0, Math.min(wanted, Number(plain(now).max))) }
      : { [`system.${attribute}`]: wanted };
    const allowed = Hooks.call("modifyTokenAttribute", { attribute, value, isDelta, isBar }, updates, this);
    return allowed ? this.update(updates) : this;
  }
}
