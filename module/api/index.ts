import * as v from "valibot";
import { submitFromClick } from "../applications/base/click";
import { attack, owned, pull, roll } from "../applications/games";
import { postWelcome } from "../applications/help/welcome";
import { type Usable, use, weaponId } from "../applications/macros/use";
import { chosenTargets } from "../applications/targets";
import { PoolRoll } from "../dice/pool-roll";
import { PullRoll } from "../dice/pull-roll";
import { undoWithLater } from "../documents/confirm";
import { showingRefusals, showRefusal } from "../documents/refusals";
import { type Game, parse, Refusal, text, undo, valueAt } from "../engine";
import { messageIndex } from "../foundry/live/chat";
import { submit } from "../foundry/socket/submit";
import { areaRules, cardRules, poolRules } from "../games";
import { GAME_IDS } from "../games/common/character";
import { registerTactic } from "../games/common/tactics/registry";
import { loadActions, loadDeckFile } from "../games/on-demand";
import { actorOf, numeric, parseOptions, PULL_OPTIONS, ROLL_OPTIONS, uuidsOf, type Who } from "./arguments";

/** Wraps a function of the API. A refusal is shown to the user and then thrown on, so that the macro stops. */
function apiCall<A extends unknown[], R>(call: (...args: A) => R | Promise<R>): (...args: A) => Promise<R> {
  return async (...args) => {
    try {
      return await call(...args);
    } catch (error) {
      if (error instanceof Refusal) showRefusal(error);
      throw error;
    }
  };
}

const effects = () => import("./effects");
const characterText = () => import("./character-text");

type PartyCalls = typeof import("./party");

const partyCall = (name: keyof PartyCalls) =>
  apiCall(async (...args: [unknown?, unknown?, unknown?]) => (await import("./party"))[name](...args));

const anything = v.optional(v.unknown());
const rollRequest = v.object({ users: v.array(v.string()), trait: v.string(), difficulty: numeric });

/** `game.system.api`. docs/macros.md describes it, and every later release keeps it working. */
export const api = Object.freeze({
  roll: apiCall((who: Who, options?: object) => roll(actorOf(who), parseOptions(ROLL_OPTIONS, options))),

  pull: apiCall((who: Who, options: object) => pull(actorOf(who), parseOptions(PULL_OPTIONS, options))),

  attack: apiCall((who: Who, options?: object) => {
    const actor = owned(actorOf(who));
    const entries = { weapon: anything, targets: anything, difficulty: numeric, subdue: v.optional(v.boolean()) };
    const { weapon, targets, ...rest } = parseOptions(entries, options);
    return attack(actor, {
      ...rest,
      weapon: weapon === undefined || weapon === null ? undefined : weaponId(actor, weapon),
      targets: targets === undefined ? chosenTargets() : uuidsOf(targets),
    });
  }),

  addEffect: apiCall(async (who: Who | Who[], effect: object) => (await effects()).addEffect(who, effect)),
  hazard: apiCall(async (who: Who | Who[], hazard: object) => (await effects()).hazard(who, hazard)),
  withdraw: apiCall(async (who: Who | Who[], how: string | null) => (await effects()).withdraw(who, how)),

  openParty: partyCall("openParty"),
  rest: partyCall("rest"),
  awardDrama: partyCall("awardDrama"),
  refillDrama: partyCall("refillDrama"),
  groupCheck: partyCall("groupCheck"),
  rollForCheck: partyCall("rollForCheck"),
  checkResult: partyCall("checkResult"),

  playFoes: apiCall(async (combat?: Combat | string, options?: object) =>
    (await import("./play-foes")).playFoes(combat, options),
  ),

  forecast: apiCall(async (...args: Parameters<typeof import("./forecast").forecast>) =>
    (await import("./forecast")).forecast(...args),
  ),

  createCharacters: apiCall(async (text: string, options?: object) =>
    (await characterText()).createCharacters(text, options),
  ),
  formatCharacter: apiCall(async (who: Who) => (await characterText()).formatCharacter(who)),

  undo: apiCall((message: ChatMessage | string, options?: object) => {
    const { prompt, force, all } = parseOptions({ all: v.optional(v.boolean()) }, options);
    const id = message instanceof foundry.documents.ChatMessage ? message.id : message;
    const exchange = messageIndex().byMessage(id ?? "")?.exchange;
    if (!exchange) throw new Refusal("PNP.Macro.NoCard");
    return prompt ? undoWithLater(exchange) : submit(undo, { exchange: exchange.intent.id, all }, { force });
  }),

  /** Hotbar macros do not await this, so a refusal is only shown. */
  use: (what: Usable, options?: object) => showingRefusals(() => use(what, parseOptions({}, options).prompt)),

  /** Without `prompt` there is nobody to warn, so it ends the scene even if actions are still held. */
  endScene: apiCall(async (options?: object) => {
    const { endScene } = await loadActions();
    if (valueAt(options, "prompt")) return submitFromClick(endScene, {}, { mode: "public" });
    return submit(endScene, {}, { mode: "public", force: true });
  }),
  askForRoll: apiCall(async (request?: object) => {
    return (await import("../applications/macros/roll-request")).askForRoll(parse(v.optional(rollRequest), request));
  }),
  setUpSample: apiCall(async (gameId: Game, options?: { players?: string[] }) => {
    return (await import("../applications/samples")).setUpSample(
      parse(v.picklist(GAME_IDS), gameId, text("PNP.Term.Game")),
      options,
    );
  }),
  /** It is synchronous, so that a module can call it in any hook. */
  registerTactic,

  welcome: apiCall(postWelcome),

  PoolRoll,
  PullRoll,

  rules: Object.freeze({
    pool: poolRules,
    areas: areaRules,
    cards: Object.freeze({
      ...cardRules,
      /** The CSV reader loads on demand, so here these two give promises. */
      parseDeck: async (...args: Parameters<DeckFile["parseDeck"]>) => (await loadDeckFile()).parseDeck(...args),
      formatDeck: async (...args: Parameters<DeckFile["formatDeck"]>) => (await loadDeckFile()).formatDeck(...args),
    }),
  }),
});

type DeckFile = Awaited<ReturnType<typeof loadDeckFile>>;
