import type { Plain } from "./objects";

/** The table lives under a route prefix, so that a URL starting with "/" breaks here as it does on such a server. */
export const PREFIX = "/table/";
export const MAX_MESSAGE_BYTES = 4 * 1024 * 1024;

/** Answers each `path` in its query with that file's text, or with null. The limit keeps the address short enough. */
export const BATCH = "batch.json";
export const MAX_BATCH = 64;

export const SEATS = {
  gm: { _id: "practiceGM000001", name: "Gamemaster", role: 4, color: "#c9803a" },
  gm2: { _id: "practiceGM000002", name: "Second GM", role: 4, color: "#b0629e" },
  player1: { _id: "practicePlayer01", name: "Player 1", role: 1, color: "#3f8fd0" },
  player2: { _id: "practicePlayer02", name: "Player 2", role: 1, color: "#4a9e6b" },
};
export type Seat = keyof typeof SEATS;
export const isSeat = (name: string | null): name is Seat => name !== null && Object.hasOwn(SEATS, name);

/** In the order in which a window loads them. */
export const WORLD_TYPES = [
  "Setting",
  "User",
  "Folder",
  "Actor",
  "Item",
  "Scene",
  "Combat",
  "JournalEntry",
  "Macro",
  "ChatMessage",
];

/** For each document type, the field that holds each type of embedded document. */
export const EMBEDDED: Record<string, Record<string, string> | undefined> = {
  Actor: { Item: "items", ActiveEffect: "effects" },
  Item: { ActiveEffect: "effects" },
  Scene: { Token: "tokens", Region: "regions" },
  Combat: { Combatant: "combatants" },
  JournalEntry: { JournalEntryPage: "pages" },
};

/** Every stored document, listed under the name of its type. */
export type WorldData = Record<string, Plain[]>;

export interface Operation {
  action: "create" | "update" | "delete";
  type: string;
  /** The uuid of the parent. An unlinked token is the parent of its actor. */
  parent: string | null;
  /** Whole documents, changes, or for a deletion nothing more than `_id`. */
  data: Plain[];
  options: Plain;
  /** Where a change of combatants leaves the encounter's `turn`. */
  turn?: number | null;
}

/** A write's `rest` is the other operations of its batch. Either all of them are committed, in order, or none is. */
export type Request =
  | { kind: "write"; id: number; operation: Operation; rest?: Operation[] }
  | { kind: "emit"; channel: string; payload: unknown }
  | { kind: "ping" | "claimSample" | "sampleDone" | "reset"; id: number };

export type Notice =
  | { kind: "hello"; world: WorldData; active: string[]; wantsSample: boolean }
  | { kind: "commit"; operation: Operation; rest?: Operation[]; user: string; id?: number }
  | { kind: "reply"; id: number; value?: boolean; error?: string; forbidden?: boolean }
  | { kind: "emit"; channel: string; payload: unknown; user: string }
  | { kind: "presence"; user: string; active: boolean }
  | { kind: "reset" };
