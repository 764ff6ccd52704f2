import { text } from "../../engine";
import type { Exchange } from "../../referee/exchange";
import { linesFor, outcomes, view, type Viewer } from "../../referee/view";
import { localize } from "../localize";
import { viewerOf } from "./viewer";

/** Each viewer's card is drawn in place of this element. It also keeps Foundry from drawing the rolls itself. */
export const SLOT = "pnp-card-slot";

const slot = (html: string): string => `<div class="${SLOT}">${html}</div>`;

/** Every client can read a message's content, so a private one says nothing. */
export const BLANK_CONTENT = slot("");

function publicLine(exchange: Exchange, anyPlayer: Viewer): string {
  const seen = view(exchange, anyPlayer);
  const name = (uuid: string) => seen.cast.get(uuid)?.name;
  const { title, subtitle, state } = seen;
  const heading = title && subtitle ? text("PNP.Card.Heading", { title, subtitle }) : title;
  const phrases = [heading ?? [], outcomes(seen), state === "undone" ? text("PNP.Card.Undone") : []].flat();
  return phrases.map((words) => localize(words, name).replace(/(?<![.?!])$/, ".")).join(" ");
}

/** The content of a public card: one plain line, as any player would know it, for an export of the chat log. */
export function publicContent(record: Exchange): string {
  const anyPlayer = { ...viewerOf(), isGM: false, mayRead: () => true, owns: () => false, knows: () => false };
  const line = linesFor(record, anyPlayer)
    .map((exchange) => publicLine(exchange, anyPlayer))
    .join(" ");
  // Foundry would roll whatever a name holds in double brackets.
  return slot(foundry.utils.escapeHTML(line).replaceAll("[", "&#91;"));
}
