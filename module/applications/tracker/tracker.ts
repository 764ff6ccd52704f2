import { mapValues, pick } from "es-toolkit";
import { showingRefusals } from "../../documents/refusals";
import { valueAt } from "../../engine";
import { currentUser, documentHooks, keepClear, template } from "../../foundry";
import { besideSidebar } from "../../foundry/screen";
import { loadActions } from "../../games/on-demand";
import { submitFromClick } from "../base/click";
import { closest, dragData } from "../base/controls";
import { singleClick } from "../base/single-click";
import { fitOpenWindows, type Handlers, LiveApplicationMixin, type Parts } from "../base/windows";
import { dropOnCharacter, hazardForSelected } from "../effects/handlers";
import { coreUI } from "../sidebar";
import { TARGETS_CHANGED } from "../targets";
import type * as Board from "./board";
import { RowCache } from "./row-cache";
import { RowScroller } from "./scroll";

/** It is loaded before any of its controls is drawn. */
let board: typeof Board | undefined;

const encounters = () => import("../encounters/commands");

async function contextFor(combat: Combat | null): ReturnType<typeof Board.trackerContext> {
  if (!combat) return { isGM: currentUser().isGM };
  board ??= await import("./board");
  return board.trackerContext(combat);
}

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
  static #latest: { combat: Combat | null; context: ReturnType<typeof contextFor> } | undefined;

  readonly #rowCache = new RowCache();
  readonly #scroller = new RowScroller();

  protected override onOpen(): void {
    this.#rowCache.watch(this.element, this.id);
    this.#acceptDrops();
    this.#scroller.watch(this.element.querySelector(".pnp-board"));
  }

  /** An effect can be dropped on a row, or on a member's mark in a group. The GM can drop an actor or an encounter anywhere. */
  #acceptDrops(): void {
    const combatantAt = (event: Event) => {
      const { combatantId, member } = closest(event, ".pnp-fighter, .pnp-mark")?.dataset ?? {};
      return this.viewed?.combatants.get(combatantId ?? member ?? "");
    };
    this.element.addEventListener("dragover", (event) => {
      if (currentUser().isGM || combatantAt(event)) event.preventDefault();
    });
    this.element.addEventListener("drop", (event) => {
      const [uuid, data] = [combatantAt(event)?.actor?.uuid, dragData(event)];
      if (uuid && valueAt(data, "type") === "Item") void showingRefusals(() => dropOnCharacter(uuid, data));
      else void showingRefusals(async () => (await encounters()).dropOnTracker(this.viewed ?? undefined, data));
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
    if (SystemTracker.#latest?.combat !== combat) SystemTracker.#latest = { combat, context: contextFor(combat) };
    const { sides = [], ...context } = await SystemTracker.#latest.context;
    return { pnp: { ...context, sides: this.#rowCache.skipUnchanged(sides) } };
  }

  protected override actions(): Handlers {
    const combat = this.viewed ?? undefined;
    const always: Handlers = {
      addToFight: async () => (await encounters()).promptAdd(combat),
      addParty: async () => combat && (await encounters()).addParty(combat),
      deploySaved: async () => (await encounters()).promptDeploy(),
      saveEncounter: async () => combat && (await encounters()).promptSave(combat),
      hazardForSelected,
      refillDrama: async () => submitFromClick((await loadActions()).refillDrama, {}, { mode: "public" }),
      endScene: async () => submitFromClick((await loadActions()).endScene, {}, { mode: "public" }),
    };
    // Foundry redraws the pop-out along with the sidebar's tab, and the two must agree.
    const redraw = () => void coreUI().combat.render();
    return { ...mapValues(always, singleClick), ...(this.viewed && board?.boardHandlers(this.viewed, redraw)) };
  }
}
