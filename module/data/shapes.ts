// What the compendium build needs of the system. It runs in Node, so nothing here may touch Foundry as it loads.
import "../engine/english";
import { type Character, type Fields, type Game, group } from "../engine";
import { GAMES } from "../games";
import { tacticChoices } from "../games/common/tactics/registry";
import { encounterPageFields } from "../games/saved-encounter";
import { ACTOR_FIELDS, checkedRulings, ITEM_FIELDS, mapPageFields } from "../games/schema";
import { versioned } from "./format";

export { checkedMap, COMPLICATIONS } from "../games";
export { asHtml } from "../games/common/text-to-html";
export { ITEM_TYPES } from "../games/schema";
export { tokenSettings } from "./token-settings";

const shapes = (types: Record<string, Fields>) =>
  Object.fromEntries(Object.entries(types).map(([type, fields]) => [type, group({ ...versioned, ...fields })]));

export const TACTIC_IDS = tacticChoices().map(({ id }) => id);

export const SHAPES = {
  Actor: shapes(ACTOR_FIELDS),
  Item: shapes(ITEM_FIELDS),
  JournalEntryPage: shapes({ map: mapPageFields, encounter: encounterPageFields }),
};

export const startingValues = (game: Game, system: Character["system"]) =>
  GAMES[game].startingValues(system, checkedRulings({}));
