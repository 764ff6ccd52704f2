// What the GM does for the party, from its window or from a macro.
import { currentUser } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { submit } from "../../foundry/socket/submit";
import { GAMES } from "../../games";
import { loadActions } from "../../games/on-demand";
import { requireGM } from "../../referee/permissions";
import { startAction, type StartOptions } from "../base/click";
import { type Check, promptCheck } from "./check-form";
import { requireSomeone, todaysParty } from "./heroes";
import { promptRest, type Rest } from "./rest-form";

/** P1, C5 */
export async function awardDrama(heroes: string[], amount?: unknown): Promise<ChatMessage> {
  return submit((await loadActions()).awardDrama, { targets: requireSomeone(heroes), amount }, { mode: "public" });
}

/** Without `heroes`, it is for every character in the world. */
export async function refillDrama(heroes: string[] | undefined): Promise<ChatMessage> {
  return submit((await loadActions()).refillDrama, { targets: heroes && requireSomeone(heroes) }, { mode: "public" });
}

/** G7. A form lets the GM tick someone, so it opens even if nobody plays today. */
export async function restParty(heroes: string[], rest: Rest, options: StartOptions) {
  requireGM(currentUser());
  const args = { ...rest, targets: options.prompt ? heroes : requireSomeone(heroes) };
  return startAction((await loadActions()).restParty, args, options, (how) => promptRest(heroes, rest, how));
}

/** Those of today's party who are able to roll. */
function heroesWhoAreUp(): string[] {
  const world = liveWorld();
  return todaysParty().filter((uuid) => {
    const character = world.findCharacter(uuid);
    return character && !GAMES[character.game].isOut(character, world);
  });
}

/** G6 */
export async function callCheck(given: string[] | undefined, check: Check, options: StartOptions) {
  requireGM(currentUser());
  const heroes = given ?? heroesWhoAreUp();
  const args = { ...check, heroes: options.prompt ? heroes : requireSomeone(heroes) };
  return startAction((await loadActions()).groupCheck, args, options, (how) => promptCheck(heroes, check, how));
}
