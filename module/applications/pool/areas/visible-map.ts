import { type Fight, type Fighter, type Text, text, type WorldReader } from "../../../engine";
import { translate } from "../../../foundry/notices";
import { locationOf, whyNotInArea } from "../../../games/pool/areas/location";
import { blockersIn } from "../../../games/pool/areas/position";
import { withoutHiddenAreas } from "../../../games/pool/areas/rules/graph";
import type { AreaMap } from "../../../games/pool/areas/rules/map";
import { grapplerOf, isOut, isStunned } from "../../../games/pool/status";

export interface MapViewer {
  isGM: boolean;
  owns(character: string): boolean;
}

/** A combatant on the map. */
export interface Piece {
  actor: string;
  name: string;
  img: string;
  /** The id of their Area, if they are in one that this user can see. */
  area: string | undefined;
  /** Why they are in none, or that their token is elsewhere. */
  notice: Text | undefined;
  /** A few words for a token that is in none of the tied Regions, or in several. */
  flag?: string;
  mine: boolean;
  foe: boolean;
  hidden: boolean;
  out: boolean;
  blocking: boolean;
  /** What keeps them from leaving. */
  stuck: Text | undefined;
}

/** All that one user may know of a fight's map. */
export interface VisibleMap {
  map: AreaMap;
  pieces: Piece[];
  /** The names of those who block each link. */
  guards: Map<string, string[]>;
}

function placeSeen(map: AreaMap, fighter: Fighter, viewer: MapViewer): Pick<Piece, "area" | "notice" | "flag"> {
  const { actor } = fighter;
  const mine = viewer.isGM || viewer.owns(actor);
  const here = locationOf(map, fighter);
  if (here.state !== "in") {
    const state = mine ? here.state : "unplaced";
    const flag = state === "unplaced" ? undefined : translate(`PNP.Area.Label.${state}`);
    return { area: undefined, notice: whyNotInArea(state, actor), flag };
  }
  if (here.area.hidden && !viewer.isGM) {
    // To anyone else, they look just like someone who was never placed.
    return { area: undefined, notice: mine ? text("PNP.Map.InHidden") : whyNotInArea("unplaced", actor) };
  }
  return { area: here.area.id, notice: here.apart && mine ? text("PNP.Map.TokenApart") : undefined };
}

export function visibleMap(world: WorldReader, fight: Fight, viewer: MapViewer): VisibleMap {
  const whole = fight.system.map;
  const map = viewer.isGM ? whole : withoutHiddenAreas(whole);
  const blocks = new Map(
    blockersIn(world, fight)
      .filter(({ link }) => map.links.some(({ id }) => id === link))
      .map(({ fighter, link }) => [fighter.actor, link]),
  );
  const pieces = world.fighters(fight).flatMap((fighter): Piece[] => {
    const character = world.find(fighter.actor, "pool");
    if (!character) return [];
    const { uuid: actor, name, img } = character;
    const mine = viewer.isGM || viewer.owns(actor);
    const hidden = fighter.hidden || character.hidden;
    if (hidden && !mine) return [];
    const held = grapplerOf(character, world) && text("PNP.Pool.Part.Held");
    return [
      {
        actor,
        name,
        img,
        mine,
        hidden,
        foe: !fighter.friendly,
        ...placeSeen(whole, fighter, viewer),
        out: isOut(character, world),
        blocking: blocks.has(actor),
        stuck: isStunned(character) ? text("PNP.Pool.Part.Stunned") : held,
      },
    ];
  });
  pieces.sort((one, other) => +one.foe - +other.foe);

  const guards = new Map<string, string[]>();
  for (const { actor, name } of pieces) {
    const link = blocks.get(actor);
    if (link) guards.set(link, [...(guards.get(link) ?? []), name]);
  }
  return { map, pieces, guards };
}
