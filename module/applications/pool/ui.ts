import { pick } from "es-toolkit";
import type { Action } from "../../engine";
import { fightInView, readActor } from "../../foundry/live/world";
import { UNARMED } from "../../games/common/weapons";
import { poolGameActions } from "../../games/pool/actions";
import { attack } from "../../games/pool/actions/attack";
import { rest } from "../../games/pool/actions/healing";
import { roll as poolRoll } from "../../games/pool/actions/rolls";
import { move } from "../../games/pool/areas/actions/move";
import { isRoll } from "../../games/pool/roll-action";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { findSkill } from "../../games/pool/skill-names";
import type { StartOptions } from "../base/click";
import type { GameUI } from "../game-ui";
import { usualAttribute } from "../known-skills";
import { poolBoard } from "./board";
import { poolHazards } from "./hazards";
import { poolParty } from "./party";
import { poolSheet } from "./sheet";
import { clickRoll, startRoll } from "./start-roll";

export interface RollOptions extends StartOptions {
  skill?: string;
  /** A skill that the character does not have is rolled at 0, with its usual attribute. */
  untrained?: boolean;
  attribute?: string;
  difficulty?: number;
  bonus?: number;
  /** False for a roll that is not one of the round's actions. */
  action?: boolean;
  actions?: number;
}

/** A skill or attribute roll. Rejects with a Refusal, and gives undefined if a dialog is dismissed. */
export async function roll(actor: Actor, options: RollOptions): Promise<ChatMessage | undefined> {
  const args = pick(options, ["skill", "untrained", "attribute", "difficulty", "bonus", "actions"]);
  if (args.skill && args.untrained) {
    const { character } = readActor(actor);
    if (character && !findSkill(character, args.skill)) args.attribute ??= await usualAttribute(args.skill);
  }
  return startRoll(poolRoll, { ...args, actor: actor.uuid ?? "", free: options.action === false }, options);
}

const DIALOGS = new Map<Action, (actor: string) => unknown>([
  [move, async (actor) => (await import("./areas/roll-forms")).promptMove({ actor, fight: fightInView() })],
  [rest, async (actor) => (await import("./forms")).promptRest(actor)],
]);

export const poolUI: GameUI<PoolCharacter> = {
  sheet: poolSheet,
  board: poolBoard,
  hazards: poolHazards,
  party: poolParty,
  actions: poolGameActions.actions,
  dialogFor: (action) => (isRoll(action) ? (actor, event) => clickRoll(action, actor, event) : DIALOGS.get(action)),
  attack: (actor, { weapon = UNARMED, targets, difficulty, subdue, ...options }) =>
    startRoll(attack, { actor: actor.uuid ?? "", weapon, targets, difficulty, subdue }, options),
};
