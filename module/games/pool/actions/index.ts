import type { PoolCharacter } from "../../../engine/world";
import type { GameProcedures } from "../../common/game";
import { callClash, land } from "./clash";
import { DEEDS } from "./deeds";
import { letGo } from "./grapple";
import { rest } from "./healing";
import { shakeOff } from "./recovery";
import { advance, complicate, declare, pass } from "./round";
import { endScene } from "./scene";
import { due, settle, survive } from "./survival";

export const poolProcedures: GameProcedures<PoolCharacter> = {
  procedures: [
    ...Object.values(DEEDS),
    ...[declare, pass, callClash, land, complicate, letGo, shakeOff, survive, due, settle, rest],
  ],
  advance,
  endScene,
};
