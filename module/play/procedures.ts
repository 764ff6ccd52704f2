import { areaProcedures } from "./areas/procedures";
import type { Procedure } from "./engine/procedure";
import { GAME_PROCEDURES } from "./game-procedures";
import { advance, endScene, refillDrama } from "./scene";

const all = [
  advance,
  endScene,
  refillDrama,
  ...Object.values(GAME_PROCEDURES).flatMap((game) => game.procedures),
  ...areaProcedures,
];

export const PROCEDURES: ReadonlyMap<string, Procedure> = new Map(all.map((each) => [each.kind, each]));
