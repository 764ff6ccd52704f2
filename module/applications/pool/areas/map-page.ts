import { MapPageData } from "../../../data/models";
import { template } from "../../../foundry/system";
import type { StoredMap } from "../../../games/pool/schema/map";
import { type Handlers, LiveApplicationMixin, type Parts } from "../../base/windows";
import { registerSheet } from "../../sheets/document-sheet";

export function savedMapOf(page: unknown): { name: string; map: StoredMap } | undefined {
  if (!(page instanceof foundry.documents.JournalEntryPage)) return undefined;
  const system: unknown = page.system;
  return system instanceof MapPageData ? { name: page.name, map: system.stored.map } : undefined;
}

const PageSheet = foundry.applications.sheets.journal.JournalEntryPageHandlebarsSheet;
// The types leave out the parts that every page sheet is edited with.
const { header, footer } = (PageSheet as unknown as { EDIT_PARTS: Parts }).EDIT_PARTS;
const content = { template: template("areas/page") };

/** Shows a saved map. It is edited by loading it into an encounter, so editing the page only renames it. */
class MapPageSheet extends LiveApplicationMixin<{ readonly document: JournalEntryPage }>(PageSheet) {
  static VIEW_PARTS: Parts = { content };
  static EDIT_PARTS = { header, content, footer };

  protected override async context(): Promise<object> {
    const { pageContext } = await import("./saved-maps");
    const saved = savedMapOf(this.document);
    return { pnp: saved && (await pageContext(saved.map)) };
  }

  protected override actions(): Handlers {
    return {
      load: async () => {
        const { loadIntoViewed } = await import("./saved-maps");
        await loadIntoViewed(this.document);
      },
    };
  }
}

export function registerMapPage(): void {
  registerSheet("JournalEntryPage", MapPageSheet, ["map"], "PNP.Map.Title");
}
