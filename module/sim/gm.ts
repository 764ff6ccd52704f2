// What the GM would do at the table, in a fight that tactics play.
import { type Character, type Fight, firstOption, type World, WorldReader } from "../engine";
import { fightResult, GAMES } from "../games";
import { ACTIONS, advance } from "../games/actions";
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

/** P20-P23: the rolls that cannot be put off, and the deaths that wait for a click. The first option confirms a death. */
const OWED = ["pool.survive", "pool.settle"];

/** What must happen before a round can end: a clash lands, and the fate of the dying is settled. */
export function gmIntent(source: World, fight: Fight): SimIntent | undefined {
  const land = ACTIONS.get("pool.land");
  if (!land || fight.game !== "pool") return undefined;
  const world = new WorldReader(source);
  const landing = firstOption(land, world, fight.uuid, true);
  if (landing) return { kind: land.kind, args: landing.args };
  for (const { character } of world.members(fight)) {
    if (character.game !== "pool" || character.system.rank !== "major") continue;
    const { uuid: actor, system } = character;
    if (system.wounds.value < GAMES.pool.trackLimit(system, world.rulings) && !system.mortal.doomed) continue;
    for (const kind of OWED) {
      const options = [...(ACTIONS.get(kind)?.options(world, actor, true) ?? [])];
      const owed = options.find(({ button }) => button?.style === "due");
      if (owed) return { kind, args: owed.args };
    }
  }
  return undefined;
}

/** Ends the turn of whoever is acting, or else the round. */
export function nextTurnOrRound(source: World, fight: Fight): SimIntent {
  const from = turnStamp(GAMES, fight, new WorldReader(source));
  return { kind: advance.kind, args: { fight: fight.uuid, from, to: "turn" } };
}
