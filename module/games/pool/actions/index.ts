import type { GameActions } from "../../common/game";
import { block } from "../areas/actions/block";
import * as editMap from "../areas/actions/edit-map";
import { followTokens } from "../areas/actions/follow-tokens";
import { goOn } from "../areas/actions/go-on";
import { move } from "../areas/actions/move";
import { overcomeObstacle } from "../areas/actions/overcome-obstacle";
import { dissolve, loadMap, removeArea, split } from "../areas/actions/reshape-map";
import { landLateClashes } from "../late-clash";
import type { PoolCharacter } from "../schema/actor";
import { attack } from "./attack";
import { callClash, callLateClash, land, seize } from "./clash";
import { breakFree, grapple, letGo } from "./grapple";
import { checkRoll } from "./group-check";
import { hazard } from "./hazard";
import { heal, rest, restWithParty } from "./healing";
import { help } from "./help";
import { maneuver } from "./maneuver";
import { recover, shakeOff } from "./recovery";
import { oppose, roll } from "./rolls";
import { advance, advanceObjections, declare, heldObjections, pass, setComplications } from "./round";
import { endScene } from "./scene";
import { decideFate, remindOfSurvival, survive } from "./survival";
import { fleeObjections, leaveFight } from "./withdraw";

/** In the order of their buttons, and of the roll dialog's list. */
const actions = {
  attack,
  move,
  callLateClash,
  seize,
  roll,
  grapple,
  maneuver,
  help,
  oppose,
  survive,
  decideFate,
  recover,
  shakeOff,
  breakFree,
  letGo,
  heal,
  rest,
  pass,
  declare,
  callClash,
  land,
  setComplications,
  remindOfSurvival,
  hazard,
  overcomeObstacle,
  goOn,
  block,
  ...editMap,
  removeArea,
  split,
  dissolve,
  loadMap,
  followTokens,
};

export const poolGameActions = {
  actions,
  advance,
  advanceObjections,
  endObjections: heldObjections,
  landBeforeEnd: landLateClashes,
  fleeObjections,
  leaveFight,
  endScene,
  rest: restWithParty,
  checkRoll,
} satisfies GameActions<PoolCharacter>;
