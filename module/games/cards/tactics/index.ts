import { compact } from "es-toolkit";
import type { GameTactics } from "../../common/tactics/types";
import { activeFighter } from "../rounds";
import type { CardCharacter } from "../schema/actor";
import { answerTo } from "./answers";
import { decide } from "./decide";
import { repullIn } from "./repulls";
import { endTurnStep, goesOnToNextRound, upcoming } from "./turn-order";

export const cardTactics: GameTactics<CardCharacter> = {
  due: (fight, world, isWanted = () => true) => compact([activeFighter(world, fight)]).filter(isWanted),
  upcoming,
  goesOnToNextRound,
  decide,
  pass: endTurnStep,
  withStandingAnswers(character) {
    const { system } = character;
    return system.standingDefense === "ask"
      ? { ...character, system: { ...system, standingDefense: "likelier" } }
      : character;
  },
  react(situation, exchange) {
    const question = exchange.questions.find(({ who }) => who === situation.character.uuid);
    return question ? answerTo(situation, exchange, question) : repullIn(situation, exchange);
  },
};
