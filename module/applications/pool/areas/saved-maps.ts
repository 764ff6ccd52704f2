import { MapPageData } from "../../../data/models";
import { confirm } from "../../../documents/confirm";
import { Refusal, text } from "../../../engine";
import { currentUser, translate } from "../../../foundry";
import { loadMap } from "../../../games/pool/areas/actions/reshape-map";
import { withoutHiddenAreas } from "../../../games/pool/areas/rules/map";
import type { StoredMap } from "../../../games/pool/schema/map";
import { submitFromClick } from "../../base/click";
import { promptForm } from "../../base/form";
import { pageOptions, promptSavePage, savedPages } from "../../saved-pages";
import { drawing } from "./drawing";
import { boxAround } from "./geometry";
import { mapOf, positionsOf, withAllPinned } from "./pins";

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
  const pages = await savedPages("map");
  if (!pages.length) throw new Refusal("PNP.Map.Saved.None");
  const find = (uuid: string) => pages.find((page) => page.uuid === uuid);
  return promptForm({
    title: translate("PNP.Map.Saved.LoadTitle"),
    submitLabel: translate("PNP.Map.Saved.Load"),
    partial: "pnp-map-load-form",
    initial: { page: pages[0]?.uuid },
    context: (values) => ({
      pages: pageOptions(pages, values.text("page")),
      names: savedMapOf(find(values.text("page")))
        ?.map.areas.slice(0, 30)
        .map(({ name }) => name),
      replaces: mapOf(combat).areas.length > 0,
    }),
    submit: (values) => load(combat, find(values.text("page"))),
  });
}

export function promptSave(combat: Combat): Promise<JournalEntryPage | undefined> {
  return promptSavePage({
    type: "map",
    title: translate("PNP.Map.Saved.SaveTitle"),
    hint: translate("PNP.Map.Saved.Hint"),
    system: async () => ({ map: await withAllPinned(mapOf(combat)) }),
  });
}

export function savedMapOf(page: unknown): { name: string; map: StoredMap } | undefined {
  if (!(page instanceof foundry.documents.JournalEntryPage)) return undefined;
  const system: unknown = page.system;
  return system instanceof MapPageData ? { name: page.name, map: system.stored.map } : undefined;
}
