// What the party's forms share.
import { union, uniq } from "es-toolkit";
import type { Character, Game } from "../../engine";
import { gameOf, liveWorld } from "../../foundry/live/world";
import { actorAt } from "../../foundry";
import type { FormValues } from "../base/controls";
import { whoBoxes } from "../effects/selection";
import { loadGameUI } from "../games";
import { allHeroes, requireSomeone, uuidsOf } from "./heroes";

/** The heroes that a form offers, which are the players' and any others in `given`, and the interfaces of their games. */
export async function heroChoice(given: string[]) {
  const offered = requireSomeone(union(uuidsOf(allHeroes()), given));
  const games = uniq(offered.flatMap((uuid) => gameOf(actorAt(uuid)) ?? []));
  const uis = new Map(await Promise.all(games.map(async (game) => [game, await loadGameUI(game)] as const)));

  /** Anyone who has been deleted since the form opened is left out. */
  function read(values: FormValues) {
    const world = liveWorld();
    const characters = offered.flatMap((uuid): Character | [] => world.findCharacter(uuid) ?? []);
    const ticked = characters.filter(({ uuid }) => values.all("targets").includes(uuid));
    const plays = (game: Game) => ticked.some((each) => each.game === game);
    return { world, ticked, plays, who: whoBoxes(characters, values), uuids: ticked.map(({ uuid }) => uuid) };
  }
  return { uis, read };
}
