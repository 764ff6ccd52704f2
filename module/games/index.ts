import { cardGame } from "./cards";
import type { Game } from "./common/character";
import type { GameDefinition } from "./common/game";
import { poolGame } from "./pool";

/** Look a game up by a character's own `game`, and hand it that character. */
export const GAMES: Record<Game, GameDefinition> = { pool: poolGame, cards: cardGame };
