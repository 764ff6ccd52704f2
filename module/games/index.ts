import type { Game } from "./common/character";
import { cardPlay } from "./cards";
import type { GamePlay } from "./common/game";
import { poolPlay } from "./pool";

/** Look a game up by a character's own `game`, and hand it that character. */
export const GAME_PLAY: Record<Game, GamePlay> = { pool: poolPlay, cards: cardPlay };
