import type { Plain } from "../../shared/objects";
import { EMBEDDED, type Operation } from "../../shared/protocol";
import type { ApplicationV2 } from "../apps/application";
import { sheetOf } from "../apps/sheet-registry";
import { fault, guarded } from "../faults";
import { configOf, CONST, game } from "../state";
import type { DocumentCollection } from "./collection";
import type { Folder, User } from "./simple";
import { DocumentData } from "./source";
import { createDocuments, deleteDocuments, updateDocuments, type WriteOptions } from "./writes";

export type Verdict = Promise<boolean | void>;

export class ClientDocument extends DocumentData {
  declare _id: string | null;
  declare name: string;
  declare type: string;
  declare img?: string | null;
  declare sort?: number;
  declare folder?: Folder | null;
  declare ownership?: Record<string, number>;
  declare readonly apps: Record<string, ApplicationV2>;

  static get implementation(): typeof ClientDocument {
    return configOf(this.documentName).documentClass;
  }

  static async create(data: Plain | Plain[], options: WriteOptions = {}) {
    const created = await this.createDocuments(Array.isArray(data) ? data : [data], options);
    return Array.isArray(data) ? created : created[0];
  }

  static createDocuments(data: Plain[], options: WriteOptions = {}): Promise<ClientDocument[]> {
    return createDocuments(this.implementation, data, options);
  }

  static updateDocuments(updates: Plain[], options: WriteOptions = {}): Promise<ClientDocument[]> {
    return updateDocuments(this.implementation, updates, options);
  }

  static deleteDocuments(ids: string[], options: WriteOptions = {}): Promise<ClientDocument[]> {
    return deleteDocuments(this.implementation, ids, options);
  }

  /** Sees a whole batch, after each document's `_preCreate`. It may change the list, or refuse it with false. */
  static async _preCreateOperation(_documents: ClientDocument[], _operation: Plain, _user: User): Verdict {}

  /** A last look at an operation before it is sent. */
  static _amend(_operation: Operation, _parent: ClientDocument | null): void {}

  get id(): string {
    return this._own._id as string;
  }

  get uuid(): string {
    const root = this.parent ? `${this.parent.uuid}.` : this.pack ? `Compendium.${this.pack}.` : "";
    return `${root}${this.documentName}.${this.id}`;
  }

  get link(): string {
    return `@UUID[${this.uuid}]{${this.name}}`;
  }

  get sheet(): ApplicationV2 | null {
    return sheetOf(this);
  }

  get isOwner(): boolean {
    return this.testUserPermission(game.user, "OWNER");
  }

  get limited(): boolean {
    return this.testUserPermission(game.user, "LIMITED", { exact: true });
  }

  get visible(): boolean {
    return this.testUserPermission(game.user, "LIMITED");
  }

  get permission(): number {
    return game.user.isGM ? 3 : this.getUserLevel(game.user);
  }

  get hasPlayerOwner(): boolean {
    return game.users.some((user) => !user.isGM && this.testUserPermission(user, "OWNER"));
  }

  getUserLevel(user: User): number {
    if (this.pack) return game.packs.get(this.pack)?.getUserLevel(user) ?? 0;
    const level = this.ownership?.[user.id] ?? this.ownership?.default;
    // Of embedded documents only a page has a say of its own. A token's actor is not embedded in that sense.
    const own = this.documentName === "JournalEntryPage" ? (level ?? -1) >= 0 : this.documentName === "Actor";
    return this.parent && !own ? this.parent.getUserLevel(user) : (level ?? 0);
  }

  testUserPermission(user: User, permission: string | number, { exact = false } = {}): boolean {
    const wanted = typeof permission === "string" ? CONST.DOCUMENT_OWNERSHIP_LEVELS[permission] : permission;
    if (wanted === undefined) throw fault(`There is no ownership level "${permission}".`);
    const level = user.isGM ? 3 : this.getUserLevel(user);
    return exact ? level === wanted : level >= wanted;
  }

  async update(changes: Plain = {}, options: WriteOptions = {}): Promise<ClientDocument | undefined> {
    const context = { ...options, parent: this.parent, pack: this.pack };
    return (await this._class.updateDocuments([{ ...changes, _id: this.id }], context))[0];
  }

  async delete(options: WriteOptions = {}): Promise<ClientDocument | undefined> {
    return (await this._class.deleteDocuments([this.id], { ...options, parent: this.parent, pack: this.pack }))[0];
  }

  getEmbeddedCollection(type: string): DocumentCollection<ClientDocument> {
    const children = this.collections[EMBEDDED[this.documentName]?.[type] ?? type];
    if (!children) throw fault(`A ${this.documentName} holds no ${type}.`);
    return children;
  }

  async createEmbeddedDocuments(type: string, data: Plain[], options: WriteOptions = {}) {
    return this.getEmbeddedCollection(type).documentClass.createDocuments(data, { ...options, parent: this });
  }

  async updateEmbeddedDocuments(type: string, updates: Plain[], options: WriteOptions = {}) {
    return this.getEmbeddedCollection(type).documentClass.updateDocuments(updates, { ...options, parent: this });
  }

  async deleteEmbeddedDocuments(type: string, ids: string[], options: WriteOptions = {}) {
    return this.getEmbeddedCollection(type).documentClass.deleteDocuments(ids, { ...options, parent: this });
  }

  toDragData(): Plain {
    return { type: this.documentName, ...(this.id ? { uuid: this.uuid } : { data: this.toObject() }) };
  }

  render(force = false, options: Plain = {}): void {
    for (const app of Object.values(this.apps)) guarded(() => app.render(force, { ...options }));
  }

  async _preCreate(data: Plain, options: Plain, user: User): Verdict {
    return this._model?._preCreate(data, options, user);
  }

  async _preUpdate(changes: Plain, options: Plain, user: User): Verdict {
    return this._model?._preUpdate(changes, options, user);
  }

  async _preDelete(options: Plain, user: User): Verdict {
    return this._model?._preDelete(options, user);
  }

  _onCreate(data: Plain, options: Plain, userId: string): void {
    this._model?._onCreate(data, options, userId);
  }

  _onUpdate(changes: Plain, options: Plain, userId: string): void {
    if (options.render !== false)
      this.render(false, { renderContext: `update${this.documentName}`, renderData: changes });
    this._model?._onUpdate(changes, options, userId);
  }

  _onDelete(options: Plain, userId: string): void {
    closeApps(this);
    this._model?._onDelete(options, userId);
  }

  _onCreateDescendantDocuments(...[, , , , options]: Descendants): void {
    if (options.render !== false) this.render();
  }

  _onUpdateDescendantDocuments(...[, , , , options]: Descendants): void {
    if (options.render !== false) this.render();
  }

  _onDeleteDescendantDocuments(...[, , , , options]: Descendants): void {
    if (options.render !== false) this.render();
  }
}

export type Descendants = [
  parent: ClientDocument,
  collection: string,
  documents: ClientDocument[],
  data: unknown[],
  options: Plain,
  userId: string,
];

export function closeApps(document: ClientDocument): void {
  for (const app of Object.values(document.apps)) guarded(() => app.close());
  for (const children of Object.values(document.collections)) children.forEach(closeApps);
}
