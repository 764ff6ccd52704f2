import { compact } from "es-toolkit";
import { type Fight, type Fighter, text, type WorldReader } from "../../../engine";
import { localizeForViewer, viewerOf } from "../../../foundry/live/viewer";
import { translate } from "../../../foundry";
import { withdrawalMarkers } from "../../../games/common/withdrawal";
import { locationOf, whyNotInArea } from "../../../games/pool/areas/location";
import { blockersIn } from "../../../games/pool/areas/position";
import { type AreaMap, withoutHiddenAreas } from "../../../games/pool/areas/rules/map";
import { grapplerOf, isOut, isStunned } from "../../../games/pool/status";

/**
 * A combatant's Area, if this user can see it. `notice` says why there is none, or that their token is elsewhere.
 * `flag` is a short label for a token that is in no tied Region, or in several.
 */
function visibleLocation(map: AreaMap, fighter: Fighter, mine: boolean, isGM: boolean) {
  const here = locationOf(map, fighter);
  if (here.state === "in" && (isGM || !here.area.hidden))
    return { area: here.area.id, notice: mine && here.tokenElsewhere ? text("PNP.Map.TokenApart") : undefined };
  // To anyone else, a character in a hidden Area looks just like one who was never placed.
  if (!mine || here.state === "unplaced") return { notice: whyNotInArea("unplaced", fighter.actor) };
  if (here.state === "in") return { notice: text("PNP.Map.InHidden") };
  return { notice: whyNotInArea(here.state, fighter.actor), flag: translate(`PNP.Area.Label.${here.state}`) };
}

/** All that this user may know of a fight's map. A piece is a combatant as the map draws them. */
export function visibleMap(world: WorldReader, fight: Fight) {
  const viewer = viewerOf(undefined, world);
  const { isGM } = viewer;
  const map = isGM ? fight.system.map : withoutHiddenAreas(fight.system.map);
  const blocks = blockersIn(world, fight).filter(({ link }) => map.links.some(({ id }) => id === link));
  const pieces = world.fighters(fight).flatMap((fighter) => {
    const character = world.find(fighter.actor, "pool");
    if (!character) return [];
    const { uuid: actor, name, img } = character;
    const mine = isGM || viewer.owns(actor);
    const hidden = fighter.hidden || character.hidden;
    if (hidden && !mine) return [];

    const location = visibleLocation(fight.system.map, fighter, mine, isGM);
    const notice = location.notice && localizeForViewer(location.notice, world);
    const out = isOut(character, world);
    const withdrawn = withdrawalMarkers.find(({ isOn }) => isOn(character, world));
    const blocking = blocks.find((block) => block.character.uuid === actor)?.link;
    const stuck = isStunned(character) ? "PNP.Pool.Part.Stunned" : grapplerOf(character, world) && "PNP.Pool.Part.Held";
    const states = [
      out && "PNP.Map.State.Out",
      withdrawn && `PNP.Marker.${withdrawn.id}`,
      blocking && "PNP.Map.State.Blocking",
      hidden && "PNP.Map.State.Hidden",
    ];
    const label = [name, ...compact([...states, stuck]).map(translate), ...compact([notice])].join(" · ");
    return {
      ...location,
      actor,
      name,
      img,
      mine,
      hidden,
      foe: !fighter.friendly,
      notice,
      out,
      withdrawn: withdrawn?.icon,
      blocking,
      stuck,
      label,
    };
  });
  pieces.sort((one, other) => +one.foe - +other.foe);

  /** The names of those who block each link. */
  const blockers = new Map<string, string[]>();
  for (const { blocking, name } of pieces)
    if (blocking) blockers.set(blocking, [...(blockers.get(blocking) ?? []), name]);
  return { isGM, map, pieces, blockers };
}

export type VisibleMap = ReturnType<typeof visibleMap>;
