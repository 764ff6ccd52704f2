import { type Fighter, mention, text, type WorldReader } from "../../engine";
import { localizeForViewer, viewerOf } from "../../foundry/live/viewer";
import { translate } from "../../foundry/notices";
import { owesRoll } from "../../games/pool/actions/survival";
import { locationOf } from "../../games/pool/areas/location";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { fateOfCharacter, grapplerOf } from "../../games/pool/status";

/** Where a combatant is, as this user may know it. Blank if there is no map, or nothing that they may know. */
export function areaLabel(world: WorldReader, fighter: Fighter): string {
  const { map } = world.fight(fighter.fight).system;
  if (!map.areas.length) return "";
  const viewer = viewerOf(undefined, world);
  const here = locationOf(map, fighter);
  if (here.state === "in") return here.area.hidden && !viewer.isGM ? "" : here.area.name;
  return viewer.isGM || viewer.owns(fighter.actor) ? translate(`PNP.Area.Label.${here.state}`) : "";
}

/** What the markers do not say of a character's state. */
export function statesOf(character: PoolCharacter, world: WorldReader): string[] {
  const state = fateOfCharacter(character, world);
  const holder = grapplerOf(character, world);
  const { going, unconscious } = character.system.mortal;
  const alive = state === "dying" || state === "stable";
  return [
    (state === "stable" || state === "doomed" || state === "dead") && text(`PNP.Pool.Fate.${state}`),
    alive && going && text("PNP.Pool.Passed.keepGoing"),
    alive && unconscious && text("PNP.Pool.State.Unconscious"),
    owesRoll(character, world) && text("PNP.Pool.State.Owes"),
    holder && text("PNP.Pool.State.HeldBy", { who: mention(holder) }),
  ].flatMap((each) => (each ? localizeForViewer(each, world) : []));
}
