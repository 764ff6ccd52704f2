import { expandObject, getProperty, patched, plain, type Plain, text } from "../../shared/objects";
import type { Actor } from "../documents/actor";
import type { ClientDocument } from "../documents/document";
import type { Item } from "../documents/simple";
import { fromUuid } from "../documents/uuid";
import { fault } from "../faults";
import { Hooks } from "../hooks";
import { typeLabel } from "../i18n";
import { tell } from "../shell/notifications";
import { CONST, game } from "../state";
import { ApplicationV2, type AppOptions, type RenderOptions } from "./application";
import { FilePicker } from "./dialog";
import { DragDrop, getDragEventData, setDragData } from "./drag-drop";
import type { FormDataExtended } from "./forms";

async function submit(this: DocumentSheetV2, event: Event, form: HTMLFormElement, data: FormDataExtended) {
  if (this.isEditable) await this._processSubmitData(event, form, this._prepareSubmitData(event, form, data));
}

async function editImage(this: DocumentSheetV2, _event: Event, target: HTMLElement) {
  if (target.tagName !== "IMG") throw fault("The editImage action works only on an img element.");
  if (!this.isEditable) return;
  const path = target.dataset.edit ?? "";
  const current = text(getProperty(this.document._source, path));
  await new FilePicker({ current, callback: (file) => this.document.update({ [path]: file }) }).browse();
}

export class DocumentSheetV2 extends ApplicationV2 {
  static override DEFAULT_OPTIONS: Plain = {
    id: "{id}",
    tag: "form",
    classes: ["sheet"],
    viewPermission: 1,
    editPermission: 3,
    actions: { editImage },
    form: { handler: submit },
  };

  override _initializeApplicationOptions(options: Plain): AppOptions {
    const uniqueId = `${this.constructor.name}-${(options.document as ClientDocument).uuid.replaceAll(".", "-")}`;
    return { ...super._initializeApplicationOptions(options), uniqueId };
  }

  get document(): ClientDocument {
    return this.options.document as ClientDocument;
  }

  override get title(): string {
    const { documentName, type, name } = this.document;
    return documentName === "Actor" || documentName === "Item" ? `${typeLabel(documentName, type)}: ${name}` : name;
  }

  get isVisible(): boolean {
    return this.document.testUserPermission(game.user, this.options.viewPermission as number);
  }

  get isEditable(): boolean {
    return !this.document.pack && this.document.testUserPermission(game.user, this.options.editPermission as number);
  }

  override _canRender(options: RenderOptions): boolean {
    if (!this.isVisible && options.force) tell("You may not view that sheet.", "warning");
    return this.isVisible;
  }

  override _configureRenderOptions(options: RenderOptions): void {
    super._configureRenderOptions(options);
    if (options.renderContext && "name" in plain(options.renderData)) options.window = { title: this.title };
  }

  override async _prepareContext(options: RenderOptions): Promise<Plain> {
    const { document, isEditable: editable, id: rootId } = this;
    const own = { document, source: document._source, fields: document.schema.fields, user: game.user };
    return { ...(await super._prepareContext(options)), ...own, editable, rootId };
  }

  override async _onFirstRender(context: Plain, options: RenderOptions): Promise<void> {
    await super._onFirstRender(context, options);
    this.document.apps[this.id] = this;
  }

  override async _onRender(context: Plain, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    if (!this.isEditable) this._toggleDisabled(true);
  }

  /** Every control, buttons included, and no link. */
  _toggleDisabled(disabled: boolean): void {
    const controls = this.window.content?.querySelectorAll("input, select, textarea, button, fieldset") ?? [];
    for (const control of controls) control.toggleAttribute("disabled", disabled);
  }

  override _onClose(options: Plain): void {
    super._onClose(options);
    delete this.document.apps[this.id];
  }

  _processFormData(_event: Event, _form: HTMLFormElement, data: FormDataExtended): Plain {
    return expandObject(data.object);
  }

  /** One invalid field throws, and so blocks the whole save. */
  _prepareSubmitData(event: Event, form: HTMLFormElement, data: FormDataExtended): Plain {
    const changes = this._processFormData(event, form, data);
    this.document._class.accept(patched(this.document._own, expandObject(changes)));
    return changes;
  }

  async _processSubmitData(_event: Event, _form: HTMLFormElement, changes: Plain): Promise<void> {
    await this.document.update(changes);
  }
}

export class ItemSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Plain = { position: { width: 480 } };

  get item(): Item {
    return this.document as Item;
  }

  get actor(): Actor | null {
    return this.item.actor;
  }
}

export class ActorSheetV2 extends DocumentSheetV2 {
  static override DEFAULT_OPTIONS: Plain = { position: { width: 600 } };

  get actor(): Actor {
    return this.document as Actor;
  }

  get token(): ClientDocument | null {
    return this.actor.token;
  }

  override async _onRender(context: Plain, options: RenderOptions): Promise<void> {
    await super._onRender(context, options);
    new DragDrop({
      dragSelector: ".draggable",
      permissions: { dragstart: () => this._canDragStart(), drop: () => this._canDragDrop() },
      callbacks: { dragstart: (event) => this._onDragStart(event), drop: (event) => this._onDrop(event) },
    }).bind(this.element);
  }

  _canDragStart(): boolean {
    return this.isEditable;
  }

  _canDragDrop(): boolean {
    return this.isEditable;
  }

  async _onDragStart(event: DragEvent): Promise<void> {
    const item = this.actor.items.get((event.currentTarget as HTMLElement).dataset.itemId);
    if (item) setDragData(event, item.toDragData());
  }

  async _onDrop(event: DragEvent): Promise<unknown> {
    const data = getDragEventData(event);
    if (!Hooks.call("dropActorSheetData", this.actor, this, data)) return null;
    const dropped = await fromUuid(text(data.uuid));
    return dropped && this._onDropDocument(event, dropped);
  }

  async _onDropDocument(event: DragEvent, dropped: ClientDocument): Promise<unknown> {
    return dropped.documentName === "Item" ? this._onDropItem(event, dropped as Item) : null;
  }

  async _onDropItem(event: DragEvent, item: Item): Promise<unknown> {
    if (!this.actor.isOwner) return null;
    if (item.parent?.uuid === this.actor.uuid) return this._onSortItem(event, item);
    const options = { keepId: !this.actor.items.has(item.id) };
    const data = item.pack ? game.items.fromCompendium(item, { ...options, clearFolder: true }) : item.toObject();
    return (await this.actor.createEmbeddedDocuments("Item", [data], options))[0] ?? null;
  }

  async _onSortItem(event: DragEvent, item: Item): Promise<unknown> {
    const row = (event.target as Element).closest<HTMLElement>("[data-item-id]");
    const ids = [...(row?.parentElement?.children ?? [])].map((sibling) => (sibling as HTMLElement).dataset.itemId);
    const order = ids.filter((id) => id !== item.id && this.actor.items.get(id));
    if (!row || row.dataset.itemId === item.id) return null;
    order.splice(ids.indexOf(row.dataset.itemId), 0, item.id);
    const updates = order.map((_id, index) => ({ _id, sort: (index + 1) * CONST.SORT_INTEGER_DENSITY }));
    return this.actor.updateEmbeddedDocuments("Item", updates);
  }
}
