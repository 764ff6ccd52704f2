import { closest } from "../../base/controls";
import type { Camera } from "./camera";
import { type Drag, followPress } from "./drag";
import type { Point } from "./geometry";

/** What the pointer and the keys can do on a map. Areas are given by id, and characters by uuid. */
export interface MapSurface {
  readonly camera: Camera;
  readonly isGM: boolean;
  /** Shows what the camera now sees. */
  aim(): void;
  fit(): void;
  positionOf(area: string): Point | undefined;
  /** Draws an Area at a point while it is dragged, or with none back where it was. */
  slide(area: string, to?: Point): void;
  pin(area: string, at: Point): void;
  /** Shows where a dragged character would go. */
  carry(actor: string, over: string | undefined): void;
  drop(actor: string, area: string, rolling: boolean): void;
  join(from: string, to: string): void;
  addAt(at: Point, linkTo?: string): void;
  stepFrom(area: string, direction: Point): void;
  remove(area: string): void;
}

const ARROWS: Partial<Record<string, Point>> = {
  ArrowLeft: { x: -1, y: 0 },
  ArrowRight: { x: 1, y: 0 },
  ArrowUp: { x: 0, y: -1 },
  ArrowDown: { x: 0, y: 1 },
};
const ZOOM_KEYS: Partial<Record<string, number>> = { "+": 1.25, "=": 1.25, "-": 0.8 };
const NUDGE = 20;

/** Listens on the map's outermost element, which outlasts every redraw. */
export class Gestures {
  constructor(
    private readonly root: HTMLElement,
    private readonly board: MapSurface,
  ) {
    root.addEventListener("pointerdown", (event) => this.#press(event));
    root.addEventListener("keydown", (event) => this.#key(event));
    root.addEventListener("wheel", (event) => this.#wheel(event), { passive: false });
    root.addEventListener("dblclick", (event) => {
      const onNothing = closest(event, ".pnp-map-view") && !closest(event, "[data-area], button");
      if (onNothing && board.isGM) board.addAt(this.#onMap(event));
    });
  }

  zoom(factor: number, around?: Point): void {
    const { width, height } = this.#view;
    this.board.camera.zoomBy(factor, around ?? { x: width / 2, y: height / 2 });
    this.board.aim();
  }

  get #view(): DOMRect {
    return (this.root.querySelector(".pnp-map-view") ?? this.root).getBoundingClientRect();
  }

  #inView({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = this.#view;
    return { x: clientX - x, y: clientY - y };
  }

  #onMap(event: MouseEvent): Point {
    return this.board.camera.toMap(this.#inView(event));
  }

  #under({ clientX, clientY }: MouseEvent, selector: string): HTMLElement | undefined {
    const found = this.root.ownerDocument.elementFromPoint(clientX, clientY)?.closest<HTMLElement>(selector);
    return found && this.root.contains(found) ? found : undefined;
  }

  #areaUnder(event: MouseEvent): string | undefined {
    return this.#under(event, ".pnp-area")?.dataset.area;
  }

  #press(press: PointerEvent): void {
    if (press.button > 2) return;
    const begin = press.button === 0 ? this.#dragOf(press) : undefined;
    if (begin || closest(press, ".pnp-map-view")) followPress(press, this.root, begin ?? (() => this.#panning()));
  }

  #dragOf(press: PointerEvent): (() => Drag) | undefined {
    const piece = closest(press, ".pnp-piece.is-mine");
    const actor = piece?.dataset.actor;
    if (actor) return () => this.#carrying(piece, actor);
    const area = this.board.isGM && closest(press, ".pnp-area")?.dataset.area;
    const from = area && this.board.positionOf(area);
    if (!from) return undefined;
    return closest(press, ".pnp-area-joiner") ? () => this.#joining(area, from) : () => this.#sliding(area, from);
  }

  #panning(): Drag {
    let done = { x: 0, y: 0 };
    return {
      move: (_event, travelled) => {
        this.board.camera.pan({ x: travelled.x - done.x, y: travelled.y - done.y });
        done = travelled;
        this.board.aim();
      },
    };
  }

  #sliding(area: string, from: Point): Drag {
    const { board } = this;
    const to = ({ x, y }: Point) => ({
      x: Math.round(from.x + x / board.camera.zoom),
      y: Math.round(from.y + y / board.camera.zoom),
    });
    return {
      move: (_event, travelled) => board.slide(area, to(travelled)),
      drop: (_event, travelled) => board.pin(area, to(travelled)),
      end: (dropped) => dropped || board.slide(area),
    };
  }

  #joining(area: string, from: Point): Drag {
    const draw = (path: string) => this.root.querySelector(".pnp-map-tether")?.setAttribute("d", path);
    return {
      move: (event) => {
        const to = this.board.positionOf(this.#areaUnder(event) ?? "") ?? this.#onMap(event);
        draw(`M${from.x} ${from.y}L${to.x} ${to.y}`);
      },
      drop: (event) => {
        const other = this.#areaUnder(event);
        if (other && other !== area) this.board.join(area, other);
        else if (!other && this.#under(event, ".pnp-map-view")) this.board.addAt(this.#onMap(event), area);
      },
      end: () => draw(""),
    };
  }

  #carrying(piece: HTMLElement, actor: string): Drag {
    const ghost = this.root.querySelector<HTMLElement>(".pnp-map-ghost");
    ghost?.replaceChildren(piece.cloneNode(true));
    return {
      move: (event) => {
        const { x, y } = this.root.getBoundingClientRect();
        ghost?.style.setProperty("translate", `${event.clientX - x}px ${event.clientY - y}px`);
        this.board.carry(actor, this.#areaUnder(event));
      },
      drop: (event) => {
        const area = this.#areaUnder(event) ?? (this.#under(event, ".pnp-map-tray") && "");
        if (area !== undefined) this.board.drop(actor, area, !this.board.isGM || event.shiftKey);
      },
      end: () => ghost?.replaceChildren(),
    };
  }

  #wheel(event: WheelEvent): void {
    if (!closest(event, ".pnp-map-view")) return;
    event.preventDefault();
    const pixels = event.deltaY * (event.deltaMode ? 30 : 1);
    this.zoom(2 ** (-Math.max(-200, Math.min(200, pixels)) / 400), this.#inView(event));
  }

  #key(event: KeyboardEvent): void {
    if (!closest(event, ".pnp-map-view") || event.ctrlKey || event.metaKey || event.altKey) return;
    if (!this.#obey(event, closest(event, ".pnp-area")?.dataset.area)) return;
    // Foundry would also move or delete the selected token.
    event.preventDefault();
    event.stopPropagation();
  }

  #obey({ key, shiftKey }: KeyboardEvent, area: string | undefined): boolean {
    const { board } = this;
    const [arrow, zoom, at] = [ARROWS[key], ZOOM_KEYS[key], board.positionOf(area ?? "")];
    if (zoom) this.zoom(zoom);
    else if (key === "0") board.fit();
    else if (!area || !at) return false;
    else if (arrow && shiftKey && board.isGM) board.pin(area, { x: at.x + NUDGE * arrow.x, y: at.y + NUDGE * arrow.y });
    else if (arrow) board.stepFrom(area, arrow);
    else if (key === "Delete" && board.isGM) board.remove(area);
    else return false;
    return true;
  }
}
