import { firstOption } from "../../engine";
import { goToToken } from "../../foundry/canvas/tokens";
import { currentUser, writable } from "../../foundry/documents";
import { changesTo } from "../../foundry/hooks";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { gameOfCombat, liveWorld } from "../../foundry/live/world";
import { besideSidebar } from "../../foundry/screen";
import { template } from "../../foundry/system";
import { keepClear } from "../../foundry/windows";
import { GAMES } from "../../games";
import { fightResult } from "../../games/common/fights";
import { loadActions } from "../../games/on-demand";
import { act, isShifted } from "../base/act";
import { actionButtons, actionHandlers } from "../base/action-buttons";
import { fitOpenWindows, type Handlers, LiveApplicationMixin, type Parts } from "../base/windows";
import { waitingActions } from "../chat/actions";
import { type Wait, waitsOf } from "../chat/waiting";
import type { BoardContext, Row } from "../game-ui";
import { loadedGameUI, loadGameUI, openMap } from "../games";
import { openSheet } from "../sheets/character-sheet";
import { chosenTargets, pickTarget, TARGETS_CHANGED } from "../targets";
import { type MenuEntry, removeRollButtons, withoutInitiative } from "./core-controls";
import { KeptRows } from "./kept-rows";
import { RowScroller } from "./scroll";

export declare class CoreTracker {
  get viewed(): Combat | null;
  get isPopout(): boolean;
  protected _getEntryContextOptions(): MenuEntry[];
  protected _getCombatContextOptions(): MenuEntry[];
}

const Core = LiveApplicationMixin<CoreTracker>(foundry.applications.sidebar.tabs.CombatTracker);

/** What the fight waits for. It goes on the row of whoever acted, or if the viewer has none, of whoever must answer. */
function waitsByRow({ fight, viewer }: BoardContext, rows: Row[]): (Wait & { at: string | null | undefined })[] {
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
    ...Object.fromEntries(Object.entries(Core.PARTS).filter(([part]) => part === "header")),
    board: { template: template("tracker/board") },
    steps: { template: template("tracker/steps") },
  };

  readonly #kept = new KeptRows();

  readonly #scroller = new RowScroller();

  protected override opened(): void {
    this.#kept.watch(this.element);
    this.#scroller.watch(this.element.querySelector(".pnp-board"));
  }

  /** The pop-out opens against the sidebar, and leaves the keyboard where it is. */
  protected override placed(): void {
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

  protected override drawn(): void {
    removeRollButtons(this.element);
    this.#kept.remember(this.element);
    this.#scroller.reveal();
  }

  protected override closed(): void {
    this.#scroller.watch(null);
  }

  protected override _getEntryContextOptions(): MenuEntry[] {
    return withoutInitiative(super._getEntryContextOptions());
  }

  protected override _getCombatContextOptions(): MenuEntry[] {
    return withoutInitiative(super._getCombatContextOptions());
  }

  /** Foundry redraws the pop-out along with the sidebar's tab. */
  protected override watches(): readonly string[] {
    const documents = [...changesTo("Actor", "Item", "Token", "Setting"), "updateChatMessage", "deleteChatMessage"];
    return this.isPopout ? [] : [...documents, "canvasReady", TARGETS_CHANGED];
  }

  #boardContext(): BoardContext | undefined {
    const combat = this.viewed;
    const world = liveWorld();
    const fight = world.read(combat?.uuid ?? "");
    return combat && fight?.kind === "fight"
      ? { combat, fight, world, viewer: viewerOf(currentUser(), world) }
      : undefined;
  }

  /** In turn order. A hidden combatant has a row only for those who own it. */
  #rows({ combat, fight, world, viewer }: BoardContext): Row[] {
    const fighters = new Map(world.fighters(fight).map((fighter) => [fighter.id, fighter]));
    return combat.turns.flatMap(({ id }) => {
      const fighter = fighters.get(id ?? "");
      const character = fighter && world.read(fighter.actor);
      if (!fighter || character?.kind !== "character") return [];
      const owned = viewer.owns(character.uuid);
      return fighter.hidden && !owned ? [] : { fighter, character, owned };
    });
  }

  protected override async context(): Promise<object> {
    const played = this.viewed && gameOfCombat(this.viewed);
    const [ui, loaded] = played ? await Promise.all([loadGameUI(played), loadActions()]) : [];
    const shown = this.#boardContext();
    const isGM = currentUser().isGM;
    if (!shown) return { pnp: { isGM } };
    const { combat, fight, world } = shown;
    const rows = this.#rows(shown);
    const listed = new Set(rows.map(({ fighter }) => fighter.id));
    const strays = isGM
      ? combat.combatants.filter(({ id }) => !listed.has(id ?? "")).map(({ id, name }) => ({ id, name }))
      : [];
    const shared = { isGM, exists: true, round: fight.round, game: fight.game, strays };
    if (!ui || !loaded || !fight.game || fight.game !== played) return { pnp: { ...shared, game: null } };

    const { board } = ui;
    const rules = GAMES[fight.game];
    const active = fight.round ? rules.active(fight, world) : undefined;
    const targets = new Set(chosenTargets());
    const waits = waitsByRow(shown, rows);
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
        ...board.row(shown, row),
      };
    };
    const mayEndTurn = rows.some(
      ({ character, owned }) => owned && firstOption(loaded.advance, world, character.uuid, isGM),
    );
    // Only the GM is told, since a player could learn from it that no foe is hidden.
    const result = isGM ? fightResult(GAMES, fight, world) : undefined;
    return {
      pnp: {
        ...shared,
        partials: board.partials,
        head: { isGM, ...board.head(shown) },
        rows: this.#kept.skipUnchanged(rows.map(drawRow)),
        mayEndTurn,
        result: result && `PNP.Tracker.Result.${result.winner ?? "nobody"}`,
      },
    };
  }

  protected override actions(): Handlers {
    const shown = this.#boardContext();
    const anywhere: Handlers = {
      refillDrama: async () => act((await loadActions()).refillDrama, {}, { mode: "public" }),
      endScene: async () => act((await loadActions()).endScene, {}, { mode: "public" }),
    };
    if (!shown) return anywhere;
    const { combat, fight } = shown;
    const idOf = (control: HTMLElement) =>
      control.closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId ?? "";
    const rowOf = (control: HTMLElement) => this.#rows(shown).find(({ fighter }) => fighter.id === idOf(control));
    const ui = loadedGameUI(fight.game);
    const board = Object.entries(ui?.board.actions ?? {}).map(([name, action]) => {
      return [
        name,
        (target: HTMLElement, event: Event) => action?.({ ...shown, row: rowOf(target), target, event }),
      ] as const;
    });
    return {
      ...anywhere,
      ...waitingActions,
      ...(ui && actionHandlers(ui, (button) => rowOf(button)?.character.uuid)),
      goTo: (control) => goToToken(combat.combatants.get(idOf(control))?.token?.object),
      begin: () => combat.startCombat(),
      nextTurn: () => combat.nextTurn(),
      nextRound: () => combat.nextRound(),
      stepBack: () => combat.previousTurn(),
      endEncounter: () => combat.endCombat(),
      openMap: () => openMap(combat),
      target: (button, event) => pickTarget(rowOf(button)?.character.uuid ?? "", isShifted(event)),
      openSheet: (button) => {
        const actor = combat.combatants.get(idOf(button))?.actor;
        return actor && openSheet(actor);
      },
      toggleHidden: async (button) => {
        const combatant = combat.combatants.get(idOf(button));
        const hidden = !rowOf(button)?.fighter.hidden;
        if (combatant?.token?.hidden && !hidden) await writable(combatant.token).update({ hidden });
        if (combatant) await writable(combatant).update({ hidden }, { turnEvents: false });
      },
      remove: (button) => combat.combatants.get(idOf(button))?.delete(),
      ...Object.fromEntries(board),
    };
  }
}
