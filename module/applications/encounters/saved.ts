// Reads and edits the page of a saved encounter.
import { storedAs } from "../../data/model";
import { EncounterPageData } from "../../data/models";
import { group, Refusal, text } from "../../engine";
import { hooks, queueOf, writable } from "../../foundry";
import { encounterPageFields, type SavedEncounter } from "../../games/saved-encounter";
import { LINE_UP_CHANGED } from "./changed";

/** The edits of pages in locked compendiums, by uuid. They last until this window is reloaded. */
const unsaved = new Map<string, Partial<SavedEncounter>>();

export const isLocked = ({ pack }: JournalEntryPage): boolean => Boolean(game.packs?.get(pack ?? "")?.locked);

/** It is undefined for anything but the page of a saved encounter. */
export function savedEncounterOf(page: unknown): SavedEncounter | undefined {
  if (!(page instanceof foundry.documents.JournalEntryPage)) return undefined;
  const stored = storedAs(EncounterPageData, page);
  return stored && { ...stored, ...unsaved.get(page.uuid) };
}

export function requireSaved(page: unknown): SavedEncounter {
  const saved = savedEncounterOf(page);
  if (!saved) throw new Refusal("PNP.Encounter.NotSaved");
  return saved;
}

/** Changes some fields, after any earlier edits of the page. */
export function editSaved(page: JournalEntryPage, change: (saved: SavedEncounter) => Partial<SavedEncounter>) {
  return queueOf(page).add(async () => {
    const changes = { ...unsaved.get(page.uuid), ...change(requireSaved(page)) };
    group(encounterPageFields).check(changes, text("PNP.Encounter.Cast"));
    if (isLocked(page)) {
      unsaved.set(page.uuid, changes);
      return hooks.callAll(LINE_UP_CHANGED);
    }
    // Our sheet redraws itself in place. If the journal did, the focus would be lost at each step of a count.
    await writable(page).update({ system: changes }, { render: false });
    unsaved.delete(page.uuid);
  });
}
