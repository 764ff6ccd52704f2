// Who today's party is.
import type { Game } from "../../engine";
import { hooks } from "../../foundry";
import { gameOf } from "../../foundry/live/world";
import { LINE_UP_CHANGED } from "./changed";
import { copiedFrom } from "./originals";

/** The heroes that the GM has ticked or unticked, by uuid. It holds for every encounter until this window is reloaded. */
const ticks = new Map<string | null, boolean>();

export function setPlaysToday(uuid: string, plays: boolean): void {
  ticks.set(uuid, plays);
  hooks.callAll(LINE_UP_CHANGED);
}

/** Every character of a game that a player owns, by name. */
export function playersCharacters(played: Game): Actor[] {
  const owned = game.actors?.filter((each) => gameOf(each) === played && each.hasPlayerOwner && !copiedFrom(each));
  return owned?.sort((a, b) => a.name.localeCompare(b.name)) ?? [];
}

/** Each player brings their assigned character. One who has none in this game brings all that they own. */
export function playsToday(actor: Actor): boolean {
  const isBroughtBy = (user: User) =>
    gameOf(user.character) === gameOf(actor) ? user.character === actor : actor.testUserPermission(user, "OWNER");
  const isUsual = !actor.hasPlayerOwner || Boolean(game.users?.some((user) => !user.isGM && isBroughtBy(user)));
  return ticks.get(actor.uuid) ?? isUsual;
}

/** Those of today's party who are not in a fight yet. */
export const partyOutside = ({ combatants }: Combat, played: Game): Actor[] =>
  playersCharacters(played).filter(
    (actor) => playsToday(actor) && !combatants.some((each) => each.actorId === actor.id),
  );
