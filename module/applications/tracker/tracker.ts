import { mapValues, pick } from "es-toolkit";
import { showingRefusals } from "../../documents/refusals";
import { goToToken } from "../../foundry/canvas/tokens";
import { documentHooks, keepClear, template, writable } from "../../foundry";
import { besideSidebar } from "../../foundry/screen";
import { loadActions } from "../../games/on-demand";
import { actionHandlers } from "../base/action-buttons";
import { isShiftClick, submitFromClick } from "../base/click";
import { closest, closestData, dragData } from "../base/controls";
import { singleClick } from "../base/single-click";
import { fitOpenWindows, type Handlers, LiveApplicationMixin, type Parts } from "../base/windows";
import { waitingActions } from "../chat/actions";
import { dropOnCharacter, effectHandlers, hazardForSelected } from "../effects/handlers";
import { loadedGameUI } from "../games";
import { openMap } from "../open-map";
import { openSheet } from "../sheets/character-sheet";
import { pickTarget, TARGETS_CHANGED } from "../targets";
import { boardContext, rowsOf, trackerContext } from "./context";
import { RowCache } from "./row-cache";
import { RowScroller } from "./scroll";

/** Generation 13 holds an entry's translation key in `name`. Generation 14 has other keys, in `label`. */
type MenuEntry = { name?: string; label?: string };

/** Neither game rolls for initiative, so Foundry's controls for it would do nothing, or lose a count. */
const withoutInitiative = (entries: MenuEntry[]) =>
  entries.filter(({ name, label }) => !/^COMBAT.*(Clear|Reroll|InitiativeReset)$/.test(label ?? name ?? ""));

declare class CoreTracker {
  get viewed(): Combat | null;
  get isPopout(): boolean;
  protected _getEntryContextOptions(): MenuEntry[];
  protected _getCombatContextOptions(): MenuEntry[];
}

const Core = LiveApplicationMixin<CoreTracker>(foundry.applications.sidebar.tabs.CombatTracker);

/** Core's header, which switches between encounters, above the board of whichever game the encounter plays. */
export class SystemTracker extends Core {
  static override PARTS: Parts = {
    ...pick(Core.PARTS, ["header"]),
    board: { template: template("tracker/board") },
    steps: { template: template("tracker/steps") },
  };

  /** The sidebar's tab and its pop-out share one context, until either is asked to render again. */
  static #latest: { combat: Combat | null; context: ReturnType<typeof trackerContext> } | undefined;

  readonly #rowCache = new RowCache();
  readonly #scroller = new RowScroller();

  protected override onOpen(): void {
    this.#rowCache.watch(this.element);
    this.#acceptEffects();
    this.#scroller.watch(this.element.querySelector(".pnp-board"));
  }

  /** An effect can be dropped on a row. */
  #acceptEffects(): void {
    const combatantAt = (event: Event) =>
      this.viewed?.combatants.get(closest(event, ".pnp-fighter")?.dataset.combatantId ?? "");
    this.element.addEventListener("dragover", (event) => combatantAt(event) && event.preventDefault());
    this.element.addEventListener("drop", (event) => {
      const uuid = combatantAt(event)?.actor?.uuid;
      if (uuid) void showingRefusals(() => dropOnCharacter(uuid, dragData(event)));
    });
  }

  /** The pop-out opens against the sidebar, and does not take the focus. */
  protected override onPlaced(): void {
    const { left, top, width } = besideSidebar();
    this.setPosition({ left: left + width, top });
    this.fit();
    // Escape after a click on a row is not meant for the tracker, nor for every window at once.
    this.element.addEventListener("keydown", (event) => event.key === "Escape" && event.stopPropagation());
    fitOpenWindows();
  }

  override fit(): void {
    keepClear(this, besideSidebar());
  }

  protected override onRendered(): void {
    for (const button of this.element.querySelectorAll("[data-action=rollAll], [data-action=rollNPC]")) button.remove();
    this.#rowCache.remember(this.element);
    this.#scroller.reveal();
  }

  protected override onClosed(): void {
    this.#scroller.watch(null);
  }

  protected override _getEntryContextOptions(): MenuEntry[] {
    return withoutInitiative(super._getEntryContextOptions());
  }

  protected override _getCombatContextOptions(): MenuEntry[] {
    return withoutInitiative(super._getCombatContextOptions());
  }

  /** Foundry redraws the pop-out along with the sidebar's tab. */
  protected override renderHooks(): readonly string[] {
    const documents = [
      ...documentHooks("Actor", "Item", "ActiveEffect", "Token", "Setting"),
      "updateChatMessage",
      "deleteChatMessage",
    ];
    return this.isPopout ? [] : [...documents, "canvasReady", "controlToken", TARGETS_CHANGED];
  }

  override render(options?: object | boolean, legacy?: object): Promise<this> {
    SystemTracker.#latest = undefined;
    return super.render(options, legacy);
  }

  protected override async context(): Promise<object> {
    const combat = this.viewed;
    if (SystemTracker.#latest?.combat !== combat) SystemTracker.#latest = { combat, context: trackerContext(combat) };
    const { rows = [], ...context } = await SystemTracker.#latest.context;
    return { pnp: { ...context, rows: this.#rowCache.skipUnchanged(rows) } };
  }

  protected override actions(): Handlers {
    const context = boardContext(this.viewed);
    const always: Handlers = {
      hazardForSelected,
      refillDrama: async () => submitFromClick((await loadActions()).refillDrama, {}, { mode: "public" }),
      endScene: async () => submitFromClick((await loadActions()).endScene, {}, { mode: "public" }),
    };
    if (!context) return mapValues(always, singleClick);
    const { combat, fight } = context;
    const idAt = (control: HTMLElement) => closestData(control, "combatant-id");
    const combatantAt = (control: HTMLElement) => combat.combatants.get(idAt(control));
    const rowOf = (control: HTMLElement) => rowsOf(context).find(({ fighter }) => fighter.id === idAt(control));
    const ui = loadedGameUI(fight.game);
    const board = mapValues(ui?.board.actions ?? {}, (action) => async (target: HTMLElement, event: Event) => {
      const done = await action?.({ ...context, row: rowOf(target), target, event });
      // If the GM chose not to overrule a refusal, the control still shows what they entered.
      if (event.type === "change" && !done) void this.render();
    });
    const acts: Handlers = {
      ...always,
      ...(ui && actionHandlers(ui, (button) => rowOf(button)?.character.uuid)),
      ...effectHandlers((button) => rowOf(button)?.character.uuid),
      begin: () => combat.startCombat(),
      nextTurn: () => combat.nextTurn(),
      nextRound: () => combat.nextRound(),
      stepBack: () => combat.previousTurn(),
      endEncounter: () => combat.endCombat(),
      remove: (button) => combatantAt(button)?.delete(),
      ...board,
    };
    return {
      ...mapValues(acts, singleClick),
      ...waitingActions,
      goTo: (control) => goToToken(combatantAt(control)?.token?.object),
      openMap: () => openMap(combat),
      target: (button, event) => pickTarget(rowOf(button)?.character.uuid ?? "", isShiftClick(event)),
      openSheet: (button) => {
        const actor = combatantAt(button)?.actor;
        return actor && openSheet(actor);
      },
      toggleHidden: async (button) => {
        const combatant = combatantAt(button);
        const hidden = !rowOf(button)?.fighter.hidden;
        if (combatant?.token?.hidden && !hidden) await writable(combatant.token).update({ hidden });
        if (combatant) await writable(combatant).update({ hidden }, { turnEvents: false });
      },
    };
  }
}
