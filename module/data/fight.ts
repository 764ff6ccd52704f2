import { mapFields, placeFields } from "./areas/map";
import { cardFighterFields, cardFightFields } from "./cards/fight";
import { counter, group, type Stored } from "./fields";
import { versioned } from "./format";
import { poolFighterFields, poolFightFields } from "./pool/fight";

export const fightFields = {
  ...versioned,
  pool: group(poolFightFields),
  cards: group(cardFightFields),
  map: group(mapFields),
};

export const fighterFields = {
  ...versioned,
  /** When they joined. The first to join settles which game the encounter plays. */
  joined: counter(),
  /** C6: lower seats come first. It starts as the order of joining. */
  seat: counter(),
  pool: group(poolFighterFields),
  cards: group(cardFighterFields),
  place: group(placeFields),
};

export type FightSystem = Stored<typeof fightFields>;
export type FighterSystem = Stored<typeof fighterFields>;
