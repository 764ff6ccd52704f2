import { currentUser, writable } from "../../foundry/documents";
import { changesTo } from "../../foundry/hooks";
import { template } from "../../foundry/system";
import { GAME_PLAY } from "../../play/games";
import { viewerOf } from "../../play/live/viewer";
import { gameOfCombat, liveStage } from "../../play/live/world";
import { sceneProcedures } from "../../play/on-demand";
import { openMap } from "../areas";
import { act, isShifted } from "../base/act";
import { type Actions, type Parts, steady } from "../base/windows";
import type { Looking, Row } from "../game-ui";
import { loadedGameUI, loadGameUI } from "../games";
import { openSheet } from "../sheets/character-sheet";
import { chosenTargets, pickTarget, TARGETS_CHANGED } from "../targets";
import { KeptRows } from "./kept-rows";

export declare class CoreTracker {
  get viewed(): Combat | null;
}

const Core = steady<CoreTracker>(foundry.applications.sidebar.tabs.CombatTracker);

/** Core's header, which switches between encounters, above the board of whichever game the encounter plays. */
export class SystemTracker extends Core {
  static override PARTS: Parts = {
    ...Object.fromEntries(Object.entries(Core.PARTS).filter(([part]) => part === "header")),
    board: { template: template("tracker/board") },
    steps: { template: template("tracker/steps") },
  };

  readonly #kept = new KeptRows();

  protected override opened(): void {
    this.#kept.watch(this.element);
  }

  protected override drawn(): void {
    this.#kept.remember(this.element);
  }

  protected override watches(): readonly string[] {
    return [
      ...changesTo("Actor", "Item", "Token", "Setting"),
      "updateChatMessage",
      "deleteChatMessage",
      TARGETS_CHANGED,
    ];
  }

  #looking(): Looking | undefined {
    const combat = this.viewed;
    const stage = liveStage();
    const fight = stage.read(combat?.uuid ?? "");
    return combat && fight?.kind === "fight"
      ? { combat, fight, stage, viewer: viewerOf(currentUser(), stage) }
      : undefined;
  }

  /** In turn order. A hidden combatant has a row only for those who own it. */
  #rows({ combat, fight, stage, viewer }: Looking): Row[] {
    const fighters = new Map(stage.fighters(fight).map((fighter) => [fighter.id, fighter]));
    return combat.turns.flatMap(({ id }) => {
      const fighter = fighters.get(id ?? "");
      const character = fighter && stage.read(fighter.actor);
      if (!fighter || character?.kind !== "character") return [];
      const owned = viewer.owns(character.uuid);
      return fighter.hidden && !owned ? [] : { fighter, character, owned };
    });
  }

  protected override async context(): Promise<object> {
    const played = this.viewed && gameOfCombat(this.viewed);
    const ui = played && (await loadGameUI(played));
    const looking = this.#looking();
    const isGM = currentUser().isGM;
    if (!looking) return { pnp: { isGM } };
    const { combat, fight, stage } = looking;
    const rows = this.#rows(looking);
    const listed = new Set(rows.map(({ fighter }) => fighter.id));
    const strays = isGM
      ? combat.combatants.filter(({ id }) => !listed.has(id ?? "")).map(({ id, name }) => ({ id, name }))
      : [];
    const shared = { isGM, exists: true, round: fight.round, game: fight.game, strays };
    if (!ui || !fight.game || fight.game !== played) return { pnp: { ...shared, game: null } };

    const { board } = ui;
    const rules = GAME_PLAY[fight.game];
    const active = fight.round ? rules.active(fight, stage) : undefined;
    const targets = new Set(chosenTargets());
    const drawRow = (row: Row) => {
      const { fighter, character, owned } = row;
      return {
        ...{ id: fighter.id, name: character.name, img: character.img, hidden: fighter.hidden, owned, isGM },
        ...{ active: fighter.id === active, targeted: targets.has(character.uuid), out: rules.isOut(character, stage) },
        markers: rules.markers.filter((marker) => marker.isOn(character, stage)),
        ...board.row(looking, row),
      };
    };
    const mayEndTurn =
      active !== undefined && (isGM || rows.some(({ fighter, owned }) => owned && fighter.id === active));
    return {
      pnp: {
        ...shared,
        partials: board.partials,
        head: { isGM, ...board.head(looking) },
        rows: this.#kept.sift(rows.map(drawRow)),
        mayEndTurn,
      },
    };
  }

  protected override actions(): Actions {
    const looking = this.#looking();
    const anywhere: Actions = {
      refillDrama: async () => act((await sceneProcedures()).refillDrama, {}, { mode: "public" }),
      endScene: async () => act((await sceneProcedures()).endScene, {}, { mode: "public" }),
    };
    if (!looking) return anywhere;
    const { combat, fight } = looking;
    const idOf = (control: HTMLElement) =>
      control.closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId ?? "";
    const rowOf = (control: HTMLElement) => this.#rows(looking).find(({ fighter }) => fighter.id === idOf(control));
    const board = Object.entries(loadedGameUI(fight.game)?.board.actions ?? {}).map(([name, action]) => {
      return [
        name,
        (target: HTMLElement, event: Event) => action?.({ ...looking, row: rowOf(target), target, event }),
      ] as const;
    });
    return {
      ...anywhere,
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
