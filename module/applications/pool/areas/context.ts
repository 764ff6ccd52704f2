import { text, type TextArg } from "../../../engine/text";
import type { Fight } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { currentUser } from "../../../foundry/documents";
import { localizeForViewer, viewerOf } from "../../../foundry/live/viewer";
import { translate } from "../../../foundry/notices";
import { positionOf } from "../../../games/pool/areas/position";
import { touches } from "../../../games/pool/areas/rules/graph";
import { MOVE_MODES, type MoveMode } from "../../../games/pool/areas/rules/map";
import { percent } from "../../base/helpers";
import { drawing, FEW_LINKS, type Localize } from "./drawing";
import type { Positions } from "./geometry";
import { areaOptions, areaPanel, linkPanel, type PanelContext, waysOut } from "./panel";
import { movementPool, orWhyNot, type RoutePreview, routePreview } from "./route-preview";
import { type Piece, visibleMap } from "./visible-map";

/** Up to this many Areas, each shows its range and the chance of reaching it. On a larger map, only the chosen one does. */
const FEW_AREAS = 40;
/** More occupants than this are drawn without names, and more than `CROWD` are only counted. */
const NAMED = 4;
const CROWD = 11;

/** What one user has picked on the map. */
export interface Choice {
  actor?: string;
  area?: string;
  link?: string;
  mode: MoveMode;
}

const isAssigned = ({ actor }: Piece) => actor === currentUser().character?.uuid;

function pieceOf(piece: Piece, say: Localize, chosen: Piece | undefined) {
  const { name, out, blocking, hidden, stuck, notice } = piece;
  const states = [
    out && text("PNP.Map.State.Out"),
    blocking && text("PNP.Map.State.Blocking"),
    hidden && text("PNP.Map.State.Hidden"),
    stuck,
    notice,
  ].flatMap((state) => (state ? say(state) : []));
  return { ...piece, chosen: piece === chosen, label: [name, ...states].join(" · ") };
}

function marksOf({ plan, stops, shot }: RoutePreview, say: Localize) {
  const last = plan?.obstacle ? undefined : stops.at(-1);
  const chance = last?.hasOdds ? percent(last.chance) : undefined;
  const walk =
    last && text(chance ? "PNP.Map.Mark.Chance" : "PNP.Map.Mark.Cost", { cost: last.cost, chance: chance ?? "" });
  const range = shot.range === null ? text("PNP.Map.Mark.NoShot") : text("PNP.Map.Mark.Shot", { range: shot.range });
  return { walk: chance ?? last?.cost, range: shot.range, label: [walk ?? [], range].flat().map(say).join(". ") };
}

/** Everything that the map window draws for this user. */
export function mapContext(world: WorldReader, fight: Fight, positions: Positions, choice: Choice) {
  const viewer = viewerOf(undefined, world);
  const { isGM } = viewer;
  const say = (blank: TextArg) => localizeForViewer(blank, world);
  const seen = visibleMap(world, fight, viewer);
  const { map } = seen;
  const own = seen.pieces.filter(({ mine }) => mine);
  const mover =
    own.find(({ actor }) => actor === choice.actor) ?? (isGM ? undefined : (own.find(isAssigned) ?? own[0]));
  const standpoint = mover && orWhyNot(() => positionOf(world, world.character(mover.actor, "pool"), isGM)).value;
  const looking: PanelContext = { seen, position: standpoint, say, isGM };
  const link = map.links.find(({ id }) => id === choice.link);
  const area = map.areas.find(({ id }) => id === choice.area) ?? map.areas.find(({ id }) => id === mover?.area);

  const feet = standpoint && movementPool(world, standpoint);
  const prospectOf = (id: string) =>
    standpoint && feet && id !== standpoint.area.id
      ? routePreview(world, standpoint, id, choice.mode, feet.dice)
      : undefined;
  const ahead = area && !link ? prospectOf(area.id) : undefined;
  const dense = map.links.length > FEW_LINKS;
  const picture = drawing(map, positions, say, {
    area: area?.id,
    link: link?.id,
    guards: seen.guards,
    all: isGM && !dense,
  });
  const walked = new Set(ahead?.plan?.legs.map((leg) => leg.link.id));
  const pieces = seen.pieces.map((piece) => pieceOf(piece, say, mover));
  const elsewhere = pieces.filter((piece) => !piece.area);
  const tabStop = (area ?? map.areas[0])?.id;

  const areas = picture.areas.map((each) => {
    const here = pieces.filter((piece) => piece.area === each.id);
    const found = each.chosen && ahead ? ahead : map.areas.length <= FEW_AREAS ? prospectOf(each.id) : undefined;
    const marks = found && marksOf(found, say);
    const about = [each.hidden ? translate("PNP.Map.Hidden") : "", here.map(({ name }) => name).join(", "), each.facts];
    return {
      ...{ ...each, marks, chosen: each.chosen && !link, tabStop: each.id === tabStop },
      ...{ pieces: here.slice(0, CROWD), crowded: here.length > NAMED, more: Math.max(0, here.length - CROWD) },
      label: [each.name, ...about, marks?.label].filter(Boolean).join(". "),
    };
  });

  return {
    ...{ isGM, areas, strokes: picture.strokes, links: picture.links, visibility: String(map.visibility ?? "") },
    route: picture.drawn.flatMap((each) => (walked.has(each.link.id) || each.link === link ? each.path : [])).join(""),
    dense,
    near: dense && area ? picture.drawn.flatMap((each) => (touches(each.link, area.id) ? each.path : [])).join("") : "",
    known: map.links,
    elsewhere,
    rest: isGM && elsewhere.map(({ actor }) => actor).join(" "),
    own: pieces.filter(({ mine }) => mine),
    mover: mover && { ...mover, notice: mover.notice && say(mover.notice) },
    modes: MOVE_MODES.map((id) => ({ id, name: translate(`PNP.Map.Mode.${id}`), chosen: id === choice.mode })),
    options: areaOptions(map, link ? undefined : area?.id),
    area: area && !link && areaPanel(looking, area),
    occupants: pieces.filter((piece) => area && piece.area === area.id),
    link: link && linkPanel(looking, link),
    unseenWays: standpoint && !mover.area && waysOut(looking, standpoint.map, standpoint.area),
    canPlace: isGM && mover && area && mover.area !== area.id,
    ahead: ahead && {
      stops: ahead.stops,
      trouble: ahead.trouble && say(ahead.trouble),
      objections: ahead.stops.length ? feet?.objections.map(say) : [],
      shot: say(ahead.shot.range ? text("PNP.Map.Mark.Shot", { range: ahead.shot.range }) : ahead.shot.why),
      dice: feet?.dice,
    },
  };
}

export type MapContext = ReturnType<typeof mapContext>;
