/**
 * Stored data and Foundry's globals, seen from outside. The soak imports none of the system's types, since it must not
 * share the system's opinion of what is stored.
 */
// eslint-disable-next-line @typescript-eslint/no-explicit-any
export type Loose = any;

export type Game = "pool" | "cards";
/** `gmB` is the first GM's second window. */
export type Seat = "gm" | "gmB" | "gm2" | "player1" | "player2";

export interface Doc {
  kind: "character" | "fight" | "fighter";
  uuid: string;
  system: Loose;
  game?: Game | null;
  /** The player who owns a character. */
  owner?: string;
  round?: number;
  id?: string;
  fight?: string;
  actor?: string;
  initiative?: number | null;
  hidden?: boolean;
  /** What a window works out from the stored data. */
  derived?: Loose;
}

export interface Card {
  exchange: Loose;
  progress: string;
}

export interface State {
  docs: Record<string, Doc>;
  /** Oldest first. */
  cards: Card[];
  /** The records around the lines of groups' cards. */
  groups: Card[];
  /** The ids of the intents that wait in chat for a GM. */
  requests: string[];
  /** The whispered questions. */
  prompts?: { exchange: string; question: string }[];
}

export interface Move {
  kind: string;
  args: Loose;
  /** The group check that a roll is for. */
  check?: string;
}

export interface Intent extends Move {
  id: string;
  mode?: string;
  force?: boolean;
}

/** A message on the system's socket channel, and the window that sent it. */
export interface Sent {
  seat: Seat;
  packet: Loose;
}

export type Gesture =
  | { send: Loose }
  | { api: string; args: Loose[] }
  /** `on` is `tracker` or an intent's id. `again` is the delay before a second click. */
  | { click: number; on: string; again?: number; tidy: boolean }
  | { window: "open" | "close" | "reload" }
  | { remove: string }
  | { edit: string; data?: object; status?: string };

/** `after` is in milliseconds from the start of the step. */
export type Act = Gesture & { seat: Seat; after?: number };

export interface Mischief {
  delayMessages?: number;
  duplicateMessages?: boolean;
  delayWrites?: number;
  dropAfterWrites?: number;
  /** Holds everything to and from the window for this long, in order. */
  lag?: number;
}

export interface Step {
  /** Seeds its dice and ids, so that it plays alike whichever other steps are left out. */
  n: number;
  acts: Act[];
  mischief?: Partial<Record<Seat, Mischief>>;
}

export interface Member {
  name: string;
  game: Game;
  owner?: string;
  hidden?: boolean;
  /** How many unlinked tokens it has. Without this, it has one linked token. */
  copies?: number;
  system: object;
  items: { id: string; type: string; name: string; system: object }[];
}

export interface Plan {
  seed: number;
  generation: 13 | 14;
  /** The game whose encounter is on the tracker, and in which most moves are made. */
  game: Game;
  /** Nothing is deleted or edited by hand, so undoing everything must restore the start. */
  tidy: boolean;
  rulings: Loose;
  preferences: Record<string, boolean>;
  autoPlayFoes: boolean;
  cast: Member[];
}

/** What the page reports after a step. */
export interface Outcome {
  /** The documents and messages that changed, as JSON, by uuid. Null for those that are gone. */
  changed: Record<string, string | null>;
  seats: Seat[];
  referee?: Seat;
  sent: Sent[];
  /** Breaches that only the page can see, each as its invariant and the details. */
  breaches: [string, string][];
  /** The controls that were pressed. */
  pressed: { seat: Seat; control: string }[];
  /** Something was deleted, or edited by hand. */
  tampered: boolean;
  /** The windows that lost their connection between two writes. */
  dropped: Seat[];
}
