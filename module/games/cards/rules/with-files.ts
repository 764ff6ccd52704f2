export * from "./index";
export { type DeckFileSettings, type FileCard, formatDeck, parseDeck } from "../deck-file";
