import type {
  Action,
  ActionContext,
  Amendment,
  Character,
  Entity,
  Fight,
  Fighter,
  FighterSystem,
  Objection,
  Patch,
  Pull,
  Rulings,
  Text,
  Tone,
  WorldReader,
} from "../../engine";
import type { AskedRoll } from "./asked-roll";

/** A status effect. It only mirrors the data, and its toggle in the token menu changes the data. */
export interface Marker<C extends Character> {
  /** Named by `PNP.Marker.<id>`. Both games have `out`, which is the defeated mark. */
  id: string;
  /** The name of a game-icons icon. */
  icon: string;
  isOn(character: C, world: WorldReader): boolean;
  /** Those of fleeing and surrender have none, since the referee makes these changes. */
  toggle?(character: C, on: boolean, world: WorldReader): Patch<C["system"]>;
}

export interface Advance {
  /** Round 0 advances to round 1, which begins the fight. */
  to: "turn" | "round";
  /** The character whose player asks, or undefined for the GM. */
  actor?: string;
}

/** What a rest has come to for one character. */
export interface Rested {
  tone: Tone;
  result: Text;
  detail?: Text | undefined;
  /** Nothing has changed for them, and their effects go on. */
  isRefused?: true;
}

/** Whether a field, or anything inside it, has changed since the card that makes an offer. */
export type ChangedSince = (entity: Entity, path: string) => boolean;

/** What shared code needs to know of a game at start-up. */
export interface GameDefinition<C extends Character = Character> {
  markers: readonly Marker<C>[];
  isOut(character: C, world: WorldReader): boolean;
  /** Whether they have left the fight, or are out and cannot get up again by themselves. */
  isBeaten(character: C, world: WorldReader): boolean;
  /** The track of wounds or harm that is in play: its key in `system`, and how far it is filled. */
  track(character: C, world: WorldReader): { key: string; value: number };
  /** Only those who know a character's ratings may see how far it is filled. */
  isTrackSecret?: true;
  /** The length of that track. */
  trackLimit(system: C["system"], rulings: Rulings): number;
  /** The ids of the combatants who are still to act, in a round that has no turns. */
  stillToAct?(fight: Fight, world: WorldReader): string[];
  /** P1, C5, C12: the values that a new character starts with. Drama is refilled to this amount too. */
  startingValues(system: Pick<C["system"], "rank">, rulings: Rulings): { drama: number };
  /** What a character gets on joining a fight. */
  joiningValues(
    character: C,
    world: WorldReader,
    fight?: Fight,
  ): { initiative: number | null; system?: Patch<FighterSystem> };
  /** The tracker sorts by these numbers, lowest first. It may use stored data only. */
  sortKey(
    fighter: { initiative: number | null; isPlayer: boolean; friendly: boolean; system: FighterSystem },
    world: WorldReader,
  ): number[];
  /** The id of the combatant whose turn it is, if the game has turns. */
  active(fight: Fight, world: WorldReader): string | undefined;
  /** C22, G1: tells apart the turns that the active combatant can have in one round. It is 0 for their own first. */
  turnIndex?(fight: Fight, world: WorldReader): number;
  /** Whether the moment of a button that a card offers to a character has yet to pass. */
  isStillOffered(offer: Amendment, character: C, world: WorldReader, hasChanged: ChangedSince): boolean;
  /** The ids of the exchanges that a character may still have taken back, other than by a repull. */
  mayBeTakenBack?(fight: Fight, world: WorldReader): string[];
  /** C5: the chance that a repull does better, if there is a card to pull. `all` are the pulls of its exchange. */
  repullOdds?(pull: Pull, all: Pull[], world: WorldReader): number | undefined;
  /** For a game that ties its Areas to Scene Regions. */
  regions?: {
    /** What to store for a fighter whose token has been moved into another Area. */
    afterTokenMove(fight: Fight, fighter: Fighter): Patch<FighterSystem> | undefined;
    /** Whether that move of their token has results, so that a card must store it. */
    needsCard(fight: Fight, fighter: Fighter): boolean;
    /** The action that stores such moves. */
    cardFor(fight: Fight, fighters: Fighter[]): Amendment;
    /** The Area that a fighter has been put in, if their token is not in its Region yet. */
    areaToEnter(fight: Fight, fighter: Fighter): { name: string; region: string } | undefined;
    areUsed(fight: Fight): boolean;
  };
  /** What else must change when someone edits a character's `system` by hand. */
  afterEdit?(character: C, edit: Patch<C["system"]>, world: WorldReader): Patch<C["system"]>;
  /** What to store so that new rulings do not revive a character. The world is given under the old ones and the new. */
  afterNewRulings(character: C, before: WorldReader, after: WorldReader): Patch<C["system"]> | undefined;
}

/** The part of a game that is loaded on demand. */
export interface GameActions<C extends Character = Character> {
  /** By name, in the order of their buttons. */
  actions: Record<string, Action>;
  /** What stands against ending a turn or a round. */
  advanceObjections(world: WorldReader, fight: Fight, advance: Advance, byGM: boolean): Objection[];
  advance(context: ActionContext, fight: Fight, advance: Advance): void;
  /** Has `follow` land whatever must land before a round or a scene can end, and says whether there is anything. */
  landBeforeEnd?(context: ActionContext, fight: Fight): boolean;
  /** G1: in a replay, puts a fight back in the round, and on the combatant's turn, that was ended. */
  restoreTurn?(context: ActionContext, fight: Fight, round: number, active: string, index: number): void;
  payForRepull?: Action["payForRepull"];
  /** What would be lost if a fight's scene ended now. */
  endObjections?(world: WorldReader, fight: Fight): Objection[];
  /** G4: what keeps a character from fleeing. */
  fleeObjections(world: WorldReader, character: C): Objection[];
  /** G4: ends the holds and the turn of someone who has just fled or surrendered. */
  leaveFight(context: ActionContext, character: C): void;
  /** P7: clears what ends with the scene, and says whose fate is still open. */
  endScene(context: ActionContext, characters: C[]): void;
  /** G7: ends the scene for one character, and heals what rest heals. `days` have not been checked. */
  rest(context: ActionContext, character: C, rest: { days?: unknown; care: boolean }): Rested;
  /** G6: the roll that a character makes for a group check, and its name. It refuses what cannot be rolled. */
  checkRoll(world: WorldReader, character: C, asked: AskedRoll): { action: Action; args: object; name: Text };
}

interface Keyed {
  id: string;
  key: number[];
}

/** Compares combatants by their `sortKey`, and then by id. Foundry's turns and our own must agree on this order. */
export function byKey(a: Keyed, b: Keyed): number {
  for (let at = 0; at < a.key.length; at++) {
    const difference = (a.key[at] ?? 0) - (b.key[at] ?? 0);
    if (difference) return difference;
  }
  return a.id < b.id ? -1 : 1;
}
