import type { Procedure } from "../../../../engine/action";
import { block } from "./block";
import * as edits from "./edit-map";
import { move } from "./move";
import { dissolve, loadMap, removeArea, split } from "./reshape-map";
import { tackle } from "./overcome-obstacle";

export const areaProcedures: readonly Procedure[] = [
  ...Object.values(edits),
  ...[removeArea, split, dissolve, loadMap],
  ...[move, tackle, block],
];
