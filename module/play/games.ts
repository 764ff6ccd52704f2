import type { Game } from "../data/character";
import { cardPlay } from "./cards/game";
import type { GamePlay } from "./game";
import { poolPlay } from "./pool/game";

/** Look a game up by a character's own `game`, and hand it that character. */
export const GAME_PLAY: Record<Game, GamePlay> = { pool: poolPlay, cards: cardPlay };
