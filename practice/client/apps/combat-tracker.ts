import type { Plain } from "../../shared/objects";
import { generation } from "../address";
import type { Combat } from "../documents/combat";
import type { Combatant } from "../documents/combatant";
import { contextMenu, menuEntry, type MenuEntry } from "../shell/menu";
import { canvas, configOf, game, ui } from "../state";
import type { RenderOptions } from "./application";
import { HandlebarsApplicationMixin, type Part } from "./parts";
import { SidebarTab } from "./sidebar-tab";

const CONTROLS = [
  "startCombat",
  "nextTurn",
  "nextRound",
  "previousTurn",
  "previousRound",
  "endCombat",
  "rollAll",
  "rollNPC",
] as const;

async function createCombat(): Promise<void> {
  const combat = (await configOf("Combat").documentClass.create({ scene: canvas.scene?.id })) as Combat | undefined;
  await combat?.activate();
}

/** A GM's choice is everyone's. A player's is only their own view. */
async function cycleCombat(this: CombatTracker, _event: Event, target: HTMLElement): Promise<void> {
  ui.combat.viewed = game.combats.get(target.dataset.combatId) ?? null;
  await Promise.all([game.user.isGM && this.viewed?.activate(), ui.combat.render()]);
}

function pingCombatant(this: CombatTracker, _event: Event, target: HTMLElement): unknown {
  const token = combatantAt(this, target)?.token?.object;
  return token?.visible && canvas.ping(token.center);
}

const combatantAt = ({ viewed }: CombatTracker, target: HTMLElement) =>
  viewed?.combatants.get(target.closest<HTMLElement>("[data-combatant-id]")?.dataset.combatantId);

type Mixed = ReturnType<typeof HandlebarsApplicationMixin>;

// The mixin's type forgets which class it was given.
const TabWithParts = HandlebarsApplicationMixin(SidebarTab) as unknown as Pick<Mixed, "DEFAULT_OPTIONS" | "PARTS"> &
  (new (options?: Plain) => InstanceType<Mixed> & SidebarTab);

export class CombatTracker extends TabWithParts {
  static override DEFAULT_OPTIONS: Plain = {
    id: "combat",
    classes: ["combat-sidebar"],
    window: { title: "Combat tracker" },
    actions: { createCombat, cycleCombat, pingCombatant },
  };

  static override PARTS: Record<string, Part> = {
    header: { template: "templates/sidebar/tabs/combat/header.hbs" },
    tracker: { template: "templates/sidebar/tabs/combat/tracker.hbs", scrollable: [""] },
    footer: { template: "templates/sidebar/tabs/combat/footer.hbs" },
  };
  #chosen: Combat | null = null;

  get viewed(): Combat | null {
    if (this.isPopout) return ui.combat.viewed;
    const { combats, active } = game.combats;
    return combats.find((combat) => combat === this.#chosen) ?? active ?? combats[0] ?? null;
  }

  set viewed(combat: Combat | null) {
    this.#chosen = combat;
  }

  override async _prepareContext(options: RenderOptions): Promise<Plain> {
    return { ...(await super._prepareContext(options)), user: game.user };
  }

  override async _preparePartContext(partId: string, context: Plain, options: RenderOptions): Promise<Plain> {
    await super._preparePartContext(partId, context, options);
    if (partId === "header" || partId === "footer") await this._prepareCombatContext(context, options);
    if (partId === "tracker") await this._prepareTrackerContext(context, options);
    return context;
  }

  async _prepareCombatContext(context: Plain, _options: RenderOptions): Promise<void> {
    const combat = this.viewed;
    const combats = game.combats.combats.map((one, index) => ({
      id: one.id,
      label: index + 1,
      active: one === combat,
    }));
    Object.assign(context, {
      combat,
      combats,
      hasCombat: !!combat,
      control: game.user.isGM || combat?.combatant?.isOwner,
    });
  }

  async _prepareTrackerContext(context: Plain, _options: RenderOptions): Promise<void> {
    const combat = this.viewed;
    if (!combat) return;
    const turns = [];
    for (const [index, combatant] of combat.turns.entries()) {
      if (combatant.visible) turns.push(await this._prepareTurnContext(combat, combatant, index));
    }
    context.turns = turns;
  }

  async _prepareTurnContext(combat: Combat, combatant: Combatant, index: number): Promise<Plain> {
    const { id, name, img, initiative, hidden, isDefeated, isOwner } = combatant;
    const active = index === combat.turn;
    const css = [active && "active", hidden && "hide", isDefeated && "defeated"].filter(Boolean).join(" ");
    return { id, name, img, initiative, hidden, isDefeated, isOwner, active, css };
  }

  override async _onFirstRender(): Promise<void> {
    contextMenu(this.element, ".combatant", this._getEntryContextOptions());
    contextMenu(this.element, ".encounter-title", this._getCombatContextOptions());
  }

  _getEntryContextOptions(): MenuEntry[] {
    const entry = (key: string, words: string, choose: (combatant: Combatant) => unknown) =>
      menuEntry({
        key: generation === 13 ? `COMBAT.Combatant${key}` : `COMBATANT.ACTIONS.${key}`,
        words,
        offered: () => game.user.isGM,
        choose: (row) => choose(combatantAt(this, row) as Combatant),
      });
    return [
      entry("Clear", "Clear Initiative", (combatant) => combatant.update({ initiative: null })),
      entry("Reroll", "Reroll Initiative", ({ id }) => this.viewed?.rollInitiative([id])),
      entry("ClearMovementHistory", "Clear Movement History", () => undefined),
      entry("Remove", "Remove Combatant", (combatant) => combatant.delete()),
    ];
  }

  _getCombatContextOptions(): MenuEntry[] {
    const offered = () => game.user.isGM && this.viewed !== null;
    const reset = () => Promise.all(this.viewed?.turns.map((each) => each.update({ initiative: null })) ?? []);
    return [
      menuEntry({ key: "COMBAT.InitiativeReset", words: "Reset Initiative", offered, choose: reset }),
      menuEntry({ key: "COMBAT.Delete", words: "Delete Encounter", offered, choose: () => this.viewed?.endCombat() }),
    ];
  }

  override _onClickAction(_event: MouseEvent, target: HTMLElement): unknown {
    const control = CONTROLS.find((name) => name === target.dataset.action);
    return control && target.matches(".combat-control") ? this.viewed?.[control]() : undefined;
  }
}
