import { attempt } from "../../documents/checked";
import { confirm } from "../../documents/confirm";
import { type Character, type ItemState, type ItemType, Refusal, text } from "../../engine";
import { currentUser, writable } from "../../foundry/documents";
import { changesTo } from "../../foundry/hooks";
import { gameOf, readActor } from "../../foundry/live/world";
import { localize, translate } from "../../foundry/notices";
import { SYSTEM_ID, template } from "../../foundry/system";
import { openWindow } from "../../foundry/windows";
import { GAMES } from "../../games";
import { MAX_DRAMA } from "../../games/common/character";
import { MODIFIER_TARGETS } from "../../games/common/items";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_TYPES } from "../../games/schema";
import { actionButtons, actionHandlers } from "../base/action-buttons";
import { closest } from "../base/controls";
import { type Handlers, LiveApplicationMixin, withHandlebars } from "../base/windows";
import { loadedGameUI, loadGameUI } from "../games";
import { joinFight } from "../tracker/join";
import { saveOnChange, saveTyping, type Sheet, SHEET_OPTIONS, sheetActions, subjectOf } from "./document-sheet";
import { summaryOf } from "./item-summary";

export declare class ActorSheet extends Sheet<Actor> {
  protected _onDropItem(event: DragEvent, item: Item): Promise<unknown>;
}

/** What the sheets of both games share. The rest is the `sheet` of the game's own interface. */
class CharacterSheet extends LiveApplicationMixin<ActorSheet>(
  withHandlebars(foundry.applications.sheets.ActorSheetV2),
) {
  static override DEFAULT_OPTIONS: object = { ...SHEET_OPTIONS, position: { width: 620, height: 760 } };

  #tab: string | undefined;

  /** A limited view must not give the actor's name away, and a copy's sheet must say which copy it is. */
  override get title(): string {
    const { limited, name, token } = this.document;
    if (limited) return readActor(this.document).character?.name ?? "";
    if (!token || token.name === name) return name;
    return isNumbered(token.name, name) ? token.name : localize(text("PNP.Sheet.Copy", { name, token: token.name }));
  }

  protected override watches(): readonly string[] {
    return [...changesTo("Combat", "Combatant"), "updateToken", "updateSetting", "createSetting"];
  }

  protected override async context(): Promise<object> {
    const actor = this.document;
    const { sheet, actions } = await loadGameUI(gameOf(actor) ?? "pool");
    const { character, world } = readActor(actor);
    if (!character) return {};
    if (actor.limited) return { limited: true, name: character.name, img: character.img, look: character.system.look };

    const tab = this.#tab ?? sheet.tabs[0];
    const rules = GAMES[character.game];
    const { drama } = character.system;
    const rows = (type: ItemType) =>
      character.items.filter((item) => item.type === type).map((item) => itemRow(item, character));
    return {
      name: actor.name,
      img: actor.img,
      game: character.game,
      system: character.system,
      tab,
      editable: this.isEditable,
      isGM: currentUser().isGM,
      isFoe: !character.isPlayer,
      /** A character in a compendium can be read and edited, but cannot act. */
      acts: actor.isOwner && !actor.pack,
      mayJoin: actor.isOwner && !actor.pack && !world.fightOf(character),
      tabs: sheet.tabs.map((id) => ({ id, label: translate(`PNP.Tab.${id}`), active: id === tab })),
      markers: rules.markers.filter((marker) => marker.isOn(character, world)),
      drama: { value: drama, fewer: Math.max(0, drama - 1), more: Math.min(MAX_DRAMA, drama + 1) },
      items: Object.fromEntries(ITEM_TYPES[character.game].map((type) => [type, rows(type)])),
      actions: actionButtons(actions, world, character.uuid, "sheet"),
      ...sheet.details(character, world),
    };
  }

  protected override actions(): Handlers {
    const actor = this.document;
    const ui = loadedGameUI(gameOf(actor));
    return {
      ...sheetActions(this),
      ...(ui && actionHandlers(ui, () => actor.uuid ?? "")),
      ...ui?.sheet.actions(actor),
      showTab: (button) => {
        this.#tab = button.dataset.show;
        return this.render();
      },
      join: () => joinFight(actor),
      createItem: async ({ dataset: { type } }) => {
        const [item] = await writable(actor).createEmbeddedDocuments("Item", [
          { type, name: translate(`TYPES.Item.${type}`) },
        ]);
        if (item instanceof foundry.documents.Item) await openSheet(item);
      },
      openItem: (button) => openSheet(subjectOf(this, button)),
      deleteItem: async (button) => {
        const item = subjectOf(this, button);
        const question = text("PNP.Sheet.DeleteQuestion", { name: item.name });
        if (item !== actor && (await confirm("PNP.Sheet.Delete", question))) await item.delete();
      },
    };
  }

  protected override opened(): void {
    saveOnChange(this);
    // Foundry makes items draggable. An attribute, a column or bare hands are no item, but go to the hotbar too.
    const dragToHotbar = (event: DragEvent) => {
      const { hotbar: kind, hotbarKey: key } = closest(event, "[data-hotbar]")?.dataset ?? {};
      if (!kind) return;
      event.stopPropagation();
      event.dataTransfer?.setData(
        "text/plain",
        JSON.stringify({ type: SYSTEM_ID, kind, key, actor: this.document.uuid }),
      );
    };
    this.element.addEventListener("dragstart", dragToHotbar, { capture: true });
  }

  override close(options?: object): Promise<this> {
    if (this.rendered) saveTyping(this);
    return super.close(options);
  }

  protected override _onDropItem(event: DragEvent, item: Item): Promise<unknown> {
    return attempt(() => {
      const game = gameOf(this.document);
      if (!game || !this.isEditable) throw new Refusal("PNP.Sheet.ReadOnly");
      const keep = () => {
        if (ITEM_TYPES[game].some((type: string) => type === item.type)) return super._onDropItem(event, item);
        throw new Refusal("PNP.Sheet.WrongItem", { name: item.name, game: text(`PNP.Game.${game}`) });
      };
      return loadedGameUI(game)?.sheet.dropped?.(this.document, item, keep) ?? keep();
    });
  }
}

export class PoolSheet extends CharacterSheet {
  static override PARTS = { sheet: { template: template("pool/sheet") } };
}

export class CardSheet extends CharacterSheet {
  static override PARTS = { sheet: { template: template("cards/sheet") } };
}

function itemRow(item: ItemState, { game }: Character) {
  const { system } = item;
  const targets: readonly string[] = MODIFIER_TARGETS[game];
  const waits =
    "modifiers" in system && system.modifiers.some(({ always, target }) => !always && targets.includes(target));
  return {
    ...item,
    summary: summaryOf(item, game),
    wearable: "equipped" in system,
    tickable: waits && "ticked" in system,
  };
}

export async function openSheet(document: Actor | Item | JournalEntry): Promise<void> {
  const { sheet } = document;
  if (sheet instanceof foundry.applications.api.ApplicationV2) await openWindow(sheet);
}
