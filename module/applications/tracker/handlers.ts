import { mapValues } from "es-toolkit";
import { goToToken } from "../../foundry/canvas/tokens";
import { actionHandlers } from "../base/action-buttons";
import { isShiftClick } from "../base/click";
import { closestData, valueOf } from "../base/controls";
import { singleClick } from "../base/single-click";
import type { Handlers } from "../base/windows";
import { waitingActions } from "../chat/actions";
import { effectHandlers } from "../effects/handlers";
import { openForecast } from "../forecast";
import { loadedGameUI } from "../games";
import { openMap } from "../open-map";
import { openSheet } from "../sheets/character-sheet";
import { pickTarget } from "../targets";
import { setHidden, setSide, setTactic } from "./edits";
import { foldsOf } from "./folds";
import { boardContext, rowsOf } from "./rows";

const ORDERS = ["attack", "move", "pass"] as const;

const plans = () => import("../plan/commands");

const idAt = (control: HTMLElement) => control.dataset.member ?? closestData(control, "combatant-id");

/** The id of the combatant whose row or mark holds a control, or else those of all the members of its group. */
const idsAt = (control: HTMLElement) => (idAt(control) || closestData(control, "members")).split(" ");

const isExpanded = (button: HTMLElement) => button.getAttribute("aria-expanded") === "true";

/** What the controls of an encounter's board do. */
export function boardHandlers(combat: Combat, redraw: () => unknown): Handlers {
  const context = boardContext(combat);
  if (!context) return {};
  const combatantAt = (control: HTMLElement) => combat.combatants.get(idAt(control));
  const combatantsAt = (control: HTMLElement) => idsAt(control).flatMap((id) => combat.combatants.get(id) ?? []);
  const rowOf = (control: HTMLElement) => rowsOf(context).find(({ fighter }) => fighter.id === idAt(control));
  const ui = loadedGameUI(context.fight.game);
  const board = mapValues(ui?.board.actions ?? {}, (action) => async (target: HTMLElement, event: Event) => {
    const done = await action?.({ ...context, row: rowOf(target), target, event });
    // If the GM chose not to overrule a refusal, the control still shows what they entered.
    if (event.type === "change" && !done) redraw();
  });
  const acts: Handlers = {
    ...(ui && actionHandlers(ui, (button) => rowOf(button)?.character.uuid)),
    ...effectHandlers((button) => rowOf(button)?.character.uuid),
    begin: () => combat.startCombat(),
    nextTurn: () => combat.nextTurn(),
    nextRound: () => combat.nextRound(),
    stepBack: () => combat.previousTurn(),
    endEncounter: () => combat.endCombat(),
    remove: (button) => combatantAt(button)?.delete(),
    playFoes: async () => (await plans()).promptPlan(combat),
    async order(button, event) {
      const order = ORDERS.find((each) => each === button.dataset.order);
      const actors = combatantsAt(button).flatMap(({ actor, isDefeated }) => (!isDefeated && actor?.uuid) || []);
      const prompt = order !== "pass" && !isShiftClick(event);
      return order && (await plans()).giveOrder(combat, actors, order, { prompt });
    },
    changeSide: (button) => setSide(combat, combatantsAt(button), button.dataset.side === "heroes"),
    ...board,
  };
  return {
    ...mapValues(acts, singleClick),
    ...waitingActions,
    goTo: (control) => goToToken(combatantAt(control)?.token?.object),
    openMap: () => openMap(combat),
    forecast: () => openForecast(combat),
    target: (button, event) => pickTarget(rowOf(button)?.character.uuid ?? "", isShiftClick(event)),
    openSheet: (button) => {
      const actor = combatantAt(button)?.actor;
      return actor && openSheet(actor);
    },
    toggleHidden: (button) => setHidden(combat, combatantsAt(button), !button.closest(".pnp-hidden")),
    tactic: (select) => setTactic(combat, combatantsAt(select), String(valueOf(select))),
    foldRow(button) {
      foldsOf(combat).setRow(idAt(button), !isExpanded(button));
      redraw();
    },
    foldGroup(button) {
      foldsOf(combat).setGroup(idsAt(button), !isExpanded(button));
      redraw();
    },
  };
}
