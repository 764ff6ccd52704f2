import { ArrayField, SchemaField, StringField } from "../../data/fields";
import { plain, type Plain } from "../../shared/objects";
import { generation } from "../address";
import { renderMessage } from "../apps/message";
import { controlled, Token } from "../canvas/token";
import { Roll } from "../dice/roll";
import { fault } from "../faults";
import { applyMode, modeOption } from "../privacy";
import { sanitize } from "../shell/dom";
import { canvas, game, ui } from "../state";
import type { Actor } from "./actor";
import { ClientDocument, type Verdict } from "./document";
import { common, field, typed } from "./fields";
import type { TokenDocument } from "./scene";
import type { User } from "./simple";

interface Speaker {
  scene: string | null;
  actor: string | null;
  token: string | null;
  alias?: string;
}

class RollField extends StringField {
  protected override cast(value: unknown): unknown {
    return typeof value === "string" ? value : JSON.stringify(value);
  }

  protected override problem(value: unknown): string | undefined {
    return plain(JSON.parse(value as string)).evaluated ? undefined : "must be an evaluated roll";
  }
}

export class ChatMessage extends ClientDocument {
  static override documentName = "ChatMessage";
  static override links = { author: "User" };
  declare author: User | null;
  declare speaker: Speaker;
  declare content: string;
  declare flavor: string;
  declare timestamp: number;
  declare whisper: string[];
  declare blind: boolean;
  declare rolls: Roll[];

  static {
    Object.assign(this, generation === 13 ? { applyRollMode: applyMode } : { applyMode });
  }

  static override defineSchema() {
    return {
      ...common(),
      ...typed("base"),
      author: field.id(() => game.userId),
      speaker: new SchemaField({ scene: field.id(), actor: field.id(), token: field.id(), alias: new StringField() }),
      style: field.number(),
      timestamp: field.number(),
      content: field.text(),
      flavor: field.text(),
      sound: field.optionalText(),
      whisper: new ArrayField(field.id()),
      blind: field.flag(),
      rolls: new ArrayField(new RollField()),
    };
  }

  static getSpeaker(
    given: { actor?: Actor | null; token?: Token | TokenDocument | null; alias?: string } = {},
  ): Speaker {
    const [selected] = controlled;
    const ownToken = given.actor ? (given.actor.token ?? (given.actor.getActiveTokens()[0] as Token)) : selected;
    const either = given.token ?? ownToken;
    const token = either instanceof Token ? either.document : either;
    const actor = token?.actor ?? given.actor ?? game.user.character;
    return {
      scene: (token?.parent ?? canvas.scene)?.id ?? null,
      token: token?.id ?? null,
      actor: actor?.id ?? null,
      alias: given.alias ?? token?.name ?? actor?.name ?? game.user.name,
    };
  }

  get alias(): string {
    return this.speaker.alias ?? this.author?.name ?? "";
  }

  get isAuthor(): boolean {
    return this._own.author === game.userId;
  }

  get isRoll(): boolean {
    return this.rolls.length > 0;
  }

  /** A whisper with rolls shows to everyone, as a placeholder. A GM sees no whisper that is meant for others. */
  override get visible(): boolean {
    return !this.whisper.length || this.isRoll || this.isAuthor || this.whisper.includes(game.userId);
  }

  /** Without rolls, `blind` hides nothing from the author. */
  get isContentVisible(): boolean {
    if (!this.isRoll || !this.whisper.length) return this.visible;
    return this.whisper.includes(game.userId) || (this.isAuthor && !this.blind);
  }

  override getUserLevel(user: User): number {
    return this._own.author === user.id ? 3 : 0;
  }

  override prepareDerivedData(): void {
    this.rolls = (this._own.rolls as string[]).flatMap((json) => {
      try {
        return [Roll.fromJSON(json)];
      } catch (error) {
        fault(error);
        return [];
      }
    });
  }

  async renderHTML(options: Plain = {}): Promise<HTMLElement> {
    return renderMessage(this, options);
  }

  override async _preCreate(data: Plain, options: Plain, user: User): Verdict {
    if ((await super._preCreate(data, options, user)) === false) return false;
    const mode = modeOption(options);
    const privacy = mode ? applyMode({ whisper: this.whisper }, mode) : {};
    this.updateSource({ ...privacy, content: sanitize(this.content), timestamp: this.timestamp || Date.now() });
  }

  override async _preUpdate(changes: Plain, options: Plain, user: User): Verdict {
    if (typeof changes.content === "string") changes.content = sanitize(changes.content);
    return super._preUpdate(changes, options, user);
  }

  override _onCreate(data: Plain, options: Plain, userId: string): void {
    super._onCreate(data, options, userId);
    void ui.chat.updateMessage(this, { isNew: true });
  }

  override _onUpdate(changes: Plain, options: Plain, userId: string): void {
    super._onUpdate(changes, options, userId);
    void ui.chat.updateMessage(this);
  }

  override _onDelete(options: Plain, userId: string): void {
    super._onDelete(options, userId);
    void ui.chat.updateMessage(this);
  }
}
