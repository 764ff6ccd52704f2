import type { Action } from "../../engine/action";
import type { ActionContext } from "../../engine/action-context";
import type { Patch } from "../../engine/changes";
import type { Character, Fight } from "../../engine/world";
import type { WorldReader } from "../../engine/world-reader";
import type { FighterSystem } from "../schema";
import type { Game } from "./character";

/** A status effect. It only mirrors the data, and its toggle in the token menu changes the data. */
export interface Marker<C extends Character> {
  /** Named by `PNP.Marker.<id>`. Both games have `out`, which is the defeated mark. */
  id: string;
  img: string;
  isOn(character: C, world: WorldReader): boolean;
  toggle(character: C, on: boolean, world: WorldReader): Patch<C["system"]>;
}

export interface Advance {
  /** Round 0 advances to round 1, which begins the fight. */
  to: "turn" | "round";
  /** The character whose player asks, or undefined for the GM. */
  actor?: string;
}

/** What the shared machinery needs to know of a game. */
export interface GameDefinition<C extends Character = Character> {
  game: Game;
  markers: readonly Marker<C>[];
  isOut(character: C, world: WorldReader): boolean;
  /** The track of wounds or harm that is in play: its key in `system`, how far it is filled, and its length. */
  track(character: C, world: WorldReader): { key: string; value: number; limit: number };
  /** The ids of the combatants who are still to act, in a round that has no turns. */
  stillToAct?(fight: Fight, world: WorldReader): string[];
  /** P1, C5: the Drama that a character starts with, and is refilled to. */
  fullDrama(system: C["system"], world: WorldReader): number;
  /** The count that a character gets on joining a fight, if the game has one. */
  joiningInitiative(character: C, world: WorldReader): number | null;
  /** The tracker sorts by these numbers, lowest first. It may use stored data only. */
  sortKey(
    fighter: { initiative: number | null; isPlayer: boolean; system: FighterSystem },
    world: WorldReader,
  ): number[];
  /** The id of the combatant whose turn it is, if the game has turns. */
  active(fight: Fight, world: WorldReader): string | undefined;
  /** What else must change when someone edits a character's `system` by hand. */
  afterEdit?(character: C, edit: Patch<C["system"]>, world: WorldReader): Patch<C["system"]>;
}

/** The part of a game that only the referee runs. It is fetched on demand. */
export interface GameActions<C extends Character = Character> {
  procedures: readonly Action[];
  advance(context: ActionContext, fight: Fight, advance: Advance): void;
  /** P7: clears what ends with the scene, and says who needs settling. */
  endScene(context: ActionContext, characters: C[]): void;
}

interface Keyed {
  id: string;
  key: number[];
}

/** Compares combatants by their `sortKey`, and then by id. Foundry's turns and our own must agree on this order. */
export function byKey(a: Keyed, b: Keyed): number {
  return a.key.map((value, at) => value - (b.key[at] ?? 0)).find(Boolean) ?? (a.id < b.id ? -1 : 1);
}
