import type { Text } from "../../engine";
import { localize, translate } from "../../foundry";
import { htmlToText } from "../../games/common/rich-text";
import { labelFor, ROLL_LINK } from "../macros/link-label";

const DOCUMENT_LINK = /@UUID\[([^\]#]+)[^\]]*\](?:\{([^}]+)\})?/g;

function nameAt(uuid: string): string {
  try {
    const found = foundry.utils.fromUuidSync(uuid);
    if (found && "name" in found && typeof found.name === "string") return found.name;
  } catch {
    // Foundry throws for a document inside a compendium's entry that is not loaded.
  }
  return translate("PNP.RichText.Link");
}

/** Rich text as plain words, for a tooltip, a row or paper. A link reads as its label. Only an owner may read `secrets`. */
export function readableText(html: string, secrets = false): string {
  return htmlToText(html, { secrets })
    .replace(DOCUMENT_LINK, (_link, uuid: string, label?: string) => label ?? nameAt(uuid))
    .replace(
      ROLL_LINK,
      (_link, word: string, source: string, label?: string) => label ?? localize(labelFor(word.toLowerCase(), source)),
    );
}

/** The same, line by line. Blank text has none. */
export function readableLines(html: string, secrets = false): string[] {
  const words = html && readableText(html, secrets);
  return words ? words.split("\n") : [];
}

/** A hint that is either a Text of ours or an item's description. */
export const readableHint = (hint: Text | string): Text | string =>
  typeof hint === "string" ? readableText(hint) : hint;
