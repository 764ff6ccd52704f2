// Whom the party's window and its commands are for.
import { Refusal } from "../../engine";
import { GAME_IDS } from "../../games/common/character";
import { playersCharacters, playsToday } from "../encounters/party";

/** The players' characters of both games, by game and then by name. */
export const allHeroes = (): Actor[] => GAME_IDS.flatMap(playersCharacters);

export const uuidsOf = (actors: Actor[]): string[] => actors.flatMap(({ uuid }) => uuid ?? []);

/** The uuids of those who play today. */
export const todaysParty = (): string[] => uuidsOf(allHeroes().filter(playsToday));

export function requireSomeone(uuids: string[]): string[] {
  if (!uuids.length) throw new Refusal("PNP.Party.Refused.Nobody");
  return uuids;
}
