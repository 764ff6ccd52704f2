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
  return `${fight.round} ${(fight.game && games[fight.game].active(fight, world)) ?? ""}`;
}

/** Who has won, once a side has nobody who can act or will get up. A fight with only one side is never over. */
export function fightResult(
  games: Games,
  fight: Fight,
  world: WorldReader,
): { winner: "heroes" | "foes" | null } | undefined {
  const { game } = fight;
  if (!game || !fight.round) return undefined;
  const [heroes, foes] = [true, false].map((friendly) => {
    const side = world.fighters(fight).filter((fighter) => fighter.friendly === friendly);
    return !side.length
      ? "absent"
      : side.every(({ actor }) => games[game].isBeaten(world.character(actor, game), world))
        ? "beaten"
        : "fighting";
  });
  if (heroes === "absent" || foes === "absent" || (heroes === "fighting" && foes === "fighting")) return undefined;
  return { winner: heroes === foes ? null : foes === "beaten" ? "heroes" : "foes" };
}
