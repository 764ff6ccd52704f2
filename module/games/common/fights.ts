import type { Character, Fight, Game, Objection, WorldReader } from "../../engine";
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
  return stampOf(fight.round, game?.active(fight, world) ?? "", game?.turnIndex?.(fight, world));
}

export const stampOf = (round: number, active: string, index = 0): string =>
  index ? `${round} ${active} ${index}` : `${round} ${active}`;

export function fromTurnStamp(stamp: string): { round: number; active: string; index: number } {
  const [round, active = "", index = 0] = stamp.split(" ");
  return { round: Number(round), active, index: Number(index) };
}

/** Who has won, once a side has nobody who can act or will get up. A fight with only one side is never over. */
export function fightResult(
  games: Record<Game, Pick<GameDefinition, "isBeaten">>,
  fight: Fight,
  world: WorldReader,
): { winner: "heroes" | "foes" | null } | undefined {
  const { game } = fight;
  if (!game || !fight.round) return undefined;
  const members = world.members(fight);
  const hasSide = (friendly: boolean) => members.some(({ fighter }) => fighter.friendly === friendly);
  if (!hasSide(true) || !hasSide(false)) return undefined;
  const isBeaten = (friendly: boolean) =>
    members.every(({ fighter, character }) => fighter.friendly !== friendly || games[game].isBeaten(character, world));
  if (isBeaten(true)) return { winner: isBeaten(false) ? null : "foes" };
  return isBeaten(false) ? { winner: "heroes" } : undefined;
}

export const END_SCENE_KIND = "scene.end";

/** Whether foes who need no click may act after an intent. A dice-pool round has no moment at which it is their turn. */
export const foesMayFollow = ({ game }: Fight, kind: string): boolean => game === "cards" && kind !== END_SCENE_KIND;
