// This brings Papa Parse with it, so in the browser reach it only through `await import(...)`.
export { MAX_BYTES } from "./decode";
export { formatDeck } from "./format";
export { type DeckFileSettings, parseDeck } from "./parse";
export type { FileCard } from "./read-cards";
