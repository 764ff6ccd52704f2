// What the compendium build needs of the system. It runs in Node, so nothing here may touch Foundry as it loads.
import { group } from "../engine/fields";
import { cardActorFields } from "../games/cards/schema/actor";
import { ITEM_FIELDS } from "../games/items";
import { poolActorFields } from "../games/pool/schema/actor";
import { mapPageFields } from "../games/pool/schema/map";
import { rulingFields } from "../games/rulings";

export { ITEM_TYPES } from "../games/items";
export { tokenSettings } from "./token-settings";
export { checkedMap } from "../games/pool/areas/rules/check";
export { COMPLICATIONS } from "../games/cards/rules/complications";

export const RULINGS = group(rulingFields).initial();

export const SHAPES = {
  Actor: { pool: group(poolActorFields), cards: group(cardActorFields) },
  Item: Object.fromEntries(Object.entries(ITEM_FIELDS).map(([type, fields]) => [type, group(fields)])),
  JournalEntryPage: { map: group(mapPageFields) },
};
