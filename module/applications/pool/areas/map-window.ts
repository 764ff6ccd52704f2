import { attempt } from "../../../documents/checked";
import { isRecord } from "../../../engine";
import { currentUser } from "../../../foundry/documents";
import { changesTo } from "../../../foundry/hooks";
import { localizeForViewer } from "../../../foundry/live/viewer";
import { liveWorld } from "../../../foundry/live/world";
import { translate } from "../../../foundry/notices";
import { template } from "../../../foundry/system";
import { openWindow } from "../../../foundry/windows";
import { place } from "../../../games/pool/areas/actions/edit-map";
import { parseMap } from "../../../games/pool/areas/rules/typed-map";
import { act } from "../../base/act";
import { announce } from "../../base/announce";
import { closest } from "../../base/controls";
import { type Handlers, SystemWindow } from "../../base/windows";
import { type Choice, type MapContext, mapContext } from "./context";
import { Editor } from "./editor";
import { nextToward, type Point } from "./geometry";
import { Gestures, type MapSurface } from "./gestures";
import { editActions, playActions } from "./map-actions";
import { positionsOf } from "./pins";
import { askMove } from "./roll-forms";
import { orWhyNot } from "./route-preview";
import { askLoad, askSave, loadAfterAsking } from "./saved-maps";
import { Viewport } from "./viewport";

const windows = new WeakMap<Combat, MapWindow>();

/** An encounter's Area map, as one user sees it. */
export class MapWindow extends SystemWindow {
  static override DEFAULT_OPTIONS: object = {
    classes: ["pnp-map-window"],
    window: { resizable: true },
    position: { width: 1000, height: 660 },
  };
  static override PARTS = { map: { template: template("areas/map") } };

  static async open(combat: Combat): Promise<void> {
    const shown = windows.get(combat) ?? new MapWindow(combat);
    windows.set(combat, shown);
    await openWindow(shown);
    shown.bringToFront();
  }

  readonly #editor: Editor;
  readonly #viewport = new Viewport(() => this.element);
  /** Areas that are being dragged, or whose new pins are on their way to the server. */
  readonly #moved = new Map<string, Point>();
  #choice: Choice = { mode: "foot" };
  #shown: MapContext | undefined;
  #problem = "";
  #hadFocus = false;
  #gestures: Gestures | undefined;
  #resizes: ResizeObserver | undefined;

  constructor(private readonly combat: Combat) {
    super({ id: `pnp-map-${combat.id}` });
    this.#editor = new Editor(combat);
  }

  override get title(): string {
    return translate("PNP.Map.Title");
  }

  get choice(): Choice {
    return { ...this.#choice, actor: this.#shown?.mover?.actor };
  }

  async choose(choice: Partial<Choice>, { reveal = false } = {}): Promise<void> {
    this.#choice = { ...this.#choice, ...choice };
    await this.render();
    if (reveal && choice.area) this.#viewport.reveal(choice.area);
    if (choice.link) this.element.querySelector<HTMLElement>("[data-link-title]")?.focus();
  }

  protected override watches(): string[] {
    return [...changesTo("Combat", "Combatant", "Actor", "Item", "Token", "Region"), "updateSetting"];
  }

  protected override async context(): Promise<object> {
    this.#hadFocus = this.rendered && this.element.contains(this.element.ownerDocument.activeElement);
    const world = liveWorld(this.#editor.fight);
    const fight = world.read(this.#editor.fight);
    if (fight?.kind !== "fight") {
      // Closing waits for the redraw that is under way.
      void this.close();
      return this.#shown ?? {};
    }
    const positions = new Map([...(await positionsOf(fight.system.map)), ...this.#moved]);
    this.#shown = mapContext(world, fight, positions, this.#choice);
    this.#viewport.positions = new Map(this.#shown.areas.map(({ id, x = 0, y = 0 }) => [id, { x, y }]));
    this.#viewport.links = this.#shown.known;
    return { ...this.#shown, problem: this.#problem };
  }

  protected override drawn(): void {
    this.#viewport.keepInView();
    // The control that was just used may have gone with the Area or link that it changed.
    const { activeElement, body } = this.element.ownerDocument;
    if (this.#hadFocus && activeElement === body)
      this.element.querySelector<HTMLElement>("[data-change=pickArea]")?.focus();
  }

  protected override opened(): void {
    const root = this.element.querySelector<HTMLElement>(".pnp-map");
    const view = root?.querySelector(".pnp-map-view");
    if (!root || !view) return;
    this.#gestures = new Gestures(root, this.#board());
    this.#resizes = new ResizeObserver(() => this.#viewport.camera.steered || this.#viewport.fit());
    this.#resizes.observe(view);
    root.addEventListener("keydown", (event) => {
      if (!closest(event, ".pnp-map-typed") || event.key !== "Enter" || event.shiftKey || event.isComposing) return;
      event.preventDefault();
      void attempt(() => this.#type());
    });
    root.addEventListener("dragover", (event) => event.preventDefault());
    root.addEventListener("drop", (event) => void attempt(() => this.#dropPage(event)));
    root
      .querySelector<HTMLElement>(".pnp-area-name[tabindex='0'], .pnp-map-typed:not(.is-later)")
      ?.focus({ preventScroll: true });
  }

  protected override closed(): void {
    this.#resizes?.disconnect();
    windows.delete(this.combat);
  }

  protected override actions(): Handlers {
    const looking: Handlers = {
      ...playActions(this, this.#editor.fight),
      zoomIn: () => this.#gestures?.zoom(1.25),
      zoomOut: () => this.#gestures?.zoom(0.8),
      fit: () => this.#viewport.fit(),
    };
    if (!currentUser().isGM) return looking;
    const thenFit = (work: () => Promise<unknown>) => async () => {
      if (!(await work())) return;
      await this.choose({ area: undefined, link: undefined });
      this.#viewport.fit();
    };
    return {
      ...looking,
      ...editActions(this, this.#editor),
      type: () => this.#type(),
      tidy: thenFit(() => this.#editor.tidy()),
      load: thenFit(() => askLoad(this.combat)),
      save: () => askSave(this.combat),
    };
  }

  /** A line that cannot be read is named under the box, and nothing that was typed is lost. */
  async #type(): Promise<void> {
    const box = this.element.querySelector<HTMLTextAreaElement>(".pnp-map-typed");
    const typed = box?.value ?? "";
    if (!box || !typed.trim()) return;
    const { why } = orWhyNot(() => parseMap(typed, this.#editor.map));
    this.#problem = why ? localizeForViewer(why) : "";
    void this.render();
    if (why) return;
    // The next line can be typed while this one is on its way.
    box.value = "";
    if (await attempt(() => this.#editor.type(typed))) announce(translate("PNP.Map.Added"));
    else box.value = [typed, box.value].filter(Boolean).join("\n");
  }

  async #dropPage(event: DragEvent): Promise<void> {
    const data: unknown = foundry.applications.ux.TextEditor.implementation.getDragEventData(event);
    if (!currentUser().isGM || !isRecord(data) || typeof data.uuid !== "string") return;
    event.preventDefault();
    const dropped: unknown = await foundry.utils.fromUuid(data.uuid);
    const isEntry = dropped instanceof foundry.documents.JournalEntry;
    const page = isEntry ? dropped.pages.find(({ type }) => String(type) === "map") : dropped;
    if (await loadAfterAsking(this.combat, page)) this.#viewport.fit();
  }

  async #pin(area: string, at: Point): Promise<void> {
    this.#moved.set(area, at);
    this.#viewport.positions = new Map([...this.#viewport.positions, [area, at]]);
    this.#viewport.slide(area, at);
    try {
      await this.#editor.pin(area, at);
    } finally {
      if (this.#moved.get(area) === at) this.#moved.delete(area);
      void this.render();
    }
  }

  #drop(actor: string, area: string, rolling: boolean): Promise<unknown> | undefined {
    if (area === (this.#shown?.own.find((piece) => piece.actor === actor)?.area ?? "")) return undefined;
    if (!rolling) return act(place, { fight: this.#editor.fight, actors: [actor], area });
    return area ? askMove({ actor, fight: this.#editor.fight }, { to: area, mode: this.#choice.mode }) : undefined;
  }

  #board(): MapSurface {
    const viewport = this.#viewport;
    const editor = this.#editor;
    return {
      camera: viewport.camera,
      isGM: currentUser().isGM,
      aim: () => viewport.aim(),
      fit: () => viewport.fit(),
      positionOf: (area) => viewport.positions.get(area),
      slide: (area, to) => {
        if (to) this.#moved.set(area, to);
        else this.#moved.delete(area);
        if (to) viewport.slide(area, to);
        else void this.render();
      },
      pin: (area, at) => void attempt(() => this.#pin(area, at)),
      carry: (actor, area) => {
        if (actor !== this.#choice.actor || area !== this.#choice.area)
          void this.choose({ actor, area, link: undefined });
      },
      drop: (actor, area, rolling) => void attempt(() => this.#drop(actor, area, rolling)),
      join: (from, to) => void attempt(() => editor.join(from, to)),
      addAt: (at, linkTo) => void attempt(() => editor.askArea(at, linkTo)),
      remove: (area) => void attempt(() => editor.askRemove(area, "delete")),
      stepFrom: (from, direction) => {
        const area = nextToward(viewport.positions, from, direction);
        if (!area) return;
        viewport.focus(area);
        void this.choose({ area, link: undefined }, { reveal: true });
      },
    };
  }
}
