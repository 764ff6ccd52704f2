import { text, type Plain } from "../../shared/objects";
import type { Pack } from "../documents/pack";
import { game, type PackFolder } from "../state";
import { entryRow, imported } from "./directory";
import { h, iconButton, type Child } from "./dom";

const inOrder = (list: Plain[]) =>
  list.toSorted((a, b) => Number(a.sort ?? 0) - Number(b.sort ?? 0) || text(a.name).localeCompare(text(b.name)));

/** Its contents are drawn when it is first opened. */
function fold(name: string, contents: () => Child, attributes: Plain = {}): HTMLElement {
  const ontoggle = () => details.childElementCount === 1 && details.append(h("div", {}, contents()));
  const details = h("details", { ...attributes, ontoggle }, h("summary", {}, name));
  return details;
}

function level(pack: Pack, folderId: unknown): Child {
  const here = (entry: Plain) => (entry.folder ?? null) === folderId;
  const rows = inOrder(pack.index.filter(here)).map((entry) => {
    const [uuid, name] = [text(entry.uuid), text(entry.name)];
    const button = game.user.isGM && iconButton("import", `Import ${name}`, () => imported(uuid));
    const type = pack.documentName === "Macro" ? undefined : text(entry.type);
    return entryRow({ uuid, name, type, img: text(entry.img) || null, documentName: pack.documentName }, button);
  });
  const folders = inOrder(pack._folders.filter(here)).map(({ name, _id }) => fold(text(name), () => level(pack, _id)));
  return [folders, rows.length > 0 && h("ul.plain", {}, rows)];
}

export function compendiums(): HTMLElement {
  const left = new Set(game.packs.filter((pack) => pack.visible));
  const draw = (pack: Pack) =>
    fold(pack.title, () => level(pack, null), { class: "pack", "data-pack": pack.collection });
  function group({ name, packs = [], folders = [] }: PackFolder): Child {
    const own = packs.flatMap((id) => [...left].filter((pack) => pack.metadata.name === id && left.delete(pack)));
    return [own.length > 0 && h("h3", {}, name), own.map(draw), folders.map(group)];
  }
  const grouped = (game.system.packFolders ?? []).map(group);
  const none = !game.packs.size && h("p.empty", {}, "The system has no compendiums.");
  return h("div.directory", {}, grouped, [...left].map(draw), none);
}
