import type { Plain } from "../../shared/objects";
import type { Combat } from "../documents/combat";
import type { Combatant } from "../documents/combatant";
import { configOf, game } from "../state";
import { ApplicationV2, type RenderOptions } from "./application";
import { HandlebarsApplicationMixin, type Part } from "./parts";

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
  const combat = (await configOf("Combat").documentClass.create({})) as Combat | undefined;
  await combat?.activate();
}

/** A GM's choice is everyone's. A player's is only their own view. */
async function cycleCombat(this: CombatTracker, _event: Event, target: HTMLElement): Promise<void> {
  this.viewed = game.combats.get(target.dataset.combatId) ?? null;
  await Promise.all([game.user.isGM && this.viewed?.activate(), this.render()]);
}

export class CombatTracker extends HandlebarsApplicationMixin(ApplicationV2) {
  static override DEFAULT_OPTIONS: Plain = {
    id: "combat",
    tag: "section",
    classes: ["tab", "sidebar-tab", "combat-sidebar", "active"],
    window: { frame: false },
    actions: { createCombat, cycleCombat },
  };
  static override PARTS: Record<string, Part> = {
    header: { template: "templates/sidebar/tabs/combat/header.hbs" },
    tracker: { template: "templates/sidebar/tabs/combat/tracker.hbs", scrollable: [""] },
    footer: { template: "templates/sidebar/tabs/combat/footer.hbs" },
  };
  #chosen: Combat | null = null;

  get viewed(): Combat | null {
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

  override _onClickAction(_event: MouseEvent, target: HTMLElement): unknown {
    const control = CONTROLS.find((name) => name === target.dataset.action);
    return control && target.matches(".combat-control") ? this.viewed?.[control]() : undefined;
  }
}
