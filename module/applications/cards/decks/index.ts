// This loads at start-up, so it reaches the rest of this folder through `await import(...)`.
import { template } from "../../../foundry";
import type { Handlers } from "../../base/windows";
import { SystemItemSheet } from "../../sheets/item-sheet";
import type { Holder } from "./holder";

export function deckActions(holder: Holder): Handlers {
  return { openDeck: async ({ dataset }) => (await import("./editor")).openEditor(holder, dataset.pile) };
}

export class DeckSheet extends SystemItemSheet {
  static override DEFAULT_OPTIONS: object = { position: { width: 620 } };
  static override PARTS = { sheet: { template: template("decks/item") } };

  protected override renderHooks(): readonly string[] {
    return ["updateSetting", "createSetting"];
  }

  protected override async details(): Promise<object> {
    return (await import("./panel")).deckItemView(this.document);
  }

  protected override actions(): Handlers {
    return { ...super.actions(), ...deckActions(this.document) };
  }
}
