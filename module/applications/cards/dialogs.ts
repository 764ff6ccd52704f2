import { compact } from "es-toolkit";
import type { Action } from "../../engine";
import { fightInView, liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry";
import { attack } from "../../games/cards/actions/attack";
import { trickyMove } from "../../games/cards/actions/moves";
import { cover } from "../../games/cards/actions/order";
import { aid, contest } from "../../games/cards/actions/tests";
import { interruptedBy } from "../../games/cards/covers";
import { activeFighter } from "../../games/cards/rounds";
import { isShiftClick, submitFromClick } from "../base/click";
import { promptForm } from "../base/form";
import { chosenTargets, targetChoices } from "../targets";

// The two large dialogs load when they are first opened.
type Attacks = typeof import("./attack-form");
type Pulls = typeof import("./pull-form");
export const openAttack: Attacks["promptAttack"] = async (...args) =>
  (await import("./attack-form")).promptAttack(...args);
export const openPull: Pulls["promptPull"] = async (...args) => (await import("./pull-form")).promptPull(...args);

/** With no target chosen, an interruption attacks whoever it interrupts. Shift skips the dialog. */
export function clickAttack(actor: string, event: Event, using: { weapon?: string; grab?: boolean } = {}) {
  const world = liveWorld();
  const inFight = world.fightOf({ uuid: actor });
  const active = inFight && interruptedBy(inFight) ? activeFighter(world, inFight.fight)?.actor : undefined;
  const args = { actor, ...using, targets: chosenTargets().length ? chosenTargets() : compact([active]) };
  return isShiftClick(event) ? submitFromClick(attack, args) : openAttack(args);
}

function askCover(actor: string) {
  const fight = fightInView();
  return promptForm({
    title: translate("PNP.Cards.Board.Cover"),
    submitLabel: translate("PNP.Cards.Board.Cover"),
    partial: "pnp-cards-cover",
    initial: { subject: chosenTargets()[0] },
    context: (values) => ({ others: targetChoices(liveWorld(fight), actor, "cards"), subject: values.text("subject") }),
    submit: (values) => submitFromClick(cover, { actor, subject: values.text("subject") }, { fight }),
  });
}

export const DIALOGS = new Map<Action, (actor: string, event: Event) => unknown>([
  [attack, clickAttack],
  [cover, askCover],
  [contest, (actor) => openPull("contest", { actor, column: "physical" })],
  [aid, (actor) => openPull("aid", { actor, column: "physical" })],
  [trickyMove, (actor) => openPull("move", { actor, column: "physical" })],
]);
