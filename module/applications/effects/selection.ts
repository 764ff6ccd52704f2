// Whom a command is for.
import { union, uniq } from "es-toolkit";
import type { Character, Fight, Game, WorldReader } from "../../engine";
import { actorAt, currentUser } from "../../foundry";
import { fightInView, gameOf } from "../../foundry/live/world";
import type { FormValues } from "../base/controls";
import { selectedActors } from "../macros/use";
import { chosenTargets, targetChoices } from "../targets";

const isOwned = (uuid: string): boolean => actorAt(uuid)?.isOwner ?? false;

/** This user's own characters among their selected tokens, and among their targets, which need no token. */
function selections(): string[][] {
  const tokens = selectedActors().flatMap((actor) => (gameOf(actor) && actor.uuid) || []);
  return [uniq(tokens), chosenTargets().filter(isOwned)];
}

/** The selected tokens, or else the targets. */
export const selectedCharacters = (): string[] => selections().find((uuids) => uuids.length) ?? [];

/** Gives a function from a character to everyone who is selected with them, or to them alone if they are not selected. */
export function selectedWith(): (uuid: string) => string[] {
  const lists = selections().filter((uuids) => uuids.length > 1);
  return (uuid) => lists.find((uuids) => uuids.includes(uuid)) ?? [uuid];
}

/** The fight of the first of these characters, or else the one in view. */
export const fightFor = (world: WorldReader, [first = ""]: string[]): Fight | undefined =>
  world.fightOf({ uuid: first })?.fight ?? world.findFight(fightInView() ?? "");

/** This user's characters whom a form offers: those in `given`, and those in the fight or else on the scene. */
export function candidates(world: WorldReader, games: readonly Game[], given: string[]): Character[] {
  const fight = fightFor(world, given);
  const near =
    fight?.game && games.includes(fight.game)
      ? world.fighters(fight).map(({ actor }) => actor)
      : games.flatMap((game) => targetChoices(world, "", game, []).map(({ uuid }) => uuid));
  return union(near, given)
    .flatMap((uuid) => world.findCharacter(uuid) ?? [])
    .filter(({ uuid, game }) => games.includes(game) && (currentUser().isGM || isOwned(uuid)));
}

/** What the `pnp-who` partial draws: a box named `targets` for each character. */
export function whoBoxes(characters: Character[], values: FormValues) {
  return characters.map(({ uuid, name }) => ({ uuid, name, on: values.all("targets").includes(uuid) }));
}
