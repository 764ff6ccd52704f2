import { Refusal } from "../../../engine";
import { template } from "../../../foundry";
import { type Handlers, LiveApplicationMixin, type Parts } from "../../base/windows";
import { openMap } from "../../open-map";
import { registerSheet } from "../../sheets/document-sheet";

const PageSheet = foundry.applications.sheets.journal.JournalEntryPageHandlebarsSheet;
// The types leave out the parts that every page sheet is edited with.
const { header, footer } = (PageSheet as unknown as { EDIT_PARTS: Parts }).EDIT_PARTS;
const content = { template: template("areas/page") };

/** Shows a saved map. It is edited by loading it into an encounter, so editing the page only renames it. */
class MapPageSheet extends LiveApplicationMixin<{ readonly document: JournalEntryPage }>(PageSheet) {
  static VIEW_PARTS: Parts = { content };
  static EDIT_PARTS = { header, content, footer };

  protected override async context(): Promise<object> {
    const { pageContext, savedMapOf } = await import("./saved-maps");
    const saved = savedMapOf(this.document);
    return { pnp: saved && (await pageContext(saved.map)) };
  }

  protected override actions(): Handlers {
    return {
      load: async () => {
        const { combat } = game;
        if (!combat) throw new Refusal("PNP.Map.Saved.NoEncounter");
        const { loadAfterAsking } = await import("./saved-maps");
        if (await loadAfterAsking(combat, this.document)) await openMap(combat);
      },
    };
  }
}

export function registerMapPage(): void {
  registerSheet("JournalEntryPage", MapPageSheet, ["map"], "PNP.Map.Title");
}
