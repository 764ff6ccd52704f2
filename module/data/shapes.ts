// What the compendium build needs of the system. It runs in Node, so nothing here may touch Foundry as it loads.
import { mapPageFields } from "./areas/map";
import { cardActorFields } from "./cards/actor";
import { group } from "./fields";
import { ITEM_FIELDS } from "./items";
import { poolActorFields } from "./pool/actor";
import { rulingFields } from "./rulings";

export { ITEM_TYPES } from "./items";
export { tokenSettings } from "./token-settings";
export { checkedMap } from "../rules/areas/check";
export { COMPLICATIONS } from "../rules/cards/complications";

export const RULINGS = group(rulingFields).initial();

export const SHAPES = {
  Actor: { pool: group(poolActorFields), cards: group(cardActorFields) },
  Item: Object.fromEntries(Object.entries(ITEM_FIELDS).map(([type, fields]) => [type, group(fields)])),
  JournalEntryPage: { map: group(mapPageFields) },
};
