import { Refusal } from "../../../engine";
import { template } from "../../../foundry";
import type { Handlers } from "../../base/windows";
import { openMap } from "../../open-map";
import { pageSheetWith } from "../../page-sheet";
import { registerSheet } from "../../sheets/document-sheet";

/** Shows a saved map. It is edited by loading it into an encounter, so editing the page only renames it. */
class MapPageSheet extends pageSheetWith(template("areas/page")) {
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
