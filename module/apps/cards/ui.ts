import { attack as attackProcedure } from "../../play/cards/attack";
import { pull as pullProcedure } from "../../play/cards/tests";
import type { CardCharacter } from "../../play/engine/world";
import { state, type StateOptions } from "../../play/referee/state";
import type { Column } from "../../rules/cards/deck";
import { UNARMED } from "../../rules/weapons";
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
