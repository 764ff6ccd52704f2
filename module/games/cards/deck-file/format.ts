import Papa from "papaparse";
import { COLUMNS, type Results } from "../../../engine/dice-and-cards";
import { checkArguments, checkedString, checkList, withLocation } from "../../../engine/input";
import { text } from "../../../engine/text";
import { checkedResult } from "../rules/ladder";
import { escapeCell } from "./escape";
import type { FileCard } from "./read-cards";

type ExportedCard = Results & Partial<FileCard>;

/** Without it, Excel reads UTF-8 as the computer's old code page. */
const BYTE_ORDER_MARK = "\ufeff";

function rowOf(card: ExportedCard): (string | number)[] {
  checkArguments(text("PNP.Term.Card"), card);
  const cell = (field: "name" | "text" | "image") => escapeCell(checkedString(field, card[field] ?? ""));
  return [cell("name"), ...COLUMNS.map((column) => checkedResult(card[column])), cell("text"), cell("image")];
}

/** The text of a CSV file with a row for each card. Saved as UTF-8, it gives `parseDeck` the same cards. */
export function formatDeck(cards: readonly ExportedCard[]): string {
  checkList(text("PNP.Term.Cards"), cards);
  const rows = Array.from(cards, (card, index) =>
    withLocation("PNP.Bad.InCard", { number: index + 1 }, () => rowOf(card)),
  );
  const body = Papa.unparse([["name", ...COLUMNS, "text", "image"], ...rows], {
    newline: "\r\n",
    // A spreadsheet may split at these too, and what follows one could start like a formula.
    quotes: (cell) => typeof cell === "string" && /[;\t]/.test(cell),
  });
  return `${BYTE_ORDER_MARK}${body}\r\n`;
}
