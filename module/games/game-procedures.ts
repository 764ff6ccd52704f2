import { cardProcedures } from "./cards/actions";
import type { Game } from "./common/character";
import type { GameActions } from "./common/game";
import { poolProcedures } from "./pool/actions";

export const GAME_PROCEDURES: Record<Game, GameActions> = { pool: poolProcedures, cards: cardProcedures };
