import { type Fight, text, type Text, type TextArg, type WorldReader } from "../../../engine";
import { currentUser } from "../../../foundry/documents";
import { localizeForViewer, viewerOf } from "../../../foundry/live/viewer";
import { translate } from "../../../foundry/notices";
import { positionOf } from "../../../games/pool/areas/position";
import { touches } from "../../../games/pool/areas/rules/graph";
import { type Link, MOVE_MODES, type MoveMode } from "../../../games/pool/areas/rules/map";
import { percent } from "../../base/helpers";
import { type Drawing, drawing, FEW_LINKS, type Localize } from "./drawing";
import type { Positions } from "./geometry";
import { areaOptions, areaPanel, linkPanel, type PanelContext, waysOut } from "./panel";
import { movementPool, orWhyNot, type RoutePreview, routePreview } from "./route-preview";
import { type Piece, type VisibleMap, visibleMap } from "./visible-map";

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

/** The chosen character, link and Area. A player starts with their own character, and the Area that it is in. */
function selectionOf({ map, pieces }: VisibleMap, choice: Choice, isGM: boolean) {
  const own = pieces.filter(({ mine }) => mine);
  const mover =
    own.find(({ actor }) => actor === choice.actor) ?? (isGM ? undefined : (own.find(isAssigned) ?? own[0]));
  const link = map.links.find(({ id }) => id === choice.link);
  const area = map.areas.find(({ id }) => id === choice.area) ?? map.areas.find(({ id }) => id === mover?.area);
  return { mover, link, area };
}

/** The chosen character's route and shot to each other Area. */
function previewsFor({ world, position }: PanelContext, mode: MoveMode) {
  if (!position) return undefined;
  const { dice, objections } = movementPool(world, position);
  const to = (id: string) => (id === position.area.id ? undefined : routePreview(world, position, id, mode, dice));
  return { dice, objections, to };
}

/** One Area of the picture, with those who stand in it. */
function areaView(area: Drawing["areas"][number], pieces: Piece[], marks: ReturnType<typeof marksOf> | undefined) {
  const here = pieces.filter((piece) => piece.area === area.id);
  const about = [area.hidden ? translate("PNP.Map.Hidden") : "", here.map(({ name }) => name).join(", "), area.facts];
  return {
    ...area,
    marks,
    pieces: here.slice(0, CROWD),
    crowded: here.length > NAMED,
    more: Math.max(0, here.length - CROWD),
    label: [area.name, ...about, marks?.label].filter(Boolean).join(". "),
  };
}

const pathOf = ({ drawn }: Drawing, suits: (link: Link) => boolean): string =>
  drawn.flatMap(({ link, path }) => (suits(link) ? path : [])).join("");

/** What the panel says of moving to the chosen Area, and of shooting into it. */
function aheadView({ stops, trouble, shot }: RoutePreview, pool: { dice: number; objections: Text[] }, say: Localize) {
  return {
    stops,
    dice: pool.dice,
    trouble: trouble && say(trouble),
    objections: stops.length ? pool.objections.map(say) : [],
    shot: say(shot.range ? text("PNP.Map.Mark.Shot", { range: shot.range }) : shot.why),
  };
}

/** Everything that the map window draws for this user. */
export function mapContext(world: WorldReader, fight: Fight, positions: Positions, choice: Choice) {
  const viewer = viewerOf(undefined, world);
  const { isGM } = viewer;
  const say = (words: TextArg) => localizeForViewer(words, world);
  const seen = visibleMap(world, fight, viewer);
  const { map, guards } = seen;
  const { mover, link, area } = selectionOf(seen, choice, isGM);
  /** While a link is chosen, the panel shows that and no Area. */
  const shownArea = link ? undefined : area;
  const position = mover && orWhyNot(() => positionOf(world, world.character(mover.actor, "pool"), isGM)).value;
  const panel: PanelContext = { world, seen, position, say, isGM };

  const previews = previewsFor(panel, choice.mode);
  const ahead = shownArea && previews?.to(shownArea.id);
  const marksFor = (id: string) => {
    const preview = id === shownArea?.id ? ahead : map.areas.length <= FEW_AREAS && previews?.to(id);
    return preview ? marksOf(preview, say) : undefined;
  };

  const dense = map.links.length > FEW_LINKS;
  const picture = drawing(map, positions, say, { area: area?.id, link: link?.id, guards, all: isGM && !dense });
  const pieces = seen.pieces.map((piece) => pieceOf(piece, say, mover));
  const elsewhere = pieces.filter((piece) => !piece.area);

  return {
    isGM,
    areas: picture.areas.map((each) => ({
      ...areaView(each, pieces, marksFor(each.id)),
      chosen: each.id === shownArea?.id,
      tabStop: each.id === (area ?? map.areas[0])?.id,
    })),
    strokes: picture.strokes,
    links: picture.links,
    visibility: String(map.visibility ?? ""),
    route: pathOf(
      picture,
      (each) => each === link || Boolean(ahead?.plan?.legs.some((leg) => leg.link.id === each.id)),
    ),
    dense,
    near: dense && area ? pathOf(picture, (each) => touches(each, area.id)) : "",
    known: map.links,
    elsewhere,
    rest: isGM && elsewhere.map(({ actor }) => actor).join(" "),
    own: pieces.filter(({ mine }) => mine),
    mover: mover && { ...mover, notice: mover.notice && say(mover.notice) },
    modes: MOVE_MODES.map((id) => ({ id, name: translate(`PNP.Map.Mode.${id}`), chosen: id === choice.mode })),
    options: areaOptions(map, shownArea?.id),
    area: shownArea && areaPanel(panel, shownArea),
    occupants: pieces.filter((piece) => area && piece.area === area.id),
    link: link && linkPanel(panel, link),
    unseenWays: position && !mover.area && waysOut(panel, position.map, position.area),
    canPlace: isGM && mover && area && mover.area !== area.id,
    ahead: ahead && previews && aheadView(ahead, previews, say),
  };
}

export type MapContext = ReturnType<typeof mapContext>;
