import type { Column } from "../../engine";
import { submit, type SubmitOptions } from "../../foundry/socket/submit";
import { cardGameActions } from "../../games/cards/actions";
import { attack as attackAction } from "../../games/cards/actions/attack";
import { pull as pullAction } from "../../games/cards/actions/tests";
import type { CardCharacter } from "../../games/cards/schema/actor";
import { UNARMED } from "../../games/common/weapons";
import { act } from "../base/act";
import type { GameUI } from "../game-ui";
import { cardBoard } from "./board";
import { DIALOGS, openAttack, openPull } from "./dialogs";
import { cardSheet } from "./sheet";

export interface PullOptions extends SubmitOptions {
  column: Column;
  bumps?: number | undefined;
  prompt: boolean;
  clicked?: boolean;
}

/** C4: a test. Rejects with a Refusal, and resolves to undefined only if the dialog is dismissed. */
export function pull(actor: Actor, { column, bumps, prompt, clicked, ...options }: PullOptions) {
  const args = { actor: actor.uuid ?? "", column, bumps };
  return prompt ? openPull("test", args, options) : (clicked ? act : submit)(pullAction, args, options);
}

export const cardUI: GameUI<CardCharacter> = {
  board: cardBoard,
  sheet: cardSheet,
  actions: cardGameActions.actions,
  dialogFor: (action) => DIALOGS.get(action),
  attack(actor, { weapon = UNARMED, targets, difficulty: against, prompt, clicked, ...options }) {
    const args = { actor: actor.uuid ?? "", weapon, targets, against };
    return prompt ? openAttack(args, options) : (clicked ? act : submit)(attackAction, args, options);
  },
};
