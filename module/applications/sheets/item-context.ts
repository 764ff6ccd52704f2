import type { ItemState } from "../../engine";
import { translate } from "../../foundry";
import { gameOf, itemStateOf } from "../../foundry/live/world";
import { GAME_IDS } from "../../games/common/character";
import { ITEM_TYPES } from "../../games/schema";
import { richTextView } from "../rich-text/view";

/** What the templates of an item sheet see. `details` gives the type's own part. */
export async function itemContext(
  document: Item,
  editable: boolean,
  details: (item: ItemState) => object | Promise<object>,
): Promise<object> {
  const [item] = itemStateOf(document);
  if (!item) return {};
  const { name, img, type, system } = item;
  const game = gameOf(document.actor) ?? GAME_IDS.find((each) => ITEM_TYPES[each].includes(type)) ?? "cards";
  const description = await richTextView(document, system.description, editable && "system.description");
  const heading = { name, img, game, typeLabel: translate(`TYPES.Item.${type}`), description };
  if (document.limited) return { ...heading, limited: true };
  const effectsLeft = "effects" in system && (await import("../effects/item-effects")).effectsLeftView(document);
  return { ...heading, system, editable, effectsLeft, ...(await details(item)) };
}
