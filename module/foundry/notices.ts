import { type Blank, spell } from "../rules/text";

export const translate = (key: string): string => game.i18n?.localize(key) ?? key;

/** Words in this user's language, as plain text. `name` gives the name of each character that they mention. */
export function say(words: Blank, name: (uuid: string) => string = () => translate("PNP.Card.Someone")): string {
  return spell(words, { translate, name });
}

/** Foundry draws a notification as HTML, so plain text is escaped. */
export function notify(level: "info" | "warn" | "error", message: string): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(message));
}
