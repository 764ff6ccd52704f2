import type { Game } from "./common/character";
import { cardProcedures } from "./cards/actions";
import type { GameProcedures } from "./common/game";
import { poolProcedures } from "./pool/actions";

export const GAME_PROCEDURES: Record<Game, GameProcedures> = { pool: poolProcedures, cards: cardProcedures };
