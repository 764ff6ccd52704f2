import { SchemaField, StringField } from "../../data/fields";
import type { Plain } from "../../shared/objects";
import { controlled, type Token } from "../canvas/token";
import { fault } from "../faults";
import { tell } from "../shell/notifications";
import { game, mirror, ui } from "../state";
import type { ActiveEffect } from "./active-effect";
import type { Actor } from "./actor";
import { ChatMessage } from "./chat-message";
import type { DocumentCollection } from "./collection";
import { ClientDocument } from "./document";
import { common, field, filed, typed } from "./fields";

export class Item extends ClientDocument {
  static override documentName = "Item";
  static override links = { folder: "Folder" };
  static DEFAULT_ICON = "icons/svg/item-bag.svg";
  declare effects: DocumentCollection<ActiveEffect>;

  static override defineSchema() {
    return { ...common(), ...filed(), ...typed(), img: field.image(Item.DEFAULT_ICON) };
  }

  get actor(): Actor | null {
    return this.parent as Actor | null;
  }
}

export class Folder extends ClientDocument {
  static override documentName = "Folder";
  static override links = { folder: "Folder" };

  static override defineSchema() {
    const own = { name: field.name(), type: field.name(), color: field.optionalText(), sorting: field.text("a") };
    return { ...common(), ...own, folder: field.id(), sort: field.number() };
  }

  get contents(): ClientDocument[] {
    return mirror.collections.get(this.type)?.filter((document) => document.folder === this) ?? [];
  }
}

export class JournalEntry extends ClientDocument {
  static override documentName = "JournalEntry";
  static override links = { folder: "Folder" };
  declare pages: DocumentCollection<JournalEntryPage>;

  static override defineSchema() {
    return { ...common(), ...filed() };
  }
}

export class JournalEntryPage extends ClientDocument {
  static override documentName = "JournalEntryPage";
  declare text: { content: string };
  declare title: { show: boolean };
  declare src: string | null;

  static override defineSchema() {
    return {
      ...common(),
      ...typed("text"),
      name: field.name(),
      sort: field.number(),
      src: field.optionalText(),
      ownership: field.ownership(-1),
      title: new SchemaField({ show: field.flag(true), level: field.number(1) }),
      text: new SchemaField({ content: field.text(), format: field.number(1) }),
    };
  }
}

// The constructor of async functions has no global name.
const AsyncFunction = (async () => {}).constructor as new (...code: string[]) => (...args: unknown[]) => unknown;

export class Macro extends ClientDocument {
  static override documentName = "Macro";
  static override links = { folder: "Folder", author: "User" };
  declare command: string;

  static override defineSchema() {
    return {
      ...common(),
      ...filed(),
      type: new StringField({ required: true, choices: ["script", "chat"], initial: "chat" }),
      author: field.id(() => game.userId),
      img: field.image("icons/svg/dice-target.svg"),
      scope: field.text("global"),
      command: field.text(),
    };
  }

  get isAuthor(): boolean {
    return this._own.author === game.userId;
  }

  get canExecute(): boolean {
    return this.testUserPermission(game.user, "LIMITED");
  }

  async execute(scope: Plain = {}): Promise<unknown> {
    if (!this.canExecute) return tell(`You may not run the macro ${this.name}.`);
    if (this.type === "chat") return ui.chat.processMessage(this.command);
    const { character } = game.user;
    const [token = null] = controlled;
    const given = {
      speaker: ChatMessage.getSpeaker(),
      actor: token?.actor ?? character,
      token,
      character,
      scope,
      ...scope,
    };
    return new AsyncFunction(...Object.keys(given), `{${this.command}\n}`).apply(this, Object.values(given));
  }
}

class Targets extends Set<Token> {
  get ids(): string[] {
    return [...this].map(({ id }) => id);
  }

  first(): Token | undefined {
    return [...this][0];
  }

  find(test: (token: Token) => unknown): Token | undefined {
    return [...this].find(test);
  }

  /** A Set, not an array. */
  map<T>(change: (token: Token) => T): Set<T> {
    return new Set([...this].map(change));
  }
}

const GM_PERMISSIONS = [
  "ACTOR_CREATE",
  "FILES_BROWSE",
  "FILES_UPLOAD",
  "ITEM_CREATE",
  "JOURNAL_CREATE",
  "TOKEN_CREATE",
];
const targets = new WeakMap<User, Targets>();

export class User extends ClientDocument {
  static override documentName = "User";
  static override links = { character: "Actor" };
  declare role: number;
  declare color: string;
  declare character: Actor | null;
  declare hotbar: Record<string, string | null>;

  static override defineSchema() {
    const own = { name: field.name(), role: field.number(1), color: field.text(), hotbar: field.object() };
    return { ...common(), ...own, character: field.id() };
  }

  get active(): boolean {
    return mirror.activeUsers.has(this.id);
  }

  get isGM(): boolean {
    return this.role >= 3;
  }

  get isSelf(): boolean {
    return this.id === game.userId;
  }

  get isActiveGM(): boolean {
    return game.users.activeGM === this;
  }

  /** Always empty for anyone but this window's user. */
  get targets(): Targets {
    const own = targets.get(this) ?? new Targets();
    targets.set(this, own);
    return own;
  }

  /** Only the permissions that the system asks about are offered, as a new world grants them. */
  can(permission: string): boolean {
    if (permission === "PING_CANVAS") return true;
    if (!GM_PERMISSIONS.includes(permission)) throw fault(`The practice table has no permission "${permission}".`);
    return this.isGM;
  }

  override getUserLevel(user: User): number {
    return user === this ? 3 : 0;
  }

  async assignHotbarMacro(macro: Macro | null, slot?: number | string) {
    if (macro !== null && !(macro instanceof Macro)) throw new Error("A hotbar slot takes a Macro, or null.");
    let place = Number(slot) || 1;
    while (!slot && this.hotbar[place]) place++;
    return this.update({ hotbar: { [place]: macro?.id ?? null } });
  }
}
