import { foundry as portable } from "../data";
import { isPlain, type Plain } from "../shared/objects";
import { debounce } from "./activity";
import { generation } from "./address";
import { ActiveEffectConfig } from "./apps/active-effect-config";
import { ApplicationV2, instances } from "./apps/application";
import { CombatTracker } from "./apps/combat-tracker";
import { DialogV2, FilePicker } from "./apps/dialog";
import { getTemplate, Handlebars, loadTemplates, renderTemplate } from "./apps/handlebars";
import { JournalEntryPageHandlebarsSheet, JournalEntrySheet, SourceSheet } from "./apps/journal";
import { HandlebarsApplicationMixin } from "./apps/parts";
import { DocumentSheetConfig } from "./apps/sheet-registry";
import { ActorSheetV2, DocumentSheetV2, ItemSheetV2 } from "./apps/sheets";
import { TextEditor } from "./apps/text-editor";
import { Token, TokenTurnMarker } from "./canvas/token";
import { socket } from "./connection";
import { Roll } from "./dice/roll";
import { Die } from "./dice/terms";
import { ActiveEffect, ActiveEffectData } from "./documents/active-effect";
import { Actor } from "./documents/actor";
import { operators } from "./documents/changes";
import { ChatMessage } from "./documents/chat-message";
import { Combat } from "./documents/combat";
import { Combatant } from "./documents/combatant";
import { ClientDocument } from "./documents/document";
import { RegionDocument, Scene, TokenDocument } from "./documents/scene";
import { Folder, Item, JournalEntry, JournalEntryPage, Macro, User } from "./documents/simple";
import { fromUuid, fromUuidSync } from "./documents/uuid";
import { modifyBatch } from "./documents/writes";
import { strict } from "./faults";
import { saveDataToFile } from "./files";
import { Hooks } from "./hooks";
import { i18n } from "./i18n";
import { keybindings } from "./keybindings";
import { MODE_KEY, MODES } from "./privacy";
import { Setting, settings } from "./settings";
import { canvas, CONFIG, CONST, game, ui, type Manifest } from "./state";
import { Tour, tours } from "./tours";

const documents = {
  ActiveEffect,
  Actor,
  ChatMessage,
  Combat,
  Combatant,
  Folder,
  Item,
  JournalEntry,
  JournalEntryPage,
  Macro,
  RegionDocument,
  Scene,
  Setting,
  TokenDocument,
  User,
};

export const clipboard: string[] = [];

function namespace(name: string, members: Plain): Plain {
  const entries = Object.entries(members).map(([key, inner]) => [
    key,
    isPlain(inner) ? namespace(`${name}.${key}`, inner) : inner,
  ]);
  return strict(name, Object.fromEntries(entries) as Plain);
}

const foundry = namespace("foundry", {
  abstract: { ...portable.abstract, Document: ClientDocument },
  canvas: { placeables: { Token, tokens: { TokenTurnMarker } } },
  data: portable.data,
  documents: { ...documents, ...(generation === 14 && { modifyBatch }) },
  dice: { Roll, terms: { Die } },
  nue: { Tour },
  utils: {
    ...portable.utils,
    debounce,
    fromUuid,
    fromUuidSync,
    saveDataToFile,
  },
  applications: {
    instances,
    api: { ApplicationV2, DialogV2, DocumentSheetV2, HandlebarsApplicationMixin },
    apps: { DocumentSheetConfig, FilePicker },
    handlebars: { getTemplate, loadTemplates, renderTemplate },
    sheets: { ActorSheetV2, ItemSheetV2, journal: { JournalEntryPageHandlebarsSheet } },
    sidebar: { tabs: { CombatTracker } },
    ux: { TextEditor },
  },
});

function configure(): void {
  const extras: Record<string, Plain> = {
    ActiveEffect: generation === 14 ? { dataModels: { base: ActiveEffectData } } : {},
    Actor: { trackableAttributes: {} },
    Combat: { initiative: { formula: null, decimals: 2 }, settings: { turnMarker: { enabled: true } } },
    Token: { objectClass: Token },
    ChatMessage: generation === 14 ? { modes: MODES } : {},
  };
  for (const documentClass of Object.values(documents)) {
    const name = documentClass.documentName;
    const config = { documentClass, dataModels: {}, typeLabels: {}, typeIcons: {}, ...extras[name] };
    Object.assign(CONFIG, { [name]: strict(`CONFIG.${name}`, config) });
  }
  const dice = { rolls: [Roll], randomUniform: () => Math.random(), ...(generation === 13 && { rollModes: MODES }) };
  Object.assign(CONFIG, {
    statusEffects: [
      { id: "dead", name: "Dead", img: "icons/svg/skull.svg" },
      { id: "blind", name: "Blind", img: "icons/svg/blind.svg" },
      { id: "invisible", name: "Invisible", img: "icons/svg/invisible.svg" },
    ],
    specialStatusEffects: { DEFEATED: "dead", BLIND: "blind", INVISIBLE: "invisible" },
    Dice: strict("CONFIG.Dice", dice),
    TextEditor: strict("CONFIG.TextEditor", { enrichers: [] }),
    ui: strict("CONFIG.ui", { combat: CombatTracker }),
  });
  settings.register("core", MODE_KEY, { scope: "client", type: String, default: Object.keys(MODES)[0] });
  settings.register("core", "combatTrackerConfig", { scope: "world", type: Object, default: { skipDefeated: false } });
}

/** Many tables are reached over plain http, where a browser withholds these. */
function removeSecureContextApis(): void {
  for (const name of ["locks", "clipboard"]) Reflect.deleteProperty(Navigator.prototype, name);
  for (const name of ["randomUUID", "subtle"]) Reflect.deleteProperty(Crypto.prototype, name);
}

export function installGlobals(system: Manifest): void {
  const realClipboard = navigator.clipboard;
  async function copyPlainText(text: string): Promise<void> {
    clipboard.push(text);
    await realClipboard.writeText(text).catch(() => undefined);
  }
  removeSecureContextApis();
  Object.assign(game, {
    system,
    i18n,
    settings,
    socket,
    keybindings,
    tours,
    modules: new Map(),
    version: `${generation === 13 ? "13.351" : "14.367"} (practice table, not Foundry)`,
    release: strict("game.release", { generation }),
    clipboard: strict("game.clipboard", { copyPlainText }),
  });
  Object.defineProperty(game, "combat", { get: () => game.combats?.viewed });
  configure();
  DocumentSheetConfig.registerSheet(JournalEntry, "core", JournalEntrySheet);
  DocumentSheetConfig.registerSheet(JournalEntryPage, "core", SourceSheet, { types: ["text"] });
  DocumentSheetConfig.registerSheet(ActiveEffect, "core", ActiveEffectConfig);
  DocumentSheetConfig.registerSheet(Macro, "core", SourceSheet);
  const globals = { foundry, game, ui, canvas, CONFIG, CONST, Hooks, Handlebars, Roll, fromUuid, fromUuidSync };
  Object.assign(globalThis, globals, documents, generation === 14 ? operators : {});
}
