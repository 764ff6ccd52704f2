import { type Game, Refusal, text } from "../../engine";
import { currentUser } from "../../foundry/documents";
import { gameOf } from "../../foundry/live/world";

export function selectedActors(): Actor[] {
  return (canvas?.tokens?.controlled ?? []).flatMap(({ actor }) => (actor?.isOwner ? actor : []));
}

/** Whom a click with no sheet is for: the selected tokens, else the user's own character, else the one that they own. */
export function actingActors(played?: Game): [Actor, ...Actor[]] {
  const user = currentUser();
  const plays = (actor: Actor) => (played ? gameOf(actor) === played : Boolean(gameOf(actor)));
  const owned = user.isGM ? [] : (game.actors?.contents.filter((actor) => actor.isOwner && plays(actor)) ?? []);
  const choices: Actor[][] = [
    selectedActors(),
    user.character ? [user.character] : [],
    owned.length === 1 ? owned : [],
  ];
  const [first, ...others] = choices.map((actors) => actors.filter(plays)).find((actors) => actors.length) ?? [];
  if (first) return [first, ...others];
  throw played
    ? new Refusal("PNP.Macro.SelectOf", { game: text(`PNP.Game.${played}`) })
    : new Refusal("PNP.Macro.Select");
}
