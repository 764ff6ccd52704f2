import { mapValues, pick } from "es-toolkit";
import { firstOption } from "../../engine";
import { goToToken } from "../../foundry/canvas/tokens";
import { currentUser, documentHooks, keepClear, template, writable } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { gameOfCombat, liveWorld } from "../../foundry/live/world";
import { besideSidebar } from "../../foundry/screen";
import { GAMES } from "../../games";
import { fightResult } from "../../games/common/fights";
import { loadActions } from "../../games/on-demand";
import { actionButtons, actionHandlers } from "../base/action-buttons";
import { isShiftClick, submitFromClick } from "../base/click";
import { closestData } from "../base/controls";
import { fitOpenWindows, type Handlers, LiveApplicationMixin, type Parts } from "../base/windows";
import { waitingActions } from "../chat/actions";
import { waitsOf } from "../chat/waiting";
import type { BoardContext, Row } from "../game-ui";
import { loadedGameUI, loadGameUI, openMap } from "../games";
import { openSheet } from "../sheets/character-sheet";
import { chosenTargets, pickTarget, TARGETS_CHANGED } from "../targets";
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

/** A wait goes on the row of whoever acted. If the viewer cannot see that row, it goes to whoever must answer. */
function waitsByRow({ fight, viewer }: BoardContext, rows: Row[]) {
  const listed = new Set<string | undefined>(rows.map(({ character }) => character.uuid));
  return messageIndex()
    .waiting()
    .filter(({ intent }) => (intent.fight ?? fight.uuid) === fight.uuid)
    .flatMap((exchange) => waitsOf(exchange, viewer))
    .map((wait) => ({ ...wait, at: listed.has(wait.actor) ? wait.actor : wait.answerer }));
}

/** Core's header, which switches between encounters, above the board of whichever game the encounter plays. */
export class SystemTracker extends Core {
  static override PARTS: Parts = {
    ...pick(Core.PARTS, ["header"]),
    board: { template: template("tracker/board") },
    steps: { template: template("tracker/steps") },
  };

  readonly #rowCache = new RowCache();
  readonly #scroller = new RowScroller();

  protected override onOpen(): void {
    this.#rowCache.watch(this.element);
    this.#scroller.watch(this.element.querySelector(".pnp-board"));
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
    const documents = [...documentHooks("Actor", "Item", "Token", "Setting"), "updateChatMessage", "deleteChatMessage"];
    return this.isPopout ? [] : [...documents, "canvasReady", TARGETS_CHANGED];
  }

  #boardContext(): BoardContext | undefined {
    const combat = this.viewed;
    const world = liveWorld();
    const fight = world.findFight(combat?.uuid ?? "");
    if (!combat || !fight) return undefined;
    return { combat, fight, world, viewer: viewerOf(currentUser(), world) };
  }

  /** In turn order. A hidden combatant has a row only for those who own it. */
  #rows({ combat, fight, world, viewer }: BoardContext): Row[] {
    const fighters = new Map(world.fighters(fight).map((fighter) => [fighter.id, fighter]));
    return combat.turns.flatMap(({ id }) => {
      const fighter = fighters.get(id ?? "");
      const character = fighter && world.findCharacter(fighter.actor);
      if (!fighter || !character) return [];
      const owned = viewer.owns(character.uuid);
      return fighter.hidden && !owned ? [] : { fighter, character, owned };
    });
  }

  protected override async context(): Promise<object> {
    const gameId = this.viewed && gameOfCombat(this.viewed);
    const [ui, actions] = gameId ? await Promise.all([loadGameUI(gameId), loadActions()]) : [];
    const context = this.#boardContext();
    const isGM = currentUser().isGM;
    if (!context) return { pnp: { isGM } };
    const { combat, fight, world } = context;
    const rows = this.#rows(context);
    const listed = new Set(rows.map(({ fighter }) => fighter.id));
    const unlisted = combat.combatants.filter(({ id }) => !listed.has(id ?? ""));
    const strays = isGM && unlisted.map(({ id, name }) => ({ id, name }));
    const shared = { isGM, exists: true, round: fight.round, game: fight.game, strays };
    if (!ui || !actions || !fight.game || fight.game !== gameId) return { pnp: { ...shared, game: null } };

    const { board } = ui;
    const rules = GAMES[fight.game];
    const active = fight.round ? rules.active(fight, world) : undefined;
    const targets = new Set(chosenTargets());
    const waits = waitsByRow(context, rows);
    const mayPing = currentUser().can("PING_CANVAS");
    const drawRow = (row: Row) => {
      const { fighter, character, owned } = row;
      const buttonsAt = (place: "row" | "menu") => actionButtons(ui.actions, world, character.uuid, place);
      const onCanvas = Boolean(combat.combatants.get(fighter.id)?.token?.object);
      return {
        onCanvas,
        mayPing: onCanvas && mayPing,
        waits: waits.filter(({ at }) => at === character.uuid),
        id: fighter.id,
        name: character.name,
        img: character.img,
        hidden: fighter.hidden,
        owned,
        isGM,
        active: fighter.id === active,
        targeted: targets.has(character.uuid),
        out: rules.isOut(character, world),
        markers: rules.markers.filter((marker) => marker.isOn(character, world)),
        actions: owned && { row: buttonsAt("row"), menu: buttonsAt("menu") },
        ...board.row(context, row),
      };
    };
    const mayEndTurn = rows.some(
      ({ character, owned }) => owned && firstOption(actions.advance, world, character.uuid, isGM),
    );
    // Only the GM is told, since a player could learn from it that no foe is hidden.
    const result = isGM ? fightResult(GAMES, fight, world) : undefined;
    return {
      pnp: {
        ...shared,
        partials: board.partials,
        head: { isGM, ...board.head(context) },
        rows: this.#rowCache.skipUnchanged(rows.map(drawRow)),
        mayEndTurn,
        result: result && `PNP.Tracker.Result.${result.winner ?? "nobody"}`,
      },
    };
  }

  protected override actions(): Handlers {
    const context = this.#boardContext();
    const always: Handlers = {
      refillDrama: async () => submitFromClick((await loadActions()).refillDrama, {}, { mode: "public" }),
      endScene: async () => submitFromClick((await loadActions()).endScene, {}, { mode: "public" }),
    };
    if (!context) return always;
    const { combat, fight } = context;
    const idAt = (control: HTMLElement) => closestData(control, "combatant-id");
    const combatantAt = (control: HTMLElement) => combat.combatants.get(idAt(control));
    const rowOf = (control: HTMLElement) => this.#rows(context).find(({ fighter }) => fighter.id === idAt(control));
    const ui = loadedGameUI(fight.game);
    const board = mapValues(ui?.board.actions ?? {}, (action) => (target: HTMLElement, event: Event) => {
      return action?.({ ...context, row: rowOf(target), target, event });
    });
    return {
      ...always,
      ...waitingActions,
      ...(ui && actionHandlers(ui, (button) => rowOf(button)?.character.uuid)),
      goTo: (control) => goToToken(combatantAt(control)?.token?.object),
      begin: () => combat.startCombat(),
      nextTurn: () => combat.nextTurn(),
      nextRound: () => combat.nextRound(),
      stepBack: () => combat.previousTurn(),
      endEncounter: () => combat.endCombat(),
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
      remove: (button) => combatantAt(button)?.delete(),
      ...board,
    };
  }
}
