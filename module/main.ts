import { api } from "./api";
import { startAnnouncing } from "./apps/base/announce";
import { partialsLoaded, registerHelpers } from "./apps/base/helpers";
import { watchForLulls } from "./apps/base/lull";
import { registerCards } from "./apps/chat/card";
import { waitForDiceSoNice } from "./apps/dice-so-nice";
import { registerKeys } from "./apps/help/keys";
import { registerTours } from "./apps/help/tours";
import { welcomeOnce } from "./apps/help/welcome";
import { registerHotbar } from "./apps/macros/hotbar";
import { registerLinks } from "./apps/macros/links";
import { registerWindows } from "./apps/register";
import { watchTargets } from "./apps/targets";
import { SystemTracker } from "./apps/tracker/tracker";
import { MODELS } from "./data/models";
import { registerSettings } from "./data/settings";
import { PoolRoll } from "./dice/pool-roll";
import { PullRoll } from "./dice/pull-roll";
import { SystemActor } from "./documents/actor";
import { SystemMessage } from "./documents/chat-message";
import { SystemCombat } from "./documents/combat";
import { SystemCombatant } from "./documents/combatant";
import { SystemItem } from "./documents/item";
import { openWorld, registerMigrations } from "./documents/migration";
import { followRulings, registerMarkers, startUpkeep } from "./documents/upkeep";
import { asReferee, claimChanged, startReferee } from "./play/referee/referee";
import { FRAMES } from "./rules/cards/frames";

/** `Object.assign` gets past the types, which know none of our subtypes. */
function configure(): void {
  Object.assign(CONFIG.Actor, { documentClass: SystemActor });
  Object.assign(CONFIG.Item, { documentClass: SystemItem });
  Object.assign(CONFIG.ChatMessage, { documentClass: SystemMessage });
  Object.assign(CONFIG.Combat, { documentClass: SystemCombat });
  Object.assign(CONFIG.Combatant, { documentClass: SystemCombatant });
  Object.assign(CONFIG.ui, { combat: SystemTracker });
  for (const name of ["Actor", "Item", "ChatMessage", "JournalEntryPage", "Combat", "Combatant"] as const) {
    Object.assign(CONFIG[name].dataModels, MODELS[name]);
  }
  CONFIG.Actor.trackableAttributes = {
    pool: { bar: ["wounds"], value: ["drama"] },
    cards: { bar: FRAMES.map((frame) => `harm.${frame}`), value: ["drama"] },
  };
  // Added after core's own Roll, which goes on serving `/r`.
  const rolls: unknown[] = CONFIG.Dice.rolls;
  rolls.push(PoolRoll, PullRoll);
}

Hooks.once("init", () => {
  configure();
  registerSettings({ play: followRulings, referee: claimChanged });
  registerMigrations();
  registerMarkers();
  registerHelpers();
  registerCards();
  registerWindows();
  registerHotbar();
  registerLinks();
  registerKeys();
  Object.assign(game.system ?? {}, { api });
  void partialsLoaded();
});

Hooks.once("ready", () => {
  startAnnouncing();
  watchForLulls();
  watchTargets();
  waitForDiceSoNice();
  void registerTours();
  const begin = () => void asReferee(welcomeOnce);
  if (!openWorld(begin)) return;
  startUpkeep();
  void startReferee().then(begin);
});
