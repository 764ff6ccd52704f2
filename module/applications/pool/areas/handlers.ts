import { Refusal } from "../../../engine";
import { localize, notify, translate } from "../../../foundry";
import { block } from "../../../games/pool/areas/actions/block";
import { changeLink, place, removeLink, setVisibility } from "../../../games/pool/areas/actions/edit-map";
import type { AreaChanges, LinkChanges } from "../../../games/pool/areas/rules/edit";
import { type Area, type Link, linkOf } from "../../../games/pool/areas/rules/map";
import { submitFromClick } from "../../base/click";
import { closestData, labelOf, valueOf } from "../../base/controls";
import type { Handlers } from "../../base/windows";
import { promptAreaAttack } from "../area-attack-buttons";
import { contentsHandlers } from "./contents-editor";
import type { MapEditor } from "./editor";
import type { Point } from "./geometry";
import type { MapSelection } from "./map-context";
import { toMoveMode } from "./options";
import { promptMove, promptObstacle } from "./roll-forms";
import { storedTrait } from "../../trait-names";
import { traitWarning } from "./trait-warning";
import type { Viewport } from "./viewport";

/** What the buttons and gestures use of the map window. Areas are given by id, and characters by uuid. */
export interface MapControls {
  readonly editor: MapEditor;
  readonly viewport: Viewport;
  select(changes: Partial<MapSelection>, options?: { reveal?: boolean }): Promise<void>;
  dragArea(area: string, to: Point): void;
  cancelDrag(area: string): void;
  pinArea(area: string, at: Point): Promise<void>;
  dragPiece(actor: string, over: string | undefined): void;
  dropPiece(actor: string, area: string, withRoll: boolean): unknown;
}

/** The Area or link that a control belongs to. By the time that a field loses focus, another may be selected. */
const areaAt = (target: HTMLElement) => closestData(target, "area");
const linkAt = (target: HTMLElement) => closestData(target, "link");
const picked = (target: HTMLElement) => String(valueOf(target) ?? "");

/** A control's new value, and the steps of its path, such as `cost.foot`. */
function readControl(target: HTMLElement) {
  const value = valueOf(target);
  // On its way to the referee, NaN would become null, which means "no limit".
  if (Number.isNaN(value)) throw new Refusal("PNP.Map.NotANumber", { name: labelOf(target) });
  const [field = "", key = "", part = ""] = (target.dataset.path ?? "").split(".");
  return { field, key, part, value: typeof value === "string" ? value.trim() : value };
}

type Control = ReturnType<typeof readControl>;

/** One of an Area's lists, by the name that a control gives. */
function rowsOf(area: Area, field: string): object[] | undefined {
  return field === "complications" || field === "effects" || field === "hazards" ? area[field] : undefined;
}

/** Changes only the control's own field, so that quick edits to several fields never overwrite each other. */
function areaChanges(area: Area, { field, key, part, value }: Control): AreaChanges {
  if (field === "cost") return { cost: { [key]: value } };
  const rows = rowsOf(area, field);
  return { [field]: rows ? rows.map((each, at) => (at === +key ? { ...each, [part]: value } : each)) : value };
}

function linkChanges(link: Link, { field, key, value }: Control): LinkChanges {
  const newTest = { trait: storedTrait(translate("PNP.Choice.attribute.finesse")), difficulty: 1 };
  if (field === "obstacle") return { extraCost: value === "cost" ? 1 : 0, test: value === "test" ? newTest : null };
  if (field !== "test" && field !== "opens") return { [field]: value };
  if (key === "trait" && !value) return { [field]: null };
  return { [field]: { ...newTest, ...link[field], [key]: value } };
}

/** What anyone can do in the map window. */
export function playerHandlers(app: MapControls, { actor = "", area, mode }: MapSelection): Handlers {
  const { fight } = app.editor;
  return {
    chooseArea: (target) => app.select({ area: areaAt(target), link: undefined }),
    chooseLink: (target) => app.select({ link: linkAt(target) }),
    choosePiece: (target) => app.select({ actor: target.dataset.actor, area: undefined, link: undefined }),
    pickPiece: (target) => app.select({ actor: picked(target) }),
    pickArea: (target) => app.select({ area: picked(target), link: undefined }, { reveal: true }),
    pickMode: (target) => app.select({ mode: toMoveMode(picked(target)) }),
    back: () => app.select({ link: undefined }),
    move: () => promptMove({ actor, fight }, { to: area, mode }),
    overcome: (target) => promptObstacle({ actor, fight }, linkAt(target)),
    block: (target) =>
      submitFromClick(block, { actor, link: target.dataset.blocking ? "" : linkAt(target) }, { fight }),
    attackArea: (target) => promptAreaAttack({ actor, fight }, target),
    zoomIn: () => app.viewport.zoomBy(1.25),
    zoomOut: () => app.viewport.zoomBy(0.8),
    fit: () => app.viewport.fit(),
  };
}

/** What only the GM can do in the map window's panel. */
export function gmHandlers(app: MapControls, { actor = "" }: MapSelection): Handlers {
  const { editor } = app;
  const { fight } = editor;
  const newComplication = { name: translate("PNP.Map.Complication"), melee: true, ranged: true, movement: true };
  return {
    ...contentsHandlers(editor),
    place: (target) => submitFromClick(place, { fight, actors: [actor], area: areaAt(target) }),
    placeRest: (target) =>
      submitFromClick(place, { fight, actors: target.dataset.actors?.split(" ") ?? [], area: areaAt(target) }),
    setArea: (target) => {
      const control = readControl(target);
      return editor.changeArea(areaAt(target), (old) => areaChanges(old, control));
    },
    setLink: (target) => {
      const [link, control] = [linkAt(target), readControl(target)];
      const args = () => ({ fight, link, changes: linkChanges(linkOf(editor.map, link), control) });
      // The panel shows the warning too, but it may be scrolled out of sight.
      const warning = control.key === "trait" && traitWarning(String(control.value));
      if (warning) notify("warn", localize(warning));
      return editor.edit(changeLink, args);
    },
    setVisibility: (target) => {
      const { value } = readControl(target);
      return submitFromClick(setVisibility, { fight, visibility: value === null ? null : Number(value) });
    },
    addComplication: (target) =>
      editor.changeArea(areaAt(target), (old) => ({ complications: [...old.complications, newComplication] })),
    removeRow: (target) => {
      const [{ list = "" }, index] = [target.dataset, Number(closestData(target, "index"))];
      return editor.changeArea(areaAt(target), (old) => ({
        [list]: rowsOf(old, list)?.filter((_, at) => at !== index),
      }));
    },
    join: (target) => {
      const list = target.parentElement?.querySelector<HTMLElement>("select");
      return list && editor.addLink(areaAt(target), picked(list));
    },
    split: async (target) => {
      if (await editor.askSplit(linkAt(target)))
        await app.select({ area: editor.map.areas.at(-1)?.id, link: undefined });
    },
    removeLink: (target) => editor.reshape(removeLink, { link: linkAt(target) }),
    dissolve: (target) => editor.askRemove(areaAt(target), "dissolve"),
    removeArea: (target) => editor.askRemove(areaAt(target), "delete"),
    undo: () => editor.undo(),
  };
}
