// The registry of games. Shared code reaches a game only through the files of this folder.
import type { Character, Fight, Game, WorldReader } from "../engine";
import { cardGame } from "./cards";
import type { GameDefinition } from "./common/game";
import { poolGame } from "./pool";

// What the API, links and settings name of the rules.
export * as cardRules from "./cards/rules";
export { COMPLICATIONS } from "./cards/rules/complications";
export { LADDER } from "./cards/rules/ladder";
export * as areaRules from "./pool/areas/rules";
export { checkedMap } from "./pool/areas/rules/check";
export * as poolRules from "./pool/rules";
export { ATTRIBUTES, CORE_SKILLS, MAX_DICE } from "./pool/rules/dice";
export { CORE_SKILL_IDS, coreNamed, findSkill, nameKey, renamedSkill } from "./pool/skill-names";
export { complicationId, isIdTaken } from "./cards/catalog";
export { faceDownIds } from "./cards/face-down";

export { GAME_IDS } from "./common/character";
export { modifier } from "./common/items";
export { hasDrama } from "./common/drama";
export { fightResult, sameGameObjections } from "./common/fights";

/** Look a game up by a character's own `game`, and hand it that character. */
export const GAMES: Record<Game, GameDefinition> = { pool: poolGame, cards: cardGame };

/** The initiative and `system` of a new fighter. `joined` must be higher for each one who joins later. */
export function newFighter(character: Character, world: WorldReader, joined: number, fight?: Fight) {
  const { initiative, system } = GAMES[character.game].joiningValues(character, world, fight);
  return { initiative, system: { ...system, joined, seat: joined } };
}
