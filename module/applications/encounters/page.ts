import { showingRefusals } from "../../documents/refusals";
import { currentUser, documentHooks, template } from "../../foundry";
import { closest, dragData } from "../base/controls";
import type { Handlers } from "../base/windows";
import { pageSheetWith } from "../page-sheet";
import { LINE_UP_CHANGED } from "./changed";
import type * as View from "./page-view";

/** It is loaded before any of its controls is drawn, and never for a player. */
let view: typeof View | undefined;

/** Shows a saved encounter to a GM. A player sees nothing of it, whatever the journal's ownership is. */
export class EncounterPageSheet extends pageSheetWith(template("encounters/page")) {
  protected override async context(): Promise<object> {
    if (!currentUser().isGM) return {};
    view ??= await import("./page-view");
    return { pnp: await view.pageContext(this.document) };
  }

  protected override renderHooks(): string[] {
    const documents = documentHooks("Actor", "Combat", "Combatant");
    return view ? [...documents, "updateJournalEntryPage", "updateUser", "canvasReady", LINE_UP_CHANGED] : [];
  }

  protected override actions(): Handlers {
    return view?.pageHandlers(this.document) ?? {};
  }

  protected override onOpen(): void {
    super.onOpen();
    view?.watchNotes(this.document, this.element, () => this.render());
    this.element.addEventListener("dragover", (event) => view && event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      const [data, row] = [dragData(event), closest(event, "[data-index]")?.dataset.index];
      void showingRefusals(() => view?.dropOnPage(this.document, data, row));
    });
  }
}
