import { text } from "../../shared/objects";
import { getDragEventData, setDragData } from "../apps/drag-drop";
import type { ActorSheetV2 } from "../apps/sheets";
import type { Actor } from "../documents/actor";
import type { ClientDocument } from "../documents/document";
import type { Item, Macro } from "../documents/simple";
import { fromUuid } from "../documents/uuid";
import { strict } from "../faults";
import { Hooks } from "../hooks";
import { typeLabel } from "../i18n";
import { canvas, game, mirror } from "../state";
import { askForNew, askForOwnership, askToDelete, nounFor } from "./create";
import { dropZone, h, iconButton, live, type Child } from "./dom";
import { tell } from "./notifications";
import { placeToken } from "./roster";

interface Entry {
  uuid: string;
  documentName: string;
  name: string;
  img?: string | null;
  type?: string;
}

async function open(uuid: string): Promise<void> {
  await (await fromUuid(uuid))?.sheet?.render(true);
}

/** The keyboard's way to drop an item on a sheet. */
async function give(uuid: string): Promise<void> {
  const actor = canvas.tokens?.controlled[0]?.actor ?? game.user.character;
  if (!actor) return tell("Select a token first.", "warning");
  const item = (await fromUuid(uuid)) as Item;
  const sheet = (await actor.sheet?.render(true)) as ActorSheetV2 | undefined;
  await sheet?._onDropItem(new DragEvent("drop"), item);
}

function use({ uuid, documentName, name }: Entry): Child {
  if (documentName === "Item") return iconButton("give", `Give ${name} to the selected token`, () => give(uuid));
  const run = async () => ((await fromUuid(uuid)) as Macro).execute();
  return documentName === "Macro" && iconButton("run", `Run ${name}`, run);
}

export function entryRow(entry: Entry, ...controls: Child[]): HTMLElement {
  const { uuid, documentName, name, img, type } = entry;
  const ondragstart = (event: DragEvent) => setDragData(event, { type: documentName, uuid });
  const picture = h("img", { src: img ?? "icons/svg/book.svg", alt: "", draggable: "false", loading: "lazy" });
  const words = h("span", {}, h("span.entry-name", {}, name), type && h("small", {}, typeLabel(documentName, type)));
  const opener = h("button.entry-open", { "data-key": "open", onclick: () => open(uuid) }, picture, words);
  const attributes = { draggable: "true", ondragstart, "data-key": uuid, "data-uuid": uuid };
  return h("li.entry", attributes, opener, h("span.entry-controls", {}, use(entry), controls));
}

/** The copy of a compendium's document in the world, or a document of the world itself. */
export async function imported(uuid: string): Promise<ClientDocument | undefined> {
  const source = await fromUuid(uuid);
  const pack = game.packs.get(source?.pack);
  if (!source || !pack) return source ?? undefined;
  const collection = mirror.collections.get(source.documentName);
  const copy = await collection?.importFromCompendium(pack, source.id, { folder: null });
  if (copy) tell(`Imported ${source.name}.`, "info");
  return copy as ClientDocument | undefined;
}

function row(document: ClientDocument): HTMLElement {
  const { name, documentName } = document;
  return entryRow(
    document,
    game.user.isGM && [
      documentName === "Actor" && iconButton("place", `Place ${name} as a token`, () => placeToken(document as Actor)),
      iconButton("key", `Ownership of ${name}`, () => askForOwnership(document)),
      iconButton("trash", `Delete ${name}`, () => askToDelete(document)),
    ],
  );
}

export function directory(documentName: string): HTMLElement {
  const noun = nounFor(documentName);
  function take(event: DragEvent): unknown {
    const { type, uuid } = getDragEventData(event);
    return game.user.isGM && type === documentName && imported(text(uuid));
  }
  const root = h("div.directory", dropZone(take));
  const name = `${documentName}Directory`;
  const announce = () => Hooks.callAll(`render${name}`, strict(name, {}), root);
  const draw = () => {
    const all = mirror.collections.get(documentName)?.filter((document) => document.visible) ?? [];
    all.sort((a, b) => a.name.localeCompare(b.name));
    const folders = [...new Set(all.map(({ folder }) => folder ?? null))];
    folders.sort((a, b) => (a && b ? a.name.localeCompare(b.name) : a ? -1 : 1));
    const create = { "data-key": "create", onclick: () => askForNew(documentName) };
    return [
      h("div.header-actions", {}, game.user.isGM && h("button.wide", create, `Create ${noun}`)),
      folders.map((folder) => [
        (folder ?? folders.length > 1) && h("h3", {}, folder?.name ?? "Not in a folder"),
        h("ul.plain", {}, all.filter((document) => (document.folder ?? null) === folder).map(row)),
      ]),
      !all.length &&
        h(
          "p.empty",
          {},
          game.user.isGM ? `Create one, or import one from a compendium.` : "Nothing has been shared with you.",
        ),
    ];
  };
  return live(root, [documentName, "Folder"], draw, announce);
}
