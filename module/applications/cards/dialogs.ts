import type { Action, Column } from "../../engine";
import { fightInView, liveWorld } from "../../foundry/live/world";
import { currentUser, translate } from "../../foundry";
import { attack } from "../../games/cards/actions/attack";
import { trickyMove } from "../../games/cards/actions/moves";
import { cover } from "../../games/cards/actions/order";
import { aid, contest } from "../../games/cards/actions/tests";
import { weaponFor } from "../../games/cards/attack/profile";
import { interruptedBy } from "../../games/cards/covers";
import { activeFighter } from "../../games/cards/rounds";
import { FRAME_COLUMNS, isPhysical } from "../../games/cards/rules/frames";
import { frameOf } from "../../games/cards/status";
import { UNARMED } from "../../games/common/weapons";
import { isShiftClick, submitFromClick } from "../base/click";
import { promptForm } from "../base/form";
import { chosenTargets } from "../targets";
import { presentChoices, requirePicked } from "./form-parts";

// The two large dialogs load when they are first opened.
type Attacks = typeof import("./attack-form");
type Pulls = typeof import("./pull-form");
export const openAttack: Attacks["promptAttack"] = async (...args) =>
  (await import("./attack-form")).promptAttack(...args);
export const openPull: Pulls["promptPull"] = async (...args) => (await import("./pull-form")).promptPull(...args);

/** The foe whom a character is interrupting, if there is one that this user can see. */
function interruptedFoe(actor: string): string[] {
  const world = liveWorld();
  const inFight = world.fightOf({ uuid: actor });
  const active = inFight && interruptedBy(inFight) ? activeFighter(world, inFight.fight) : undefined;
  const isFoe = active && active.friendly !== inFight?.fighter.friendly;
  return isFoe && (!active.hidden || currentUser().isGM) ? [active.actor] : [];
}

/** With no target chosen, an interruption attacks the foe whom it interrupts. Shift skips the dialog. */
export function clickAttack(actor: string, event: Event, using: { weapon?: string; grab?: boolean } = {}) {
  const args = { actor, ...using, targets: chosenTargets().length ? chosenTargets() : interruptedFoe(actor) };
  if (!isShiftClick(event)) return openAttack(args);
  // The weapon is named now, so that a request which waits for a GM can say which it is.
  const world = liveWorld();
  const attacker = world.character(actor, "cards");
  return submitFromClick(attack, {
    ...args,
    weapon: weaponFor(attacker, using, frameOf(attacker, world))?.id ?? UNARMED,
  });
}

function askCover(actor: string) {
  const fight = fightInView();
  return promptForm({
    title: translate("PNP.Cards.Board.Cover"),
    submitLabel: translate("PNP.Cards.Board.Cover"),
    partial: "pnp-cards-cover",
    initial: { subject: chosenTargets()[0] },
    context: (values) => ({ others: presentChoices(liveWorld(fight), actor), subject: values.text("subject") }),
    submit: (values) => submitFromClick(cover, { actor, subject: requirePicked(values.text("subject")) }, { fight }),
  });
}

/** C21: a contest or aid starts on the Physical column, or in another frame on the column of its attack. */
function usualColumn(actor: string): Column {
  const frame = liveWorld().fightOf({ uuid: actor })?.fight.system.cards.frame ?? "physical";
  return isPhysical(frame) ? "physical" : FRAME_COLUMNS[frame].attack;
}

export const DIALOGS = new Map<Action, (actor: string, event: Event) => unknown>([
  [attack, clickAttack],
  [cover, askCover],
  [contest, (actor) => openPull("contest", { actor, column: usualColumn(actor) })],
  [aid, (actor) => openPull("aid", { actor, column: usualColumn(actor) })],
  [trickyMove, (actor) => openPull("move", { actor, column: "physical" })],
]);
