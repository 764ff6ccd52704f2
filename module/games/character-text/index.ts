// Characters as text. This loads on demand, and brings no words and no items of its own.
export { editsFor } from "./edits";
export type { KnownItem } from "./known-items";
export { onlyCharacter, problemTexts, type ReadCharacter, readCharacters, requireUnderstood } from "./read";
export type { Mark } from "./reading";
export type { ActorData, ActorSource } from "./types";
export { Vocabulary } from "./vocabulary";
export { asCharacter, wholeActor } from "../whole-actor";
export { writeCharacter } from "./write";
