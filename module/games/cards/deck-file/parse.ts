import { checkArguments } from "../../../engine/input";
import { text } from "../../../engine/text";
import { type LadderNames, resultReader } from "./cells";
import { decode } from "./decode";
import { columnsOf, findHeader, likeliestSheet } from "./header";
import { type FileCard, readCards } from "./read-cards";
import { type Sheet, splitEveryWay } from "./rows";

export interface DeckFileSettings {
  ladder?: LadderNames;
}

export const csvSheet = (bytes: Uint8Array): Sheet => likeliestSheet(splitEveryWay(decode(bytes)));

/** Reads a CSV file of cards, all or nothing: one entry for each copy, or a refusal that names the row and column. */
export function parseDeck(bytes: Uint8Array, settings: DeckFileSettings = {}): FileCard[] {
  checkArguments(text("PNP.Term.Settings"), settings);
  const readResult = resultReader(settings.ladder ?? {});
  const sheet = csvSheet(bytes);
  const header = findHeader(sheet);
  // A script must be able to read back whatever `formatDeck` wrote, and that has a row for each copy.
  return readCards(sheet, { header, columns: columnsOf(header), readResult, allowsLongText: true });
}
