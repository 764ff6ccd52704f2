import { attack as attackProcedure } from "../../games/cards/actions/attack";
import { pull as pullProcedure } from "../../games/cards/actions/tests";
import type { CardCharacter } from "../../engine/world";
import { state, type StateOptions } from "../../foundry/socket/submit";
import type { Column } from "../../games/cards/rules/deck";
import { UNARMED } from "../../games/common/weapons";
import { act } from "../base/act";
import type { GameUI } from "../game-ui";
import { board } from "./board";
import { openAttack, openPull } from "./open";
import { cardSheet } from "./sheet";

export interface PullOptions extends StateOptions {
  column: Column;
  bumps?: number | undefined;
  prompt: boolean;
  clicked?: boolean;
}

/** C4: a test. Rejects with a Refusal, and resolves to undefined only if the dialog is dismissed. */
export function pull(actor: Actor, { column, bumps, prompt, clicked, ...options }: PullOptions) {
  const args = { actor: actor.uuid ?? "", column, bumps };
  return prompt ? openPull("test", args, options) : (clicked ? act : state)(pullProcedure, args, options);
}

export const cardUI: GameUI<CardCharacter> = {
  board,
  sheet: cardSheet,
  attack(actor, { weapon = UNARMED, targets, difficulty: against, prompt, clicked, ...options }) {
    const args = { actor: actor.uuid ?? "", weapon, targets, against };
    return prompt ? openAttack(args, options) : (clicked ? act : state)(attackProcedure, args, options);
  },
};
