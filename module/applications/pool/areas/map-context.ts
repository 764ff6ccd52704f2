import { compact, memoize } from "es-toolkit";
import type { Fight, WorldReader } from "../../../engine";
import { currentUser, localize, translate } from "../../../foundry";
import { positionOf } from "../../../games/pool/areas/position";
import { type MoveMode, touches } from "../../../games/pool/areas/rules/map";
import { areaWeaponsFor } from "../area-attack-buttons";
import { routeWarnings } from "./contents-view";
import { drawing, FEW_LINKS, pathOf } from "./drawing";
import type { Positions } from "./geometry";
import { byName, modeOptions, namedOptions } from "./options";
import { areaPanel, linkList, linkPanel } from "./panel";
import { catchRefusal, routePreviewer } from "./route-preview";
import { type VisibleMap, visibleMap } from "./visible-map";

/** Up to this many Areas, each shows its range and the chance of reaching it. Beyond that, only the selected one does. */
const FEW_AREAS = 40;
/** An Area with more pieces than this draws them without names. */
const MAX_NAMED_PIECES = 4;
/** An Area only counts its pieces beyond this many. */
const MAX_PIECES = 11;

/** What one user has selected on the map. */
export interface MapSelection {
  actor?: string;
  area?: string;
  link?: string;
  mode: MoveMode;
}

/** The selected character, link and Area. A player starts with their own character, and the Area that it is in. */
function findSelected({ map, pieces, isGM }: VisibleMap, selection: MapSelection) {
  const own = pieces.filter(({ mine }) => mine);
  const fallback = isGM ? undefined : (own.find(({ actor }) => actor === currentUser().character?.uuid) ?? own[0]);
  const mover = own.find(({ actor }) => actor === selection.actor) ?? fallback;
  const link = map.links.find(({ id }) => id === selection.link);
  const area = map.areas.find(({ id }) => id === selection.area) ?? map.areas.find(({ id }) => id === mover?.area);
  return { mover, link, area };
}

/** Everything that the map window draws for this user. */
export function mapContext(world: WorldReader, fight: Fight, positions: Positions, selection: MapSelection) {
  const visible = visibleMap(world, fight);
  const { map, blockers, isGM } = visible;
  const { mover, link, area } = findSelected(visible, selection);
  /** While a link is selected, the panel shows that and no Area. */
  const panelArea = link ? undefined : area;
  const position = mover && catchRefusal(() => positionOf(world, world.character(mover.actor, "pool"), isGM)).value;
  const panel = { ...visible, world, position };
  const previewTo = position && memoize(routePreviewer(world, position, selection.mode));
  const preview = panelArea && previewTo?.(panelArea.id);

  const dense = map.links.length > FEW_LINKS;
  const plainLinks = isGM && !dense;
  const picture = drawing(map, positions, { selectedArea: area?.id, selectedLink: link?.id, blockers, plainLinks });
  const pieces = visible.pieces.map((piece) => ({ ...piece, selected: piece === mover }));
  const elsewhere = pieces.filter((piece) => !piece.area);

  const areas = picture.areas.map((each) => {
    const selected = each.id === panelArea?.id;
    const hasSummary = selected || map.areas.length <= FEW_AREAS;
    const summary = hasSummary ? previewTo?.(each.id)?.summary : undefined;
    const here = pieces.filter((piece) => piece.area === each.id);
    const names = localize(here.map(({ name }) => name));
    const carried = localize(each.contents.map(({ name }) => name));
    const label = [each.name, each.hidden && translate("PNP.Map.Hidden"), names, each.facts, carried, summary?.label];
    return {
      ...each,
      selected,
      summary,
      tabStop: each.id === (area ?? map.areas[0])?.id,
      pieces: here.slice(0, MAX_PIECES),
      crowded: here.length > MAX_NAMED_PIECES,
      more: Math.max(0, here.length - MAX_PIECES),
      label: compact(label).join(". "),
    };
  });

  return {
    ...picture,
    isGM,
    map,
    areas,
    dense,
    route: pathOf(
      picture.curves,
      (each) => each === link || preview?.plan?.legs.some((leg) => leg.link.id === each.id),
    ),
    near: dense && area ? pathOf(picture.curves, (each) => touches(each, area.id)) : "",
    elsewhere,
    unplacedActors: isGM && elsewhere.map(({ actor }) => actor).join(" "),
    own: pieces.filter(({ mine }) => mine),
    mover,
    modes: modeOptions(selection.mode),
    options: namedOptions(map.areas, panelArea?.id).sort(byName),
    area: panelArea && areaPanel(panel, panelArea),
    areaWeapons: panelArea && areaWeaponsFor(world, position?.character, panelArea.id),
    occupants: pieces.filter((piece) => area && piece.area === area.id),
    link: link && linkPanel(panel, link),
    hiddenAreaLinks: position && !mover.area && linkList(panel, position.map, position.area),
    canPlace: isGM && mover && area && mover.area !== area.id,
    preview,
    // The panel lists the contents of its own Area already.
    onTheWay: position && routeWarnings(position, preview?.plan?.legs ?? [], panelArea),
  };
}
