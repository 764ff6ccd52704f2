import { once } from "es-toolkit";
import { rulings } from "../../data/settings";
import { signed, type TextArg } from "../../engine";
import { localizeForViewer } from "../../foundry/live/viewer";
import { asset, formats, icon, translate } from "../../foundry";
import { LADDER } from "../../games";
import { shownTrait } from "../trait-names";

/** A chance that is possible is never shown as 0%, nor one that can fail as 100%. */
export function percent(chance: number): string {
  const rounded = Math.round(chance * 100);
  const written = (hundredths: number) => formats().percent.format(hundredths / 100);
  if (rounded === 0 && chance > 0) return `<${written(1)}`;
  return rounded === 100 && chance < 1 - 1e-12 ? `>${written(99)}` : written(rounded);
}

/** C1: the world's name for a result. */
export function resultName(result: number): string {
  const rung = LADDER.find((each) => each.result === result);
  return rung ? rulings().ladder[rung.id] || translate(`PNP.Ladder.${rung.id}`) : "";
}

/** Every template in a `parts` folder is a partial, named `pnp-` and its file name. */
const PARTIALS = Object.keys(import.meta.glob("./**/parts/*.hbs", { base: "../../../templates" })).map((file) => {
  return [file.replace(/^.*\/(.*)\.hbs$/, "pnp-$1"), asset(file.replace("./", "templates/"))] as const;
});

export function registerHelpers(): void {
  const { SafeString, escapeExpression: escape } = Handlebars;
  Handlebars.registerHelper({
    "pnp-icon": (name: string) => {
      const url = escape(icon(encodeURIComponent(name)));
      return new SafeString(`<span class="pnp-icon" aria-hidden="true" style="mask-image: url('${url}')"></span>`);
    },
    /** Takes a Text, a user's own words, or a key whose placeholders are given as named arguments. */
    "pnp-localize": (words: TextArg, { hash }: { hash: Record<string, TextArg> }) => {
      const isKey = typeof words === "string" && Object.keys(hash).length > 0;
      return localizeForViewer(isKey ? { key: words, args: hash } : (words ?? ""));
    },
    /** A textarea's content. Bare line breaks would be indented along with a partial, and a leading one dropped. */
    "pnp-text": (words: string) => new SafeString(`&#10;${escape(words).replaceAll("\n", "&#10;")}`),
    /** The attributes for a hint: Foundry's tooltip, which takes HTML, and the same words for a screen reader. */
    "pnp-hint": (words: string) =>
      new SafeString(`data-tooltip="${escape(escape(words))}" aria-description="${escape(words)}"`),
    "pnp-signed": signed,
    "pnp-percent": percent,
    "pnp-result": resultName,
    "pnp-trait": shownTrait,
  });
}

/** Resolves once our partials can be used. Chat is drawn before the game is ready, so it waits for this. */
export const partialsLoaded = once(() => foundry.applications.handlebars.loadTemplates(Object.fromEntries(PARTIALS)));

export async function renderTemplate(path: string, context: object): Promise<string> {
  await partialsLoaded();
  return foundry.applications.handlebars.renderTemplate(path, { ...context });
}
