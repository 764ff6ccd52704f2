// The entry point for Node. The browser imports pool/, areas/ and cards/ instead, which leave out the CSV code.
import "../engine/english";
import "./schema";

export * as areas from "./pool/areas/rules";
export * as cards from "./cards/rules/with-files";
export * as pool from "./pool/rules";
export { Refusal } from "../engine/refusal";
export { formatCharacter, parseCharacters } from "./character-text/published";
export type { ActorData, ActorSource, ItemData, ParsedCharacter, ParseOptions } from "./character-text/types";
