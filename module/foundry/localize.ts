import { formatText, type TextArg } from "../engine";

export const translate = (key: string): string => game.i18n?.localize(key) ?? key;

/** Plain text in this user's language. A character for whom `nameOf` gives no name is "Someone". */
export function localize(words: TextArg, nameOf?: (uuid: string) => string | null | undefined): string {
  return formatText(words, { translate, name: (uuid) => nameOf?.(uuid) ?? translate("PNP.Card.Someone") });
}

/** Foundry draws a notification as HTML, so plain text is escaped. */
export function notify(level: "info" | "warn" | "error", message: string): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(message));
}
