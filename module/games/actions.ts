import type { Action } from "../engine/action";
import { advance, endScene, refillDrama } from "./common/scene";
import { GAME_PROCEDURES } from "./game-procedures";
import { areaProcedures } from "./pool/areas/actions/procedures";

const all = [
  advance,
  endScene,
  refillDrama,
  ...Object.values(GAME_PROCEDURES).flatMap((game) => game.procedures),
  ...areaProcedures,
];

export const ACTIONS: ReadonlyMap<string, Action> = new Map(all.map((each) => [each.kind, each]));
