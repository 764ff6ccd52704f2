import type { TypeDataModel } from "../data/model";
import type { Plain } from "../shared/objects";
import type { WorldData } from "../shared/protocol";
import { generation } from "./address";
import type { CombatTracker } from "./apps/combat-tracker";
import type { Enricher } from "./apps/text-editor";
import type { Point, Token } from "./canvas/token";
import type { Roll } from "./dice/roll";
import type { StatusEffect } from "./documents/active-effect";
import type { Actor } from "./documents/actor";
import type { ChatMessage } from "./documents/chat-message";
import type { Collection } from "./documents/collection";
import type { ClientDocument } from "./documents/document";
import type { Pack } from "./documents/pack";
import type { Scene } from "./documents/scene";
import type { Folder, Item, JournalEntry, Macro, User } from "./documents/simple";
import type { Combats, Scenes, Users, WorldCollection } from "./documents/world";
import { strict } from "./faults";
import type { ChatLog } from "./shell/chat";
import type { notifications } from "./shell/notifications";

export interface Manifest {
  id: string;
  title: string;
  version: string;
  esmodules?: string[];
  styles?: (string | { src: string })[];
  languages?: { lang: string; name?: string; path: string }[];
  documentTypes?: Record<string, Record<string, unknown>>;
  primaryTokenAttribute?: string;
  secondaryTokenAttribute?: string;
  packs?: { name: string; label: string; type: string; ownership?: Record<string, string> }[];
  packFolders?: PackFolder[];
  api?: { setUpSample?: (game: string, options: { players: string[] }) => Promise<unknown> };
}

export interface PackFolder {
  name: string;
  packs?: string[];
  folders?: PackFolder[];
}

interface Game {
  ready: boolean;
  paused: boolean;
  userId: string;
  system: Manifest;
  user: User;
  users: Users;
  actors: WorldCollection<Actor>;
  items: WorldCollection<Item>;
  messages: WorldCollection<ChatMessage>;
  combats: Combats;
  scenes: Scenes;
  journal: WorldCollection<JournalEntry>;
  macros: WorldCollection<Macro>;
  folders: WorldCollection<Folder>;
  packs: Collection<Pack>;
}

export interface DocumentConfig {
  documentClass: typeof ClientDocument;
  dataModels: Record<string, typeof TypeDataModel | undefined>;
  typeLabels: Record<string, string>;
  modes?: Record<string, { label: string }>;
}

interface Config {
  statusEffects: StatusEffect[];
  Combat: { initiative: { formula: string | null } };
  Token: { objectClass: typeof Token };
  specialStatusEffects: Record<string, string>;
  Dice: { rolls: (typeof Roll)[]; randomUniform: () => number };
  TextEditor: { enrichers: Enricher[] };
  ui: { combat: typeof CombatTracker };
}

const absent = (...names: string[]): Plain => Object.fromEntries(names.map((name) => [name, undefined]));

// These start nearly empty and are filled in as the table starts. What is listed as absent is so during `init`.
export const game = strict("game", {
  ready: false,
  paused: false,
  ...absent("user", "users", "actors", "items", "messages", "combats", "scenes", "journal", "macros", "folders"),
  ...absent("packs", "dice3d"),
}) as Game;
export const CONFIG = strict("CONFIG", {}) as Config;
export const ui = strict("ui", absent("notifications", "chat", "combat", "sidebar")) as unknown as {
  notifications: typeof notifications;
  chat: ChatLog;
  combat: CombatTracker;
};
export const canvas = strict("canvas", {
  ready: false,
  scene: null,
  tokens: undefined,
  interface: undefined,
}) as unknown as {
  ready: boolean;
  scene: Scene | null;
  tokens?: { controlled: Token[]; turnMarkers: Set<Token> };
  ping(point: Point): Promise<void>;
};

export const configOf = (type: string): DocumentConfig => (CONFIG as unknown as Plain)[type] as DocumentConfig;

/** This window's copy of what the server stores, and the live collections made from it. */
export const mirror = {
  world: {} as WorldData,
  collections: new Map<string, WorldCollection<ClientDocument>>(),
  activeUsers: new Set<string>(),
};

/** Tells the shell, by document type or by "selection", that something it shows may have changed. */
export const shellEvents = new EventTarget();
export const announce = (topic: string): void => void shellEvents.dispatchEvent(new Event(topic));

const DOCUMENT_OWNERSHIP_LEVELS: Record<string, number> = { INHERIT: -1, NONE: 0, LIMITED: 1, OBSERVER: 2, OWNER: 3 };

export const SHOW_ICON = { NEVER: 0, CONDITIONAL: 1, ALWAYS: 2 };

export const CONST = strict("CONST", {
  ...(generation === 14 && { ACTIVE_EFFECT_SHOW_ICON: SHOW_ICON }),
  DOCUMENT_OWNERSHIP_LEVELS,
  TOKEN_DISPOSITIONS: { SECRET: -2, HOSTILE: -1, NEUTRAL: 0, FRIENDLY: 1 },
  TOKEN_DISPLAY_MODES: { NONE: 0, CONTROL: 10, OWNER_HOVER: 20, HOVER: 30, OWNER: 40, ALWAYS: 50 },
  TOKEN_TURN_MARKER_MODES: { DISABLED: 0, DEFAULT: 1, CUSTOM: 2 },
  TEXT_ANCHOR_POINTS: { CENTER: 0, BOTTOM: 1, TOP: 2, LEFT: 3, RIGHT: 4 },
  SORT_INTEGER_DENSITY: 100000,
  DEFAULT_TOKEN: "icons/svg/mystery-man.svg",
});
