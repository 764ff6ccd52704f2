import type {
  Action,
  Character,
  Fight,
  Fighter,
  Game,
  Member,
  OpenExchange,
  Order,
  Text,
  WorldReader,
} from "../../../engine";
import type { GameActions, GameDefinition } from "../game";
import type { Temperament } from "./temperaments";

/** What a character may know when they choose. `world` has no hidden character but themselves, and no held roll. */
export interface Situation<C extends Character = Character> {
  world: WorldReader;
  fight: Fight;
  fighter: Fighter;
  character: C;
  /** Each side in the order of joining, the fallen included. `allies` has the character too. */
  allies: readonly C[];
  enemies: readonly C[];
  /** How many more wounds, or how much more harm, fill a character's track. It is 0 for one who is out or has left. */
  healthOf(this: void, character: C): number;
  /** Whether a character can act: they are not out, and have not left the fight. */
  isUp(this: void, character: C): boolean;
  temperament: Temperament;
  /** The GM's order to attack or to move, which comes before the temperament. */
  order?: Order | undefined;
}

/** One intent that a character means to submit. */
export interface Step {
  kind: string;
  args: unknown;
  /** What it is, for the plan: "attack Pip", "move to the Quay". It does not name the character. */
  label: Text;
  /** `label` takes the blank `chance`, as in "{chance} to wound". Only a plan that is shown asks for the chance. */
  odds?: { label: string; chance: () => number } | undefined;
}

/** What a character means to do from now to the end of their turn. They choose again after each step. */
export interface Decision {
  steps: Step[];
  /** A whole sentence that says why, and does not name the character. */
  reason: Text;
}

/** A game's part of the tactics. Every function is pure. */
export interface GameTactics<C extends Character = Character> {
  /** Those who have something left to do in this round and may do it now, in order. It leaves out any for whom `isWanted` fails. */
  due(fight: Fight, world: WorldReader, isWanted?: (fighter: Fighter) => boolean): Fighter[];
  /** Whether someone who is due goes before the others, because what they mean to do could take back what those do. */
  goesFirst?(world: WorldReader, member: Member): boolean;
  /** In a game with turns, everyone whose turn is to come in this round, in order and once each, from whoever is acting. */
  upcoming?(fight: Fight, world: WorldReader): Fighter[];
  /** Whether a new round begins by itself once those turns are over. */
  goesOnToNextRound?(fight: Fight, world: WorldReader): boolean;
  /** It can be asked before the character's turn has come. With no steps, they have nothing more to do. */
  decide(situation: Situation<C>): Decision;
  /** Gives up the rest of the character's turn or round, if there is any left. */
  pass(situation: Situation<C>): Step | undefined;
  /** An answer to one of the character's questions in an exchange, or a repull of one of their pulls. */
  react?(situation: Situation<C>, exchange: OpenExchange): Decision | undefined;
  /** The character with their answers given in advance, as the tactics would give them. It spares a forecast the asking. */
  withStandingAnswers?(character: C): C;
  /** What the GM must do before the fight can move on, once nobody has anything left to do. */
  owedByGM?(fight: Fight, world: WorldReader): Pick<Step, "kind" | "args"> | undefined;
  /** A fighter without what nobody may know yet. */
  conceal?(fighter: Fighter): Fighter;
  /** The Areas that the GM can send anyone to. */
  destinations?(fight: Fight): { id: string; name: string }[];
}

/** All of one game that a plan needs. The registry hands the games in, since this folder imports neither. */
export interface PlayedGame {
  definition: GameDefinition;
  /** Every action, by kind, including those that serve both games. */
  actions: ReadonlyMap<string, Action>;
  fleeObjections: GameActions["fleeObjections"];
  tactics: GameTactics;
}

export type PlayedGames = Record<Game, PlayedGame>;
