import { ArrayField, SchemaField } from "../../data/fields";
import { getProperty, plain, type Plain } from "../../shared/objects";
import { actorOfToken } from "../../shared/store";
import { guarded } from "../faults";
import { Hooks } from "../hooks";
import { announce, canvas, configOf, CONST, game, mirror } from "../state";
import type { Actor } from "./actor";
import type { DocumentCollection } from "./collection";
import type { Combatant } from "./combatant";
import { ClientDocument, closeApps } from "./document";
import { common, field, filed } from "./fields";
import type { User } from "./simple";

export const GRID = 100;

export const tokenAppearance = () => ({
  name: field.text(),
  actorLink: field.flag(),
  disposition: field.number(CONST.TOKEN_DISPOSITIONS.HOSTILE),
  displayName: field.number(),
  displayBars: field.number(),
  width: field.number(1),
  height: field.number(1),
  texture: new SchemaField({ src: field.image(CONST.DEFAULT_TOKEN) }),
  sight: new SchemaField({ enabled: field.flag() }),
  bar1: new SchemaField({ attribute: field.optionalText(() => game.system.primaryTokenAttribute ?? null) }),
  bar2: new SchemaField({ attribute: field.optionalText(() => game.system.secondaryTokenAttribute ?? null) }),
  flags: field.object(),
});

export class Scene extends ClientDocument {
  static override documentName = "Scene";
  static override links = { folder: "Folder" };
  declare active: boolean;
  declare tokens: DocumentCollection<TokenDocument>;
  declare regions: DocumentCollection<RegionDocument>;

  static override defineSchema() {
    const size = { width: field.number(4000), height: field.number(3000) };
    return {
      ...common(),
      ...filed(),
      ...size,
      active: field.flag(),
      grid: new SchemaField({ size: field.number(GRID) }),
    };
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  async view(): Promise<this> {
    for (const token of canvas.scene?.tokens ?? []) {
      token.object?.release();
      token.object?.setTarget(false, { releaseOthers: false });
    }
    canvas.scene = this;
    Hooks.callAll("canvasReady", canvas);
    announce("Scene");
    announce("Combat");
    return this;
  }
}

export class RegionDocument extends ClientDocument {
  static override documentName = "Region";
  declare shapes: { type: string; x: number; y: number; width: number; height: number; hole?: boolean }[];

  static override defineSchema() {
    return { _id: field.id(), flags: field.object(), name: field.name(), shapes: new ArrayField(field.object()) };
  }

  /** Only rectangles have an inside here. */
  testPoint(point: { x: number; y: number }): boolean {
    const last = this.shapes.findLast(
      ({ type, x, y, width, height }) =>
        type === "rectangle" && point.x >= x && point.x < x + width && point.y >= y && point.y < y + height,
    );
    return last !== undefined && !last.hole;
  }
}

const synthetic = new WeakMap<TokenDocument, { actor: Actor; base: Plain; token: Plain }>();
const placeables = new WeakMap<TokenDocument, Token>();
export const controlled = new Set<Token>();

export class TokenDocument extends ClientDocument {
  static override documentName = "Token";
  declare readonly parent: Scene | null;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare hidden: boolean;
  declare disposition: number;
  declare texture: { src: string };
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;

  static override defineSchema() {
    const place = { x: field.number(), y: field.number(), elevation: field.number(), hidden: field.flag() };
    return { _id: field.id(), ...tokenAppearance(), ...place, actorId: field.id(), delta: field.object() };
  }

  get baseActor(): Actor | null {
    return game.actors.get(this.actorId) ?? null;
  }

  get actor(): Actor | null {
    const base = this.baseActor;
    if (!base || this.actorLink) return base;
    const known = synthetic.get(this);
    if (known?.base === base._loaded && known.token === this._own) return known.actor;
    const source = actorOfToken(mirror.world, this._own) ?? {};
    known?.actor._load(source, true);
    const context = { parent: this, stored: true, unprepared: true };
    const actor = known?.actor ?? (new (configOf("Actor").documentClass)(source, context) as Actor);
    synthetic.set(this, { actor, base: base._loaded, token: this._own });
    actor.reset();
    return actor;
  }

  /** Keeps an unlinked actor that somebody may be holding up to date. */
  _refreshActor(render: boolean): void {
    const known = synthetic.get(this);
    if (known && guarded(() => this.actor) && render && synthetic.get(this) !== known) known.actor.render();
  }

  get object(): Token | null {
    if (!this.parent?.isView) return null;
    if (!placeables.has(this)) placeables.set(this, new Token(this));
    return placeables.get(this) ?? null;
  }

  get combatant(): Combatant | null {
    return game.combats.viewed?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get inCombat(): boolean {
    return this.combatant !== null;
  }

  get regions(): Set<RegionDocument> {
    const centre = { x: this.x + (this.width * GRID) / 2, y: this.y + (this.height * GRID) / 2 };
    return new Set(this.parent?.regions.filter((region) => region.testPoint(centre)));
  }

  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  getBarAttribute(bar: string): { type: string; attribute: string; value: number; max?: number } | null {
    const attribute = plain(this._own[bar]).attribute;
    if (typeof attribute !== "string") return null;
    const data = getProperty(this.actor?.system, attribute);
    if (typeof data === "number") return { type: "value", attribute, value: data };
    const { value, max } = plain(data);
    return typeof value === "number" && typeof max === "number" ? { type: "bar", attribute, value, max } : null;
  }

  override _onUpdate(changes: Plain, options: Plain, userId: string): void {
    super._onUpdate(changes, options, userId);
    if (this.hidden && !game.user.isGM) this.letGo();
  }

  override _onDelete(options: Plain, userId: string): void {
    super._onDelete(options, userId);
    this.letGo();
    const actor = synthetic.get(this)?.actor;
    if (actor) closeApps(actor);
    if (userId !== game.userId) return;
    for (const combat of game.combats) {
      const ids = combat.combatants.filter(({ tokenId }) => tokenId === this.id).map(({ id }) => id);
      // Another window of the same user may have removed them first.
      combat.deleteEmbeddedDocuments("Combatant", ids).catch(() => undefined);
    }
  }

  private letGo(): void {
    this.object?.release();
    this.object?.setTarget(false, { releaseOthers: false });
  }
}

/** What the canvas would draw: the thing that is selected or targeted. */
export class Token {
  constructor(readonly document: TokenDocument) {}

  get id(): string {
    return this.document.id;
  }

  get name(): string {
    return this.document.name;
  }

  get actor(): Actor | null {
    return this.document.actor;
  }

  get isOwner(): boolean {
    return this.document.isOwner;
  }

  get controlled(): boolean {
    return controlled.has(this);
  }

  get isTargeted(): boolean {
    return game.user.targets.has(this);
  }

  control({ releaseOthers = true } = {}): boolean {
    if (releaseOthers) for (const other of controlled) if (other !== this) other.release();
    if (this.isOwner && !this.controlled) {
      controlled.add(this);
      Hooks.callAll("controlToken", this, true);
      announce("selection");
    }
    return this.controlled;
  }

  release(): void {
    if (!controlled.delete(this)) return;
    Hooks.callAll("controlToken", this, false);
    announce("selection");
  }

  setTarget(targeted = true, { releaseOthers = true } = {}): void {
    const { targets } = game.user;
    if (releaseOthers)
      for (const other of targets) if (other !== this) other.setTarget(false, { releaseOthers: false });
    if (targeted === this.isTargeted) return;
    if (targeted) targets.add(this);
    else targets.delete(this);
    Hooks.callAll("targetToken", game.user, this, targeted);
    announce("selection");
  }
}
