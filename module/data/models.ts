import { oneOf, string } from "../engine";
import { GAMES } from "../games";
import { encounterPageFields } from "../games/saved-encounter";
import { ACTOR_FIELDS, fighterFields, fightFields, ITEM_FIELDS, mapPageFields } from "../games/schema";
import { PROGRESS } from "../referee/exchange";
import { model } from "./model";
import { rulings } from "./settings";

/** Macros and second bars read a `max` beside the `value`. It follows the rulings, so it is derived and never stored. */
function setBarMax(bar: unknown, max: number): void {
  if (typeof bar === "object" && bar) Object.assign(bar, { max });
}

export class PoolActorData extends model(ACTOR_FIELDS.pool) {
  declare wounds: unknown;

  override prepareDerivedData(): void {
    setBarMax(this.wounds, GAMES.pool.trackLimit(this.stored, rulings()));
  }
}

export class CardActorData extends model(ACTOR_FIELDS.cards) {
  declare harm: Record<string, unknown>;

  override prepareDerivedData(): void {
    for (const bar of Object.values(this.harm)) setBarMax(bar, GAMES.cards.trackLimit(this.stored, rulings()));
  }
}

export class FightData extends model(fightFields) {}
export class FighterData extends model(fighterFields) {}
export class MapPageData extends model(mapPageFields) {}
export class EncounterPageData extends model(encounterPageFields) {}

/**
 * `record` is JSON, as is a request's `intent`. Foundry merges stored objects and splits their keys at dots, but a card
 * must be replaced whole, and its inputs are keyed by uuid.
 */
export class ExchangeData extends model({ record: string(), progress: oneOf(PROGRESS, "done") }) {}
/** An intent that waits for a GM to come online. */
export class RequestData extends model({ intent: string() }) {}
/** A question from a private exchange, whispered to those who may answer it. */
export class PromptData extends model({ exchange: string(), question: string() }) {}

/** Every model, by document name and subtype. Core makes encounters and combatants of type `base`. */
export const MODELS = {
  Actor: { pool: PoolActorData, cards: CardActorData },
  Item: Object.fromEntries(Object.entries(ITEM_FIELDS).map(([type, fields]) => [type, model(fields)])),
  ChatMessage: { exchange: ExchangeData, request: RequestData, prompt: PromptData },
  JournalEntryPage: { map: MapPageData, encounter: EncounterPageData },
  Combat: { base: FightData },
  Combatant: { base: FighterData },
};
