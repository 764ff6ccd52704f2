import { clamp } from "es-toolkit";
import { showingRefusals } from "../../../documents/refusals";
import { currentUser } from "../../../foundry";
import { closest } from "../../base/controls";
import { type Drag, followPress } from "./drag";
import { nearestInDirection, type Point } from "./geometry";
import type { MapControls } from "./handlers";

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_KEYS: Partial<Record<string, number>> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const NUDGE = 20;

/** Handles the pointer and the keys. It listens on the map's outermost element, which outlasts every render. */
export class Gestures {
  readonly #isGM = currentUser().isGM;

  constructor(
    private readonly root: HTMLElement,
    private readonly app: MapControls,
  ) {}

  listen(): void {
    this.root.addEventListener("pointerdown", (event) => this.#onPointerDown(event));
    this.root.addEventListener("keydown", (event) => this.#onKeyDown(event));
    this.root.addEventListener("wheel", (event) => this.#onWheel(event), { passive: false });
    this.root.addEventListener("dblclick", (event) => {
      const onBackground = closest(event, ".pnp-map-view") && !closest(event, "[data-area], button");
      if (onBackground && this.#isGM) this.#addAreaAt(event);
    });
  }

  #addAreaAt(event: MouseEvent, linkTo?: string): void {
    void showingRefusals(() => this.app.editor.askNewArea(this.app.viewport.pointAt(event), linkTo));
  }

  #elementUnder({ clientX, clientY }: MouseEvent, selector: string): HTMLElement | undefined {
    const found = this.root.ownerDocument.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(selector);
    return found && this.root.contains(found) ? found : undefined;
  }

  #areaUnder(event: MouseEvent): string | undefined {
    return this.#elementUnder(event, ".pnp-area")?.dataset.area;
  }

  #onPointerDown(press: PointerEvent): void {
    if (press.button > 2) return;
    const begin = press.button === 0 ? this.#dragFor(press) : undefined;
    if (begin || closest(press, ".pnp-map-view")) followPress(press, this.root, begin ?? (() => this.#dragView()));
  }

  #dragFor(press: PointerEvent): (() => Drag) | undefined {
    const piece = closest(press, ".pnp-piece.is-mine");
    const actor = piece?.dataset.actor;
    if (actor) return () => this.#dragPiece(piece, actor);
    const area = this.#isGM && closest(press, ".pnp-area")?.dataset.area;
    const from = area && this.app.viewport.positions.get(area);
    if (!from) return undefined;
    return closest(press, ".pnp-area-joiner") ? () => this.#dragNewLink(area, from) : () => this.#dragArea(area, from);
  }

  #dragView(): Drag {
    let last = { x: 0, y: 0 };
    return {
      move: (_event, offset) => {
        this.app.viewport.pan({ x: offset.x - last.x, y: offset.y - last.y });
        last = offset;
      },
    };
  }

  #dragArea(area: string, from: Point): Drag {
    const { app } = this;
    const to = ({ x, y }: Point) => ({
      x: Math.round(from.x + x / app.viewport.zoom),
      y: Math.round(from.y + y / app.viewport.zoom),
    });
    return {
      move: (_event, offset) => app.dragArea(area, to(offset)),
      drop: (_event, offset) => void showingRefusals(() => app.pinArea(area, to(offset))),
      end: (dropped) => dropped || app.cancelDrag(area),
    };
  }

  #dragNewLink(area: string, from: Point): Drag {
    const { viewport, editor } = this.app;
    const draw = (path: string) => this.root.querySelector(".pnp-map-tether")?.setAttribute("d", path);
    return {
      move: (event) => {
        const to = viewport.positions.get(this.#areaUnder(event) ?? "") ?? viewport.pointAt(event);
        draw(`M${from.x} ${from.y}L${to.x} ${to.y}`);
      },
      drop: (event) => {
        const other = this.#areaUnder(event);
        if (other && other !== area) void showingRefusals(() => editor.addLink(area, other));
        else if (!other && this.#elementUnder(event, ".pnp-map-view")) this.#addAreaAt(event, area);
      },
      end: () => draw(""),
    };
  }

  #dragPiece(piece: HTMLElement, actor: string): Drag {
    const ghost = this.root.querySelector<HTMLElement>(".pnp-map-ghost");
    ghost?.replaceChildren(piece.cloneNode(true));
    return {
      move: (event) => {
        const { x, y } = this.root.getBoundingClientRect();
        ghost?.style.setProperty("translate", `${event.clientX - x}px ${event.clientY - y}px`);
        this.app.dragPiece(actor, this.#areaUnder(event));
      },
      drop: (event) => {
        const area = this.#areaUnder(event) ?? (this.#elementUnder(event, ".pnp-map-tray") && "");
        if (area !== undefined)
          void showingRefusals(() => this.app.dropPiece(actor, area, !this.#isGM || event.shiftKey));
      },
      end: () => ghost?.replaceChildren(),
    };
  }

  #onWheel(event: WheelEvent): void {
    if (!closest(event, ".pnp-map-view")) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.app.viewport.zoomBy(2 ** (-clamp(pixels, -200, 200) / 400), event);
  }

  #onKeyDown(event: KeyboardEvent): void {
    if (!closest(event, ".pnp-map-view") || event.ctrlKey || event.metaKey || event.altKey) return;
    const command = this.#commandFor(event, closest(event, ".pnp-area")?.dataset.area);
    if (!command) return;
    void showingRefusals(command);
    // Foundry would also move or delete the selected token.
    event.preventDefault();
    event.stopPropagation();
  }

  #commandFor({ key, shiftKey }: KeyboardEvent, area: string | undefined): (() => unknown) | undefined {
    const { viewport, editor } = this.app;
    const [arrow, zoom, at] = [ARROWS[key], ZOOM_KEYS[key], viewport.positions.get(area ?? "")];
    if (zoom) return () => viewport.zoomBy(zoom);
    if (key === "0") return () => viewport.fit();
    if (!area || !at) return undefined;
    if (key === "Delete" && this.#isGM) return () => editor.askRemove(area, "delete");
    if (arrow && shiftKey && this.#isGM)
      return () => this.app.pinArea(area, { x: at.x + NUDGE * arrow.x, y: at.y + NUDGE * arrow.y });
    return arrow && (() => this.#selectNext(at, arrow));
  }

  #selectNext(from: Point, direction: Point): void {
    const area = nearestInDirection(this.app.viewport.positions, from, direction);
    if (!area) return;
    this.app.viewport.focus(area);
    void this.app.select({ area, link: undefined }, { reveal: true });
  }
}
