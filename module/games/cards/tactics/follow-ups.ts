// The attacks of a character's allies, which a trip or a distraction sets up.
import { flatMap, sum, takeWhile } from "es-toolkit";
import { inOrder } from "../order";
import type { CardCharacter } from "../schema/actor";
import { turnsPerRound } from "../turns";
import { type CardSituation, ORDINARY_HARM, type Rating, strengthOf } from "./strength";

/** The harm that allies' plain attacks are expected to do to a target. */
export interface FollowUps {
  /** That of the next ally to act. */
  next: number;
  /** That of all who act before the target does. */
  beforeTurn: number;
}

export function followUpsOn(situation: CardSituation, target: CardCharacter, { harmTaken }: Rating): FollowUps {
  const { world, fight, character, allies } = situation;
  const order = inOrder(fight, world).map(({ actor }) => actor);
  const place = order.indexOf(character.uuid);
  // C22: a further turn comes before the next round.
  const again = turnsPerRound(target) > 1 ? [target.uuid] : [];
  const following = [...order.slice(place + 1), ...again, ...order.slice(0, place)];
  const strength = strengthOf(situation, allies);
  const harmsOf = (uuids: string[]) =>
    flatMap(uuids, (uuid) => {
      const ally = allies.find((each) => each.uuid === uuid);
      if (!ally || !situation.isUp(ally)) return [];
      const { threat } = strength.ratingOf(ally);
      return [((threat / turnsPerRound(ally)) * harmTaken) / ORDINARY_HARM];
    });
  const beforeTurn = sum(harmsOf(takeWhile(following, (uuid) => uuid !== target.uuid)));
  return { next: harmsOf(following)[0] ?? 0, beforeTurn };
}
