// G6: a group check is a group's card. Its first line is the GM's call, and each roll for it is a further line.
import { GROUP_CHECK, LEFT_OUT, type Line } from "../engine";
import { actorOf, type Exchange } from "./exchange";

/** One hero's part in a check. */
export interface CheckPart {
  hero: string;
  /** The roll that they are asked for. */
  offer: Extract<Line, { type: "offer" }>;
  /** The one that they have made, unless it has been undone. */
  roll: Exchange | undefined;
  isLeftOut: boolean;
}

/** It holds for the call, and for the record around the lines. */
export const isCheck = ({ intent }: Exchange): boolean => intent.kind === GROUP_CHECK;

/** The parts on a message's record. Any other kind of card has none. */
export function checkParts(record: Exchange | undefined): CheckPart[] {
  const [call, ...rolls] = record?.group?.cards.map(({ exchange }) => exchange) ?? [];
  if (!call || !isCheck(call)) return [];
  return call.lines.flatMap((offer) => {
    if (offer.type !== "offer" || !offer.who) return [];
    const hero = offer.who;
    const roll = rolls.find((each) => each.state !== "undone" && actorOf(each) === hero);
    return { hero, offer, roll, isLeftOut: call.inputs.choices[hero] === LEFT_OUT };
  });
}

export const isDue = ({ roll, isLeftOut }: CheckPart): boolean => !roll && !isLeftOut;
