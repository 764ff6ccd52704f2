import type { Character, Fight, Fighter, Game, Objection, WorldReader } from "../../engine";
import { impossibleUnless, mention, text } from "../../engine";
import type { GameDefinition } from "./game";

type Games = Record<Game, GameDefinition>;

/** A character cannot join a fight of the other game. */
export function sameGameObjections(character: Character, played: Game | null): Objection[] {
  const args = { who: mention(character), game: text(`PNP.Game.${played}`) };
  return impossibleUnless(!played || played === character.game, "PNP.Refused.OtherGame", args);
}

/** Names where a fight stands. An intent to move on carries it, so that a second click cannot move on twice. */
export function turnStamp(games: Games, fight: Fight, world: WorldReader): string {
  const game = fight.game ? games[fight.game] : undefined;
  const stamp = `${fight.round} ${game?.active(fight, world) ?? ""}`;
  const index = game?.turnIndex?.(fight, world);
  return index ? `${stamp} ${index}` : stamp;
}

export function fromTurnStamp(stamp: string): { round: number; active: string; index: number } {
  const [round, active = "", index = 0] = stamp.split(" ");
  return { round: Number(round), active, index: Number(index) };
}

/** Who has won, once a side has nobody who can act or will get up. A fight with only one side is never over. */
export function fightResult(
  games: Games,
  fight: Fight,
  world: WorldReader,
): { winner: "heroes" | "foes" | null } | undefined {
  const { game } = fight;
  if (!game || !fight.round) return undefined;
  const fighters = world.fighters(fight);
  const heroes = fighters.filter(({ friendly }) => friendly);
  const foes = fighters.filter(({ friendly }) => !friendly);
  if (!heroes.length || !foes.length) return undefined;
  const isBeaten = (side: Fighter[]) =>
    side.every(({ actor }) => games[game].isBeaten(world.character(actor, game), world));
  if (isBeaten(heroes)) return { winner: isBeaten(foes) ? null : "foes" };
  return isBeaten(foes) ? { winner: "heroes" } : undefined;
}
