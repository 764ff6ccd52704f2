import { clamp } from "es-toolkit";
import { type Link, touches } from "../../../games/pool/areas/rules/map";
import { linkCurves, strokes } from "./drawing";
import { type Box, boxAround, type Point } from "./geometry";

const MIN_ZOOM = 0.04;
const MAX_ZOOM = 1.75;
const READABLE_ZOOM = 0.4;
/** Below this zoom, an Area shows only its name and who is in it. */
const FAR_ZOOM = 0.55;
const MARGIN = 20;

/** Pans and zooms the map. It changes the DOM directly, since rendering is too slow to follow a drag. */
export class Viewport {
  /** The Areas and links that this user can see. */
  positions = new Map<string, Point>();
  links: readonly Link[] = [];
  zoom = 1;
  /** Until the user pans or zooms, the whole map is kept in view. */
  movedByUser = false;
  /** Where the map's origin falls in the view. */
  #origin: Point = { x: 0, y: 0 };

  constructor(private readonly root: () => HTMLElement) {}

  /** Where the pointer is on the map. */
  pointAt(event: MouseEvent): Point {
    return this.#toMap(this.#pointInView(event));
  }

  pan({ x, y }: Point): void {
    this.#origin = { x: this.#origin.x + x, y: this.#origin.y + y };
    this.movedByUser = true;
    this.#applyTransform();
  }

  /** Zooms around the pointer, or else around the middle of the view. */
  zoomBy(factor: number, event?: MouseEvent): void {
    const { width, height } = this.#bounds;
    const { x, y } = event ? this.#pointInView(event) : { x: width / 2, y: height / 2 };
    const zoom = clamp(this.zoom * factor, MIN_ZOOM, MAX_ZOOM);
    const shift = 1 - zoom / this.zoom;
    this.zoom = zoom;
    this.pan({ x: (x - this.#origin.x) * shift, y: (y - this.#origin.y) * shift });
  }

  fit(): void {
    const { x, y, width, height } = boxAround([...this.positions.values()]);
    const zoom = Math.min((this.#size.x - 2 * MARGIN) / width, (this.#size.y - 2 * MARGIN) / height);
    this.#centre({ x: x + width / 2, y: y + height / 2 }, clamp(zoom, MIN_ZOOM, 1));
    this.movedByUser = false;
  }

  /** Fits the map again if part of it has gone out of view, unless the user has panned or zoomed. */
  keepInView(): void {
    if (this.movedByUser || this.#shows(boxAround([...this.positions.values()]))) this.#applyTransform();
    else this.fit();
  }

  /** Brings an Area into view, large enough to read. If it already is, nothing moves. */
  reveal(area: string): void {
    const at = this.positions.get(area);
    if (!at || (this.zoom >= READABLE_ZOOM && this.#shows(boxAround([at])))) return this.#applyTransform();
    this.#centre(at, Math.max(this.zoom, 0.75));
    this.movedByUser = true;
  }

  focus(area: string): void {
    this.#find(`.pnp-area[data-area="${CSS.escape(area)}"] .pnp-area-name`)?.focus({ preventScroll: true });
  }

  /** Draws an Area and its links at another point, until the next render. */
  moveArea(area: string, to: Point): void {
    const put = (selector: string, { x, y }: Point) => {
      this.#find(selector)?.setAttribute("style", `left: ${x}px; top: ${y}px`);
    };
    put(`.pnp-area[data-area="${CSS.escape(area)}"]`, to);
    const curves = linkCurves(this.links, new Map(this.positions).set(area, to));
    for (const { style, path } of strokes(curves)) this.#find(`.pnp-line-${style}`)?.setAttribute("d", path);
    for (const { link, middle } of curves) {
      if (touches(link, area)) put(`.pnp-map-link[data-link="${CSS.escape(link.id)}"]`, middle);
    }
    for (const stale of [".pnp-map-route", ".pnp-map-near"]) this.#find(stale)?.setAttribute("d", "");
  }

  #find(selector: string): HTMLElement | null {
    return this.root().querySelector<HTMLElement>(selector);
  }

  get #bounds(): DOMRect {
    return (this.#find(".pnp-map-view") ?? this.root()).getBoundingClientRect();
  }

  get #size(): Point {
    const view = this.#find(".pnp-map-view");
    return { x: view?.clientWidth ?? 0, y: view?.clientHeight ?? 0 };
  }

  #pointInView({ clientX, clientY }: MouseEvent): Point {
    const { x, y } = this.#bounds;
    return { x: clientX - x, y: clientY - y };
  }

  #toMap({ x, y }: Point): Point {
    return { x: Math.round((x - this.#origin.x) / this.zoom), y: Math.round((y - this.#origin.y) / this.zoom) };
  }

  #shows({ x, y, width, height }: Box): boolean {
    const [start, end] = [this.#toMap({ x: 0, y: 0 }), this.#toMap(this.#size)];
    return x >= start.x && y >= start.y && x + width <= end.x && y + height <= end.y;
  }

  #centre({ x, y }: Point, zoom: number): void {
    this.zoom = zoom;
    this.#origin = { x: this.#size.x / 2 - x * zoom, y: this.#size.y / 2 - y * zoom };
    this.#applyTransform();
  }

  #applyTransform(): void {
    const map = this.#find(".pnp-map-world");
    map?.style.setProperty("transform", `translate(${this.#origin.x}px, ${this.#origin.y}px) scale(${this.zoom})`);
    // Changing this restyles every Area, so it is set only at the zooms that use it.
    if (this.zoom < FAR_ZOOM) map?.style.setProperty("--pnp-pixel", `${Math.ceil(1 / this.zoom)}px`);
    map?.classList.toggle("is-far", this.zoom < FAR_ZOOM);
  }
}
