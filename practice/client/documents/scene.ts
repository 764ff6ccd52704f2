import { ArrayField, SchemaField } from "../../data/fields";
import { getProperty, plain, type Plain } from "../../shared/objects";
import { actorOfToken } from "../../shared/store";
import { drawCall } from "../canvas/calls";
import { drawTokens, type Token } from "../canvas/token";
import { fault, guarded } from "../faults";
import { Hooks } from "../hooks";
import { announce, canvas, CONFIG, configOf, CONST, game, mirror } from "../state";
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
  turnMarker: new SchemaField({ mode: field.number(CONST.TOKEN_TURN_MARKER_MODES.DEFAULT) }),
  bar1: new SchemaField({ attribute: field.optionalText(() => game.system.primaryTokenAttribute ?? null) }),
  bar2: new SchemaField({ attribute: field.optionalText(() => game.system.secondaryTokenAttribute ?? null) }),
  flags: field.object(),
});

export class Scene extends ClientDocument {
  static override documentName = "Scene";
  static override links = { folder: "Folder" };
  declare active: boolean;
  declare tokenVision: boolean;
  declare tokens: DocumentCollection<TokenDocument>;
  declare regions: DocumentCollection<RegionDocument>;

  static override defineSchema() {
    const size = { width: field.number(4000), height: field.number(3000) };
    return {
      ...common(),
      ...filed(),
      ...size,
      active: field.flag(),
      navName: field.text(),
      tokenVision: field.flag(true),
      grid: new SchemaField({ size: field.number(GRID) }),
    };
  }

  get isView(): boolean {
    return canvas.scene === this;
  }

  /** A player sees nothing of a scene unless a token of theirs on it has sight. */
  get _isSeen(): boolean {
    return game.user.isGM || !this.tokenVision || this.tokens.some((token) => token.sight.enabled && token.isOwner);
  }

  async view(): Promise<this> {
    for (const token of canvas.scene?.tokens ?? []) {
      token.object?.release();
      token.object?.setTarget(false, { releaseOthers: false });
    }
    canvas.scene = this;
    drawTokens();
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

  /** Puts a token on a square inside, an empty one if there is any. It throws if the token does not fit. */
  async teleportToken(token: TokenDocument): Promise<TokenDocument> {
    drawCall("teleportToken", token, this.name);
    if (token.parent !== this.parent) throw fault("The practice table teleports only within a scene.");
    const squares = (from: number, length: number) =>
      Array.from({ length: Math.floor(length / GRID) }, (_, index) => from + index * GRID);
    const places = this.shapes
      .flatMap(({ x, y, width, height }) => squares(x, width).flatMap((x) => squares(y, height).map((y) => ({ x, y }))))
      .filter(({ x, y }) => this.testPoint({ x: x + GRID / 2, y: y + GRID / 2 }));
    const empty = places.find(({ x, y }) => !token.parent?.tokens.some((other) => other.x === x && other.y === y));
    if (!places.length) throw new Error(`${token.name} does not fit in ${this.name}.`);
    await token.update(empty ?? places[0]);
    return token;
  }
}

export interface Bar {
  type: "bar" | "value";
  attribute: string;
  value: number;
  max?: number;
  editable: boolean;
}

const synthetic = new WeakMap<TokenDocument, { actor: Actor; base: Plain; token: Plain }>();
const placeables = new WeakMap<TokenDocument, Token>();

export class TokenDocument extends ClientDocument {
  static override documentName = "Token";
  declare readonly parent: Scene | null;
  declare actorId: string | null;
  declare actorLink: boolean;
  declare hidden: boolean;
  declare disposition: number;
  declare displayName: number;
  declare displayBars: number;
  declare sight: { enabled: boolean };
  declare texture: { src: string };
  declare x: number;
  declare y: number;
  declare width: number;
  declare height: number;

  static override defineSchema() {
    const place = { x: field.number(), y: field.number(), elevation: field.number(), hidden: field.flag() };
    return {
      _id: field.id(),
      ...tokenAppearance(),
      ...place,
      sort: field.number(),
      actorId: field.id(),
      delta: field.object(),
    };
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
    if (!placeables.has(this)) placeables.set(this, new CONFIG.Token.objectClass(this));
    return placeables.get(this) ?? null;
  }

  get combatant(): Combatant | null {
    return game.combats.viewed?.combatants.find(({ tokenId }) => tokenId === this.id) ?? null;
  }

  get isSecret(): boolean {
    return (
      this.disposition === CONST.TOKEN_DISPOSITIONS.SECRET && !this.actor?.testUserPermission(game.user, "OBSERVER")
    );
  }

  get _centre(): { x: number; y: number } {
    return { x: this.x + (this.width * GRID) / 2, y: this.y + (this.height * GRID) / 2 };
  }

  get inCombat(): boolean {
    return this.combatant !== null;
  }

  get regions(): Set<RegionDocument> {
    return new Set(this.parent?.regions.filter((region) => region.testPoint(this._centre)));
  }

  override getUserLevel(user: User): number {
    return this.actor?.getUserLevel(user) ?? 0;
  }

  /** A bar can be typed in only if its value is a stored number. */
  getBarAttribute(bar: string): Bar | null {
    const attribute = plain(this._own[bar]).attribute;
    if (typeof attribute !== "string") return null;
    const data = getProperty(this.actor?.system, attribute);
    const isStored = (path: string) => typeof getProperty(this.actor?._own.system, path) === "number";
    if (typeof data === "number") return { type: "value", attribute, value: data, editable: isStored(attribute) };
    const { value, max } = plain(data);
    if (typeof value !== "number" || typeof max !== "number") return null;
    return { type: "bar", attribute, value, max, editable: isStored(`${attribute}.value`) };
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
