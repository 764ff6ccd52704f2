import type { Fight, Intent, NextChoice, Refusal, WorldReader } from "../../engine";
import type { CardRef } from "../card-finisher";
import type { FindAction, Store } from "../store";
import type { Sender } from "../view";

/** What the referee needs in order to play foes, since it knows no game and no Foundry. */
export interface PlanHost {
  /** The tactics load when they are first needed. */
  loadNextChoice(): Promise<NextChoice>;
  turnStamp(fight: Fight, world: WorldReader): string;
  /** The id of the GM in whose name a fight's foes play with no click after a kind of intent, if they do. */
  playsUnasked(fight: Fight, kind: string): string | undefined;
  /** Modules are asked about each intent that a tactic chooses, and can cancel it. */
  allows(intent: Intent): boolean;
  /** Tells the GM why a character was left out of a plan that is under way. */
  warn(refusal: Refusal): void;
}

/** What a plan needs of the processor. */
export interface Processor {
  store: Store;
  findAction: FindAction;
  requireRole(): void;
  /** Handles an intent on a card of its own, or as an amendment. */
  carryOut(intent: Intent, sender: Sender): Promise<CardRef>;
  finish(card: CardRef): Promise<void>;
}
