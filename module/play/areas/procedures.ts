import type { Procedure } from "../engine/procedure";
import { block } from "./block";
import * as edits from "./edits";
import { move } from "./move";
import { dissolve, loadMap, removeArea, split } from "./reshape";
import { tackle } from "./tackle";

export const areaProcedures: readonly Procedure[] = [
  ...Object.values(edits),
  ...[removeArea, split, dissolve, loadMap],
  ...[move, tackle, block],
];
