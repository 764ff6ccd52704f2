// What a journal page of type `encounter` stores. It loads at start-up.
import { boolean, group, integer, list, oneOf, richText, type Stored, string } from "../engine/fields";
import { FRAMES } from "./cards/rules/frames";
import { GAME_IDS } from "./common/character";
import { complications, mapFields } from "./pool/schema/map";

/** The most characters who can join a fight at once. */
export const MAX_COPIES = 200;

const castFields = {
  /** The uuid of an actor of the world or of a compendium. */
  actor: string(),
  /** What the actor was called, to say who is missing once it has been deleted. */
  name: string(),
  side: oneOf(["foes", "heroes"]),
  copies: integer(0, MAX_COPIES, 1),
  /** The id of an Area. Blank is off the map. */
  area: string(),
  /** The id of a tactic for this fight alone. */
  tactic: string(),
  hidden: boolean(),
};

export const encounterPageFields = {
  game: oneOf(GAME_IDS),
  notes: richText(),
  /** Everyone but the party. */
  cast: list(group(castFields), { max: MAX_COPIES }),
  /** The heroes that it was saved with, and where each stood. They stand in while the world has no party. */
  party: list(group({ actor: string(), area: string() }), { max: MAX_COPIES }),
  /** The id of the Area where any other hero starts. */
  partyArea: string(),
  map: group(mapFields),
  /** P6: those of the whole fight. */
  complications,
  /** C21 */
  frame: oneOf(FRAMES),
};

export type SavedEncounter = Stored<typeof encounterPageFields>;
export type CastRow = Stored<typeof castFields>;
export type Side = CastRow["side"];
