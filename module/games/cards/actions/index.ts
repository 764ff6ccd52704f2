import type { GameActions } from "../../common/game";
import { payForRepull } from "../pulls";
import { restoreTurn } from "../restore-turn";
import { advance, advanceObjections } from "../rounds";
import type { CardCharacter } from "../schema/actor";
import { attack } from "./attack";
import { breakFree, letGo, pickUp, pullLoose } from "./conditions";
import { checkRoll } from "./group-check";
import { hazard } from "./hazard";
import { pullInitiative, repullInitiative } from "./initiative";
import { leaveMelee, standUp, trickyMove } from "./moves";
import { changeCount, cover, delay, moveUp, setFrame, stepIn, surprise } from "./order";
import { roundNote } from "./round-note";
import { endScene, rest, revive } from "./scene";
import { aid, contest, pull } from "./tests";
import { fleeObjections, leaveFight } from "./withdraw";

/** In the order of their buttons. */
const actions = {
  attack,
  delay,
  cover,
  stepIn,
  breakFree,
  pullLoose,
  standUp,
  pickUp,
  letGo,
  leaveMelee,
  contest,
  aid,
  trickyMove,
  pull,
  repullInitiative,
  moveUp,
  surprise,
  changeCount,
  revive,
  pullInitiative,
  setFrame,
  roundNote,
  hazard,
};

export const cardGameActions = {
  actions,
  advance,
  advanceObjections,
  restoreTurn,
  payForRepull,
  fleeObjections,
  leaveFight,
  endScene,
  rest,
  checkRoll,
} satisfies GameActions<CardCharacter>;
