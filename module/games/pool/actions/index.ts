import type { PoolCharacter } from "../../../engine/world";
import type { GameActions } from "../../common/game";
import { callClash, land } from "./clash";
import { ROLLS } from "./deeds";
import { letGo } from "./grapple";
import { rest } from "./healing";
import { shakeOff } from "./recovery";
import { advance, declare, pass, setComplications } from "./round";
import { endScene } from "./scene";
import { decideFate, remindOfSurvival, survive } from "./survival";

export const poolProcedures: GameActions<PoolCharacter> = {
  procedures: [
    ...Object.values(ROLLS),
    ...[declare, pass, callClash, land, setComplications, letGo, shakeOff, survive, remindOfSurvival, decideFate, rest],
  ],
  advance,
  endScene,
};
