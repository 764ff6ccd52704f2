import { versioned } from "../data/format";
import { counter, group, type Stored } from "../engine/fields";
import { cardFighterFields, cardFightFields } from "./cards/schema/fight";
import { poolFighterFields, poolFightFields } from "./pool/schema/fight";
import { mapFields, placeFields } from "./pool/schema/map";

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
