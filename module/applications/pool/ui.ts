import type { PoolCharacter } from "../../engine/world";
import { UNARMED } from "../../games/common/weapons";
import type { GameUI } from "../game-ui";
import { poolBoard } from "./board";
import { poolSheet } from "./sheet";
import { type StartOptions, startRoll } from "./start-roll";

export interface RollOptions extends StartOptions {
  skill?: string;
  attribute?: string;
  difficulty?: number;
  bonus?: number;
  /** False for a roll that is not one of the round's actions. */
  action?: boolean;
  actions?: number;
}

/** A skill or attribute roll. Rejects with a Refusal, and gives nothing if a dialog is dismissed. */
export function roll(actor: Actor, options: RollOptions): Promise<ChatMessage | undefined> {
  const { skill, attribute, difficulty, bonus, actions } = options;
  const args = {
    actor: actor.uuid ?? "",
    skill,
    attribute,
    difficulty,
    bonus,
    actions,
    free: options.action === false,
  };
  return startRoll("roll", args, options);
}

export const poolUI: GameUI<PoolCharacter> = {
  sheet: poolSheet,
  board: poolBoard,
  attack: (actor, { weapon = UNARMED, targets, difficulty, ...manner }) =>
    startRoll("attack", { actor: actor.uuid ?? "", weapon, targets, difficulty }, manner),
};
