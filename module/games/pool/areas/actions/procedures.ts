import type { Action } from "../../../../engine/action";
import { block } from "./block";
import * as edits from "./edit-map";
import { move } from "./move";
import { overcomeObstacle } from "./overcome-obstacle";
import { dissolve, loadMap, removeArea, split } from "./reshape-map";

export const areaProcedures: readonly Action[] = [
  ...Object.values(edits),
  ...[removeArea, split, dissolve, loadMap],
  ...[move, overcomeObstacle, block],
];
