import type { CardCharacter } from "../../../engine/world";
import type { GameActions } from "../../common/game";
import { advance } from "../rounds";
import { attack } from "./attack";
import { pullInitiative, repullInitiative } from "./initiative";
import { breakFree, leaveMelee, letGo, pickUp, pullLoose, standUp, trickyMove } from "./moves";
import { changeCount, cover, delay, moveUp, setFrame, stepIn, surprise } from "./order";
import { endScene, revive } from "./scene";
import { aid, contest, pull } from "./tests";

export const cardProcedures: GameActions<CardCharacter> = {
  procedures: [
    ...[pull, contest, aid, attack, revive],
    ...[breakFree, letGo, leaveMelee, trickyMove, standUp, pullLoose, pickUp],
    ...[pullInitiative, repullInitiative, delay, stepIn, cover, surprise, changeCount, moveUp, setFrame],
  ],
  advance,
  endScene,
};
