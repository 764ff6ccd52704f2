import { clamp, mapValues } from "es-toolkit";
import { confirm } from "../../documents/confirm";
import { showingRefusals } from "../../documents/refusals";
import { renameTokens } from "../../documents/token";
import { Refusal, text } from "../../engine";
import { documentHooks, localize, openWindow, SYSTEM_ID, template, translate, writable } from "../../foundry";
import { gameOf, itemStateOf, readActor } from "../../foundry/live/world";
import { MAX_DRAMA } from "../../games/common/character";
import { isNumbered } from "../../games/common/numbering";
import { ITEM_TYPES } from "../../games/schema";
import { actionHandlers } from "../base/action-buttons";
import { closest, closestData, type Handler } from "../base/controls";
import { edit, editsDone } from "../base/edit";
import { singleClick } from "../base/single-click";
import type { Handlers } from "../base/windows";
import { effectHandlers } from "../effects/handlers";
import { loadedGameUI } from "../games";
import { joinFight } from "../tracker/join";
import { SystemSheetMixin } from "./document-sheet";

/** Whether to offer an entry of the header's menu that would give a limited view's secrets away. */
function isInFullView(this: CharacterSheet): boolean {
  return !this.document.limited;
}

function isEditable(this: CharacterSheet): boolean {
  return this.isEditable;
}

const sheetText = () => import("../character-text/sheet-text");

/** What the sheets of both games share. The rest is the `sheet` of the game's own interface. */
class CharacterSheet extends SystemSheetMixin<Actor>(foundry.applications.sheets.ActorSheetV2) {
  static override DEFAULT_OPTIONS: object = {
    position: { width: 620, height: 760 },
    window: {
      controls: [
        { action: "copyText", icon: "fa-solid fa-copy", label: "PNP.Text.Copy", visible: isInFullView },
        { action: "editText", icon: "fa-solid fa-align-left", label: "PNP.Text.Edit", visible: isEditable },
        { action: "print", icon: "fa-solid fa-print", label: "PNP.Print.Character", visible: isInFullView },
      ],
    },
    actions: {
      copyText(this: CharacterSheet) {
        return showingRefusals(async () => (await sheetText()).copyAsText(this.document));
      },
      editText(this: CharacterSheet) {
        return showingRefusals(async () => (await sheetText()).editAsText(this.document));
      },
      print(this: CharacterSheet) {
        return showingRefusals(async () =>
          (await import("./print-character")).printCharacter(this.document, this.element),
        );
      },
    },
  };

  #tab: string | undefined;
  /** The ids of the items whose rows show their descriptions. */
  readonly #unfolded = new Set<string>();

  /** A limited view must not give the actor's name away, and a copy's sheet must say which copy it is. */
  override get title(): string {
    const { limited, name, token } = this.document;
    if (limited) return readActor(this.document).character?.name ?? "";
    if (!token || token.name === name) return name;
    return isNumbered(token.name, name) ? token.name : localize(text("PNP.Sheet.Copy", { name, token: token.name }));
  }

  protected override renderHooks(): readonly string[] {
    return [...documentHooks("Combat", "Combatant"), "updateToken", "updateSetting", "createSetting"];
  }

  protected override async context(): Promise<object> {
    const { characterContext } = await import("./character-context");
    return characterContext(this.document, { tab: this.#tab, editable: this.isEditable, unfolded: this.#unfolded });
  }

  protected override actions(): Handlers {
    const actor = this.document;
    const ui = loadedGameUI(gameOf(actor));
    const acts = ui ? { ...actionHandlers(ui, () => actor.uuid ?? ""), ...ui.sheet.actions(actor) } : {};
    /** A click that leaves a box must act on what was typed there. */
    const afterEdits = (action: Handler | undefined) =>
      singleClick(async (control, event) => {
        if (event.type === "click") await editsDone(actor, ...actor.items.contents);
        return action?.(control, event);
      });
    return {
      ...super.actions(),
      ...mapValues({ ...acts, ...effectHandlers(() => actor.uuid ?? "") }, afterEdits),
      // It is not awaited, so that each of several quick clicks counts.
      stepDrama: ({ dataset: { step } }) =>
        void edit(actor, "system.drama", (drama) => clamp(Number(drama) + Number(step), 0, MAX_DRAMA)),
      showTab: (button) => {
        this.#tab = button.dataset.show;
        return this.render();
      },
      unfold: (button) => {
        const id = closestData(button, "item-id");
        if (!this.#unfolded.delete(id)) this.#unfolded.add(id);
        return this.render();
      },
      renameToken: ({ dataset }) => renameTokens(actor, dataset.name ?? ""),
      join: () => joinFight(actor),
      createItem: async ({ dataset: { type } }) => {
        const data = { type, name: translate(`TYPES.Item.${type}`) };
        const [item] = await writable(actor).createEmbeddedDocuments("Item", [data]);
        if (item instanceof foundry.documents.Item) await openSheet(item);
      },
      activeEffect: async (control) => (await import("./active-effect-controls")).useControl(actor, control),
      openItem: (button) => openSheet(this.documentAt(button)),
      deleteItem: async (button) => {
        const item = this.documentAt(button);
        const question = text("PNP.Sheet.DeleteQuestion", { name: item.name });
        if (item !== actor && (await confirm("PNP.Sheet.Delete", question))) await item.delete();
      },
    };
  }

  protected override onOpen(): void {
    super.onOpen();
    // Foundry makes items draggable. Attributes, columns and bare hands are not items, but go to the hotbar too.
    const dragToHotbar = (event: DragEvent) => {
      const { hotbar: kind, hotbarKey: key } = closest(event, "[data-hotbar]")?.dataset ?? {};
      if (!kind) return;
      event.stopPropagation();
      const data = { type: SYSTEM_ID, kind, key, actor: this.document.uuid };
      event.dataTransfer?.setData("text/plain", JSON.stringify(data));
    };
    this.element.addEventListener("dragstart", dragToHotbar, { capture: true });
  }

  async #dropEffect(item: Item): Promise<unknown> {
    if (this.document.pack) throw new Refusal("PNP.Macro.InCompendium");
    await (await import("../effects/commands")).dropEffect([this.document.uuid ?? ""], item);
    // No item was made.
    return null;
  }

  protected override _onDropItem(event: DragEvent, item: Item): Promise<unknown> {
    return showingRefusals(() => {
      const game = gameOf(this.document);
      if (!game || !this.isEditable) throw new Refusal("PNP.Sheet.ReadOnly");
      if (itemStateOf(item)[0]?.type === "effect") return this.#dropEffect(item);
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

export async function openSheet(document: Actor | Item | JournalEntry): Promise<void> {
  const { sheet } = document;
  if (sheet instanceof foundry.applications.api.ApplicationV2) await openWindow(sheet);
}
