import { plain, text } from "../../shared/objects";
import { DialogV2 } from "../apps/dialog";
import type { ClientDocument } from "../documents/document";
import { typeLabel } from "../i18n";
import { configOf, CONST, game } from "../state";
import { h, type Child } from "./dom";

const NOUNS: Record<string, string> = { JournalEntry: "journal", JournalEntryPage: "page" };
export const nounFor = (documentName: string): string => NOUNS[documentName] ?? documentName.toLowerCase();

async function ask(title: string, label: string, ...fields: Child[]) {
  const content = h("div", {}, fields).innerHTML;
  const answer = await DialogV2.input({ window: { title }, position: { width: 340 }, content, ok: { label } });
  return answer ? plain(answer) : undefined;
}

export async function askForNew(documentName: string, parent: ClientDocument | null = null): Promise<void> {
  const { documentClass } = configOf(documentName);
  const types = "system" in documentClass.schema.fields ? documentClass.TYPES : [];
  const choices = types.map((value) => h("option", { value }, typeLabel(documentName, value)));
  const answer = await ask(
    `Create ${nounFor(documentName)}`,
    "Create",
    h("label", {}, "Name", h("input", { type: "text", name: "name", autofocus: true })),
    types.length > 0 && h("label", {}, "Type", h("select", { name: "type" }, choices)),
  );
  if (!answer) return;
  const name = text(answer.name).trim() || `New ${nounFor(documentName)}`;
  const created = (await documentClass.create({ ...answer, name }, { parent })) as ClientDocument | undefined;
  await created?.sheet?.render(true);
}

export async function askForOwnership(document: ClientDocument): Promise<void> {
  const levels = Object.entries(CONST.DOCUMENT_OWNERSHIP_LEVELS).filter(([, value]) => value >= 0);
  const fields = game.users.players.map((user) => {
    const choices = levels.map(([name, value]) => {
      const selected = value === document.getUserLevel(user);
      return h("option", { value, selected }, name.charAt(0) + name.slice(1).toLowerCase());
    });
    return h("label", {}, user.name, h("select", { name: user.id, "data-dtype": "Number" }, choices));
  });
  const ownership = await ask(`Ownership: ${document.name}`, "Save", fields);
  // Every key of this update is replaced whole, so nothing can safely be added to it on its way.
  const whole = ownership && { ownership: { ...document.ownership, ...ownership } };
  if (whole) await document.update(whole, { diff: false, recursive: false });
}

export async function confirmed(title: string, question: string): Promise<boolean> {
  return (await DialogV2.confirm({ window: { title }, content: h("p", {}, question).outerHTML })) === true;
}

export async function askToDelete(document: ClientDocument): Promise<void> {
  if (await confirmed(`Delete ${nounFor(document.documentName)}`, `Delete ${document.name}?`)) await document.delete();
}
