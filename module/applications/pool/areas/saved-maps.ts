import { MapPageData } from "../../../data/models";
import { confirm } from "../../../documents/confirm";
import { checkedNonBlank, Refusal, text } from "../../../engine";
import { create, currentUser, localize, notify, SYSTEM_ID, translate, writable } from "../../../foundry";
import { loadMap } from "../../../games/pool/areas/actions/reshape-map";
import { withoutHiddenAreas } from "../../../games/pool/areas/rules/map";
import type { StoredMap } from "../../../games/pool/schema/map";
import { submitFromClick } from "../../base/click";
import { promptForm } from "../../base/form";
import { drawing } from "./drawing";
import { boxAround } from "./geometry";
import { namedOptions } from "./options";
import { mapOf, positionsOf, withAllPinned } from "./pins";

const mapPages = (entries: readonly JournalEntry[]) =>
  entries.flatMap(({ pages }) => pages.filter((page) => !!savedMapOf(page)));

function pageOption({ uuid, name, parent }: JournalEntryPage) {
  const inEntry = parent && parent.name !== name && localize(text("PNP.Map.Saved.In", { name, entry: parent.name }));
  return { id: uuid, name: inEntry || name };
}

/** The compendiums of other packages can be huge, and are searched only if they are made for this system. */
async function savedPages(): Promise<JournalEntryPage[]> {
  const packs = game.packs?.filter(({ documentName, metadata: { system, packageType } }) => {
    return documentName === "JournalEntry" && (system === SYSTEM_ID || packageType !== "module");
  });
  const packed: unknown[][] = await Promise.all(packs?.map((pack) => pack.getDocuments()) ?? []);
  const entries = packed.flat().filter((entry) => entry instanceof foundry.documents.JournalEntry);
  return mapPages([...(game.journal?.contents ?? []), ...entries]);
}

/** What a journal page shows of a map: a picture that scales with the page. */
export async function pageContext(whole: StoredMap) {
  const { isGM } = currentUser();
  const map = isGM ? whole : withoutHiddenAreas(whole);
  const positions = await positionsOf(whole);
  const box = boxAround(map.areas.flatMap(({ id }) => positions.get(id) ?? []));
  const linkLabels = drawing(map, positions, { plainLinks: true }).links.map(({ label }) => label);
  return { ...drawing(map, positions), isGM, box, linkLabels };
}

async function load(combat: Combat, page: unknown): Promise<ChatMessage | undefined> {
  const saved = savedMapOf(page);
  if (!saved) throw new Refusal("PNP.Map.Saved.NotAMap");
  return submitFromClick(loadMap, {
    fight: combat.uuid ?? "",
    name: saved.name.slice(0, 200),
    map: await withAllPinned(saved.map),
  });
}

export async function loadAfterAsking(combat: Combat, page: unknown): Promise<ChatMessage | undefined> {
  const replaces = savedMapOf(page) && mapOf(combat).areas.length;
  if (replaces && !(await confirm("PNP.Map.Saved.Load", text("PNP.Map.Saved.Replaces")))) return undefined;
  return load(combat, page);
}

export async function promptLoad(combat: Combat): Promise<ChatMessage | undefined> {
  const pages = await savedPages();
  if (!pages.length) throw new Refusal("PNP.Map.Saved.None");
  const find = (uuid: string) => pages.find((page) => page.uuid === uuid);
  return promptForm({
    title: translate("PNP.Map.Saved.LoadTitle"),
    submitLabel: translate("PNP.Map.Saved.Load"),
    partial: "pnp-map-load-form",
    initial: { page: pages[0]?.uuid },
    context: (values) => ({
      pages: namedOptions(pages.map(pageOption), values.text("page")),
      names: savedMapOf(find(values.text("page")))
        ?.map.areas.slice(0, 30)
        .map(({ name }) => name),
      replaces: mapOf(combat).areas.length > 0,
    }),
    submit: (values) => load(combat, find(values.text("page"))),
  });
}

export async function promptSave(combat: Combat): Promise<true | undefined> {
  const pages = mapPages(game.journal?.contents ?? []);
  return promptForm({
    title: translate("PNP.Map.Saved.SaveTitle"),
    submitLabel: translate("PNP.Map.Saved.Save"),
    partial: "pnp-map-save-form",
    context: (values) => ({
      pages: namedOptions(pages.map(pageOption), values.text("page")),
      overwrites: values.text("page"),
      name: values.text("name"),
    }),
    async submit(values) {
      const system = { map: await withAllPinned(mapOf(combat)) };
      const old = pages.find(({ uuid }) => uuid === values.text("page"));
      const name = old?.name ?? checkedNonBlank(text("PNP.Term.Name"), values.text("name")).trim();
      if (old) await writable(old).update({ system });
      else await create("JournalEntry", { name, pages: [{ name, type: "map", system }] });
      notify("info", localize(text("PNP.Map.Saved.Done", { name })));
      return true as const;
    },
  });
}

export function savedMapOf(page: unknown): { name: string; map: StoredMap } | undefined {
  if (!(page instanceof foundry.documents.JournalEntryPage)) return undefined;
  const system: unknown = page.system;
  return system instanceof MapPageData ? { name: page.name, map: system.stored.map } : undefined;
}
