import type { Game } from "../data/character";
import { cardProcedures } from "./cards/procedures";
import type { GameProcedures } from "./game";
import { poolProcedures } from "./pool/procedures";

export const GAME_PROCEDURES: Record<Game, GameProcedures> = { pool: poolProcedures, cards: cardProcedures };
