import { type Fighter, mention, text, type WorldReader } from "../../engine";
import { localizeForViewer, viewerOf } from "../../foundry/live/viewer";
import { translate } from "../../foundry/notices";
import { owesRoll } from "../../games/pool/actions/survival";
import { locationOf } from "../../games/pool/areas/location";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { fateOf, grapplerOf } from "../../games/pool/status";

/** The name of a combatant's Area. It is blank if there is no map, or if this user may not know. */
export function areaLabel(world: WorldReader, fighter: Fighter): string {
  const { map } = world.fight(fighter.fight).system;
  if (!map.areas.length) return "";
  const viewer = viewerOf(undefined, world);
  const here = locationOf(map, fighter);
  if (here.state === "in") return here.area.hidden && !viewer.isGM ? "" : here.area.name;
  return viewer.isGM || viewer.owns(fighter.actor) ? translate(`PNP.Area.Label.${here.state}`) : "";
}

/** Labels for the parts of a character's status that no marker shows. */
export function statusLabels(character: PoolCharacter, world: WorldReader): string[] {
  const fate = fateOf(character, world);
  const grappler = grapplerOf(character, world);
  const { going, unconscious } = character.system.mortal;
  const alive = fate === "dying" || fate === "stable";
  return [
    fate !== "well" && fate !== "dying" && text(`PNP.Pool.Fate.${fate}`),
    alive && going && text("PNP.Pool.Passed.keepGoing"),
    alive && unconscious && text("PNP.Pool.State.Unconscious"),
    owesRoll(character, world) && text("PNP.Pool.State.Owes"),
    grappler && text("PNP.Pool.State.HeldBy", { who: mention(grappler) }),
  ].flatMap((each) => (each ? localizeForViewer(each, world) : []));
}
