import type { Column } from "../../engine";
import { cardGameActions } from "../../games/cards/actions";
import { attack as attackAction } from "../../games/cards/actions/attack";
import { pull as pullAction } from "../../games/cards/actions/tests";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { UNARMED } from "../../games/common/weapons";
import { startAction, type StartOptions } from "../base/click";
import type { GameUI } from "../game-ui";
import { cardBoard } from "./board";
import { DIALOGS, openAttack, openPull } from "./dialogs";
import { cardHazards } from "./hazards";
import { cardParty } from "./party";
import { cardSheet } from "./sheet";

export interface PullOptions extends StartOptions {
  column: Column;
  bumps?: number | undefined;
  /** G2: with false, as for a save, modifiers to actions do not count. */
  action?: boolean | undefined;
}

/** C4: a test. Rejects with a Refusal, and resolves to undefined only if the dialog is dismissed. */
export function pull(actor: Actor, { column, bumps, action = true, ...options }: PullOptions) {
  const args = { actor: actor.uuid ?? "", column, bumps, free: !action };
  return startAction(pullAction, args, options, (rest) => openPull("test", args, rest));
}

export const cardUI: GameUI<CardCharacter> = {
  board: cardBoard,
  hazards: cardHazards,
  party: cardParty,
  sheet: cardSheet,
  actions: cardGameActions.actions,
  dialogFor: (action) => DIALOGS.get(action),
  attack(actor, { weapon = UNARMED, targets, difficulty: against, subdue, ...options }) {
    const complications = subdue ? [{ id: "subdual", grade: 0 }] : undefined;
    const args = { actor: actor.uuid ?? "", weapon, targets, against, complications };
    return startAction(attackAction, args, options, (rest) => openAttack(args, rest));
  },
};
