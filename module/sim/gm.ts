// What the GM would do at the table, in a fight that tactics play.
import { type Character, type Fight, type World, WorldReader } from "../engine";
import { fightResult, GAMES } from "../games";
import { advance } from "../games/actions";
import { temperamentOf, turnStamp } from "../games/tactics";
import type { SimIntent } from "./simulation";

export function isOut(source: World, actor: string): boolean {
  const world = new WorldReader(source);
  const character = world.findCharacter(actor);
  return character !== undefined && GAMES[character.game].isOut(character, world);
}

/** Whether a character's tactic does nothing but attack, so that they never repull, call a clash or keep going. */
export function isPlain(world: World, actor: string): boolean {
  const [character, fighter] = [world.read(actor), world.fighterOf(actor)];
  return character?.kind === "character" && fighter !== undefined && temperamentOf(character, fighter).skill === "none";
}

/** Who has won, if the fight is over. Someone whose tactic never tries to get up again is beaten once they are out. */
export function resultOf(source: World, fight: Fight): ReturnType<typeof fightResult> {
  if (!fight.game) return undefined;
  const game = GAMES[fight.game];
  const isBeaten = (character: Character, world: WorldReader) =>
    game.isBeaten(character, world) || (game.isOut(character, world) && isPlain(source, character.uuid));
  return fightResult({ pool: { isBeaten }, cards: { isBeaten } }, fight, new WorldReader(source));
}

/** Ends the turn of whoever is acting, or else the round. */
export function nextTurnOrRound(source: World, fight: Fight): SimIntent {
  const from = turnStamp(GAMES, fight, new WorldReader(source));
  return { kind: advance.kind, args: { fight: fight.uuid, from, to: "turn" } };
}
