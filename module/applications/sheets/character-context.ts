import { itemsOf, type ItemState, type ItemType } from "../../engine";
import { currentUser, translate } from "../../foundry";
import { gameOf, readActor } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_TYPES } from "../../games/schema";
import { actionButtons } from "../base/action-buttons";
import { effectChips, withdrawalView } from "../effects/view";
import { loadGameUI } from "../games";
import { readableLines } from "../rich-text/readable-text";
import { richTextView } from "../rich-text/view";
import { activeEffectRows } from "./active-effect-rows";
import { itemRow } from "./item-summary";
import { ownTactics } from "./tactics";

/** What the templates of a character sheet see. */
export async function characterContext(
  actor: Actor,
  shown: { tab?: string | undefined; editable: boolean; unfolded?: ReadonlySet<string> },
): Promise<object> {
  const { sheet, actions } = await loadGameUI(gameOf(actor) ?? "pool");
  const { character, world } = readActor(actor);
  if (!character) return {};
  const richText = (key: "look" | "notes") =>
    richTextView(actor, character.system[key], shown.editable && `system.${key}`);
  if (actor.limited) return { limited: true, name: character.name, img: character.img, look: await richText("look") };

  const tab = shown.tab ?? sheet.tabs[0];
  const row = async (item: ItemState) => {
    const { description } = item.system;
    const unfolded = shown.unfolded?.has(item.id) && actor.items.get(item.id);
    return {
      ...itemRow(item, character),
      lines: readableLines(description, actor.isOwner),
      unfolded: unfolded && (await richTextView(unfolded, description)),
    };
  };
  const rows = async (type: ItemType) => [type, await Promise.all(itemsOf(character, type).map(row))] as const;
  // A character in a compendium can be read and edited, but cannot act.
  const acts = actor.isOwner && !actor.pack;
  return {
    name: actor.name,
    tokenName: character.name !== actor.name && !isNumbered(character.name, actor.name) && character.name,
    img: actor.img,
    game: character.game,
    system: character.system,
    tab,
    editable: shown.editable,
    isGM: currentUser().isGM,
    isFoe: !character.isPlayer,
    ...(tab === "notes" && { look: await richText("look"), notes: await richText("notes") }),
    tactics: tab === "notes" && currentUser().isGM && ownTactics(character),
    acts,
    mayJoin: acts && !world.fightOf(character),
    tabs: sheet.tabs.map((id) => ({ id, label: translate(`PNP.Tab.${id}`), active: id === tab })),
    markers: GAMES[character.game].markers.filter((marker) => marker.isOn(character, world)),
    effects: effectChips(character, world, acts),
    withdrawal: acts && withdrawalView(character, []),
    items: Object.fromEntries(await Promise.all(ITEM_TYPES[character.game].map(rows))),
    activeEffects: tab === sheet.tabs[0] && activeEffectRows(actor, character, world),
    actions: actionButtons(actions, world, character.uuid, ["sheet"])[0],
    ...sheet.details(character, world),
  };
}
