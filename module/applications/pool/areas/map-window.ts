import { showingRefusals } from "../../../documents/refusals";
import { isRecord, Refusal } from "../../../engine";
import { currentUser, documentHooks, isA, openWindow, template, translate } from "../../../foundry";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
import { place, typeMap } from "../../../games/pool/areas/actions/edit-map";
import { parseMap } from "../../../games/pool/areas/rules/typed-map";
import { announce } from "../../base/announce";
import { submitFromClick } from "../../base/click";
import { closest, dragData } from "../../base/controls";
import { type Handlers, SystemWindow } from "../../base/windows";
import { effectDataOf } from "../../effects/ready";
import { pageIn } from "../../saved-pages";
import { addAreaEffect } from "./contents-editor";
import { MapEditor } from "./editor";
import type { Point } from "./geometry";
import { Gestures } from "./gestures";
import { gmHandlers, type MapControls, playerHandlers } from "./handlers";
import { mapContext, type MapSelection } from "./map-context";
import { positionsOf } from "./pins";
import { promptMove } from "./roll-forms";
import { catchRefusal } from "./route-preview";
import { loadAfterAsking, promptLoad, promptSave } from "./saved-maps";
import { Viewport } from "./viewport";

const windows = new WeakMap<Combat, MapWindow>();

/** An encounter's Area map, as one user sees it. */
export class MapWindow extends SystemWindow implements MapControls {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pnp-map-window"],
    window: { resizable: true },
    position: { width: 1000, height: 660 },
  };
  static override PARTS = { map: { template: template("areas/map") } };

  static async open(combat: Combat): Promise<void> {
    const app = windows.get(combat) ?? new MapWindow(combat);
    windows.set(combat, app);
    await openWindow(app);
    app.bringToFront();
  }

  readonly editor: MapEditor;
  readonly viewport = new Viewport(() => this.element);
  /** Areas that are being dragged, or whose new pins are on their way to the server. */
  readonly #moved = new Map<string, Point>();
  #selection: MapSelection = { mode: "foot" };
  #lastContext: ReturnType<typeof mapContext> | undefined;
  #problem = "";
  #resizeObserver: ResizeObserver | undefined;

  constructor(private readonly combat: Combat) {
    super({ id: `pnp-map-${combat.id}` });
    this.editor = new MapEditor(combat);
  }

  override get title(): string {
    return translate("PNP.Map.Title");
  }

  async select(changes: Partial<MapSelection>, { reveal = false } = {}): Promise<void> {
    this.#selection = { ...this.#selection, ...changes };
    await this.render();
    if (reveal && changes.area) this.viewport.reveal(changes.area);
    if (changes.link) this.element.querySelector<HTMLElement>("[data-link-title]")?.focus();
  }

  protected override renderHooks(): string[] {
    return [
      ...documentHooks("Combat", "Combatant", "Actor", "Item", "ActiveEffect", "Token", "Region"),
      "updateSetting",
    ];
  }

  protected override async context(): Promise<object> {
    const world = liveWorld(this.editor.fight);
    const fight = world.findFight(this.editor.fight);
    if (!fight) {
      // Closing waits for the render that is under way.
      void this.close();
      return this.#lastContext ?? {};
    }
    const positions = new Map([...(await positionsOf(fight.system.map)), ...this.#moved]);
    this.#lastContext = mapContext(world, fight, positions, this.#selection);
    this.viewport.positions = new Map(this.#lastContext.areas.map(({ id, x = 0, y = 0 }) => [id, { x, y }]));
    this.viewport.links = this.#lastContext.map.links;
    return { ...this.#lastContext, problem: this.#problem };
  }

  protected override onRendered(): void {
    this.viewport.keepInView();
  }

  protected override onOpen(): void {
    const root = this.element.querySelector<HTMLElement>(".pnp-map");
    const view = root?.querySelector(".pnp-map-view");
    if (!root || !view) return;
    new Gestures(root, this).listen();
    this.#resizeObserver = new ResizeObserver(() => this.viewport.movedByUser || this.viewport.fit());
    this.#resizeObserver.observe(view);
    root.addEventListener("keydown", (event) => {
      if (!closest(event, ".pnp-map-typed") || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      void showingRefusals(() => this.#addTypedLines());
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => void showingRefusals(() => this.#onDrop(event)));
    root
      .querySelector<HTMLElement>(".pnp-area-name[tabindex='0'], .pnp-map-typed:not(.is-later)")
      ?.focus({ preventScroll: true });
  }

  protected override onClosed(): void {
    this.#resizeObserver?.disconnect();
    windows.delete(this.combat);
  }

  protected override actions(): Handlers {
    const selection = { ...this.#selection, actor: this.#lastContext?.mover?.actor };
    if (!currentUser().isGM) return playerHandlers(this, selection);
    const thenFit = (work: () => Promise<unknown>) => async () => {
      if (!(await work())) return;
      await this.select({ area: undefined, link: undefined });
      this.viewport.fit();
    };
    return {
      ...playerHandlers(this, selection),
      ...gmHandlers(this, selection),
      type: () => this.#addTypedLines(),
      tidy: thenFit(() => this.editor.tidy()),
      load: thenFit(() => promptLoad(this.combat)),
      save: () => promptSave(this.combat),
    };
  }

  /** If a line cannot be read, the reason is shown under the box and the text stays in it. */
  async #addTypedLines(): Promise<void> {
    const box = this.element.querySelector<HTMLTextAreaElement>(".pnp-map-typed");
    const typed = box?.value ?? "";
    if (!box || !typed.trim()) return;
    const { why } = catchRefusal(() => parseMap(typed, this.editor.map));
    this.#problem = why ? localizeForViewer(why) : "";
    void this.render();
    if (why) return;
    // The next line can be typed while this one is on its way.
    box.value = "";
    if (await showingRefusals(() => this.editor.reshape(typeMap, { typed }))) announce(translate("PNP.Map.Added"));
    else box.value = [typed, box.value].filter(Boolean).join("\n");
  }

  /** Takes a saved map, or an effect or an actor for the Area that it is dropped on. */
  async #onDrop(event: DragEvent): Promise<void> {
    const data = dragData(event);
    if (!currentUser().isGM || !isRecord(data) || typeof data.uuid !== "string") return;
    event.preventDefault();
    const area = closest(event, "[data-area]")?.dataset.area;
    const dropped: unknown = await foundry.utils.fromUuid(data.uuid);
    const effect = effectDataOf(dropped);
    if (effect && !area) throw new Refusal("PNP.Map.Contents.DropOnArea");
    if (effect && area) return void (await addAreaEffect(this.editor, area, effect));
    if (isA("Actor", dropped))
      return void (await (await import("../../encounters/add-form")).promptAdd(this.combat, dropped, area));
    if (await loadAfterAsking(this.combat, pageIn(dropped, "map"))) this.viewport.fit();
  }

  dragArea(area: string, to: Point): void {
    this.#moved.set(area, to);
    this.viewport.moveArea(area, to);
  }

  cancelDrag(area: string): void {
    this.#moved.delete(area);
    void this.render();
  }

  async pinArea(area: string, at: Point): Promise<void> {
    this.viewport.positions.set(area, at);
    this.dragArea(area, at);
    try {
      await this.editor.pin(area, at);
    } finally {
      if (this.#moved.get(area) === at) this.#moved.delete(area);
      void this.render();
    }
  }

  /** Selects the Area under a dragged piece, so that the route there is shown. */
  dragPiece(actor: string, area: string | undefined): void {
    const old = this.#selection;
    if (actor !== old.actor || area !== old.area) void this.select({ actor, area, link: undefined });
  }

  /** A blank Area is the tray of those who are off the map. */
  dropPiece(actor: string, area: string, withRoll: boolean): Promise<unknown> | undefined {
    const { fight } = this.editor;
    if (area === (this.#lastContext?.own.find((piece) => piece.actor === actor)?.area ?? "")) return undefined;
    if (!withRoll) return submitFromClick(place, { fight, actors: [actor], area });
    return area ? promptMove({ actor, fight }, { to: area, mode: this.#selection.mode }) : undefined;
  }
}
