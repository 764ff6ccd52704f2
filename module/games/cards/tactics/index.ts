import { compact } from "es-toolkit";
import type { GameTactics } from "../../common/tactics/types";
import { activeFighter } from "../rounds";
import type { CardCharacter } from "../schema/actor";
import { decide } from "./decide";
import { react } from "./react";
import { endTurnStep, upcoming } from "./turn-order";

export const cardTactics: GameTactics<CardCharacter> = {
  due: (fight, world) => compact([activeFighter(world, fight)]),
  upcoming,
  decide,
  pass: endTurnStep,
  react,
};
