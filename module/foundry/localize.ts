import { attempt, memoize } from "es-toolkit";
import { formatText, type TextArg } from "../engine";

export const translate = (key: string): string => game.i18n?.localize(key) ?? key;

/** A module can give its language any code, and `Intl` throws at one that is malformed. */
const formatsOf = memoize((lang: string) => {
  const locale = attempt(() => Intl.getCanonicalLocales(lang.replaceAll("_", "-")))[1] ?? "en";
  return {
    locale,
    plurals: new Intl.PluralRules(locale),
    percent: new Intl.NumberFormat(locale, { style: "percent" }),
  };
});

/** How this user's language writes numbers. */
export const formats = () => formatsOf(game.i18n?.lang ?? "en");

export const decimal = (value: number, digits: number): string =>
  value.toLocaleString(formats().locale, { minimumFractionDigits: digits, maximumFractionDigits: digits });

/** A translation may add forms of a key, such as `Wounds_few`. */
function plural(key: string, count: number): string | undefined {
  const form = `${key}_${formats().plurals.select(count)}`;
  return game.i18n?.has(form) ? translate(form) : undefined;
}

const separator = () => translate("PNP.ListSeparator");

/** Plain text in this user's language. A character for whom `nameOf` gives no name is "Someone". */
export function localize(words: TextArg, nameOf?: (uuid: string) => string | null | undefined): string {
  const name = (uuid: string) => nameOf?.(uuid) ?? translate("PNP.Card.Someone");
  return formatText(words, { translate, name, separator, plural });
}

/** Foundry draws a notification as HTML, so plain text is escaped. */
export function notify(level: "info" | "warn" | "error", message: string): void {
  ui.notifications?.[level](foundry.utils.escapeHTML(message));
}
