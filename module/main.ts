import { api } from "./api";
import { registerDirectoryButtons } from "./applications/actor-directory";
import { startAnnouncing } from "./applications/base/announce";
import { registerHelpers } from "./applications/base/helpers";
import { watchPendingWrites } from "./applications/base/pending-writes";
import { registerChatCards } from "./applications/chat/card";
import { watchQuestions } from "./applications/chat/questions";
import { registerKeys } from "./applications/help/keys";
import { registerTours } from "./applications/help/tours";
import { welcomeOnce } from "./applications/help/welcome";
import { registerHotbar } from "./applications/macros/hotbar";
import { registerLinks } from "./applications/macros/links";
import { registerWindows } from "./applications/register";
import { watchTargets } from "./applications/targets";
import { registerTokenHooks } from "./applications/token-hooks";
import { popOutForFights } from "./applications/tracker/pop-out";
import { SystemTracker } from "./applications/tracker/tracker";
import { MODELS } from "./data/models";
import { registerSettings } from "./data/settings";
import { HEALTH } from "./data/token-settings";
import { PoolRoll } from "./dice/pool-roll";
import { PullRoll } from "./dice/pull-roll";
import { SystemActiveEffect } from "./documents/active-effect";
import { SystemActor } from "./documents/actor";
import { SystemMessage } from "./documents/chat-message";
import { SystemCombat } from "./documents/combat";
import { SystemCombatant } from "./documents/combatant";
import { SystemItem } from "./documents/item";
import { openWorld, registerMigrations } from "./documents/migration";
import { numberCopies } from "./documents/numbering";
import { SystemToken } from "./documents/token";
import { registerMarkers, rulingsChanged, startUpkeep } from "./documents/upkeep";
import { translateRefusalsWith } from "./engine";
import { hooks, translate } from "./foundry";
import { watchCanvas } from "./foundry/canvas";
import { registerTurnMarkers } from "./foundry/canvas/turn-markers";
import { supportAutomatedAnimations } from "./foundry/modules/automated-animations";
import { supportBabele } from "./foundry/modules/babele";
import { supportDiceSoNice } from "./foundry/modules/dice-so-nice";
import { asReferee, claimChanged, startReferee } from "./foundry/socket/referee";

/** `Object.assign` gets past the types, which know none of our subtypes. */
function configure(): void {
  Object.assign(CONFIG.Actor, { documentClass: SystemActor });
  Object.assign(CONFIG.ActiveEffect, { documentClass: SystemActiveEffect });
  Object.assign(CONFIG.Item, { documentClass: SystemItem });
  Object.assign(CONFIG.ChatMessage, { documentClass: SystemMessage });
  Object.assign(CONFIG.Combat, { documentClass: SystemCombat });
  Object.assign(CONFIG.Combatant, { documentClass: SystemCombatant });
  Object.assign(CONFIG.Token, { documentClass: SystemToken });
  Object.assign(CONFIG.ui, { combat: SystemTracker });
  for (const name of ["Actor", "Item", "ChatMessage", "JournalEntryPage", "Combat", "Combatant"] as const) {
    Object.assign(CONFIG[name].dataModels, MODELS[name]);
  }
  const trackable = () => ({ bar: [HEALTH], value: ["drama"] });
  CONFIG.Actor.trackableAttributes = { pool: trackable(), cards: trackable() };
  // Added after core's own Roll, which goes on serving `/r`.
  const rolls: unknown[] = CONFIG.Dice.rolls;
  rolls.push(PoolRoll, PullRoll);
}

Hooks.once("init", () => {
  translateRefusalsWith(translate);
  configure();
  registerSettings({ play: rulingsChanged, referee: claimChanged });
  registerMigrations();
  registerMarkers();
  registerTurnMarkers();
  registerHelpers();
  registerChatCards();
  registerWindows();
  registerDirectoryButtons();
  registerHotbar();
  registerLinks();
  registerKeys();
  registerTokenHooks();
  Object.assign(game.system ?? {}, { api });
});

hooks.on("babele.init", supportBabele);

Hooks.once("ready", () => {
  startAnnouncing();
  watchPendingWrites();
  watchTargets();
  supportDiceSoNice();
  supportAutomatedAnimations();
  watchCanvas();
  watchQuestions();
  popOutForFights();
  void registerTours();
  const welcome = () => void asReferee(welcomeOnce);
  if (!openWorld(welcome)) return;
  startUpkeep();
  numberCopies();
  void startReferee().then(welcome);
});
