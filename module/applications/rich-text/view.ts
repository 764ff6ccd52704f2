import DOMPurify from "dompurify";
import { isA } from "../../foundry";

export { watchEditors } from "./editors";

/**
 * Foundry's server cleans what is written to these fields, but we do not count on that for a token's own data or an
 * imported file. Controls and `data-` attributes go too, since a sheet would take them for its own.
 */
const harmless = (html: string): string =>
  html &&
  DOMPurify.sanitize(html, {
    USE_PROFILES: { html: true },
    ALLOW_DATA_ATTR: false,
    FORBID_TAGS: ["style", "form", "input", "button", "select", "textarea", "label", "dialog"],
    FORBID_ATTR: ["name"],
  });

type Holder = Actor | Item | JournalEntryPage;

/** The character whom a roll in the text is for, if the text is on one that this user can roll for. */
function rollerOf(document: Holder): string | undefined {
  const actor = isA("Item", document) ? document.actor : document;
  return isA("Actor", actor) && actor.isOwner && !actor.pack ? (actor.uuid ?? undefined) : undefined;
}

/** What the `pnp-rich-text` partial draws of some stored HTML. With the `path` that it is stored at, it can be edited. */
export async function richTextView(document: Holder, stored: string, path?: string | false) {
  const source = harmless(stored);
  const options = { relativeTo: document, secrets: document.isOwner };
  const html = source && (await foundry.applications.ux.TextEditor.implementation.enrichHTML(source, options));
  const editor = path && { path, source, uuid: document.uuid };
  const roller = rollerOf(document);
  // A redraw leaves the text alone for as long as `version` stays the same.
  return { html, editor, roller, version: JSON.stringify([html, editor, roller]) };
}
