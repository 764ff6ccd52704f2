import { itemsOf, type ItemType } from "../../engine";
import { currentUser, translate } from "../../foundry";
import { gameOf, readActor } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_TYPES } from "../../games/schema";
import { actionButtons } from "../base/action-buttons";
import { effectChips, withdrawalView } from "../effects/view";
import { loadGameUI } from "../games";
import { activeEffectRows } from "./active-effect-rows";
import { itemRow } from "./item-summary";
import { ownTactics } from "./tactics";

/** What the templates of a character sheet see. */
export async function characterContext(
  actor: Actor,
  shown: { tab: string | undefined; editable: boolean },
): Promise<object> {
  const { sheet, actions } = await loadGameUI(gameOf(actor) ?? "pool");
  const { character, world } = readActor(actor);
  if (!character) return {};
  if (actor.limited) return { limited: true, name: character.name, img: character.img, look: character.system.look };

  const tab = shown.tab ?? sheet.tabs[0];
  const rows = (type: ItemType) => itemsOf(character, type).map((item) => itemRow(item, character));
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
    tactics: tab === "notes" && currentUser().isGM && ownTactics(character),
    acts,
    mayJoin: acts && !world.fightOf(character),
    tabs: sheet.tabs.map((id) => ({ id, label: translate(`PNP.Tab.${id}`), active: id === tab })),
    markers: GAMES[character.game].markers.filter((marker) => marker.isOn(character, world)),
    effects: effectChips(character, world, acts),
    withdrawal: acts && withdrawalView(character, []),
    items: Object.fromEntries(ITEM_TYPES[character.game].map((type) => [type, rows(type)])),
    activeEffects: tab === sheet.tabs[0] && activeEffectRows(actor, character, world),
    actions: actionButtons(actions, world, character.uuid, ["sheet"])[0],
    ...sheet.details(character, world),
  };
}
