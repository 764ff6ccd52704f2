import { areaProcedures } from "./pool/areas/actions/procedures";
import type { Procedure } from "../engine/action";
import { GAME_PROCEDURES } from "./game-procedures";
import { advance, endScene, refillDrama } from "./common/scene";

const all = [
  advance,
  endScene,
  refillDrama,
  ...Object.values(GAME_PROCEDURES).flatMap((game) => game.procedures),
  ...areaProcedures,
];

export const PROCEDURES: ReadonlyMap<string, Procedure> = new Map(all.map((each) => [each.kind, each]));
