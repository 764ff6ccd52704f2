import { AREA_ROOM, type Box, type Point } from "./geometry";

const MIN_ZOOM = 0.04;
const MAX_ZOOM = 1.75;
const READABLE_ZOOM = 0.4;
const MARGIN = 20;

interface Size {
  width: number;
  height: number;
}

/** Which part of the map one user is looking at. `x` and `y` are where the map's origin falls in the view. */
export class Camera {
  x = 0;
  y = 0;
  zoom = 1;
  /** Until the user pans or zooms, the camera keeps the whole map in view. */
  steered = false;

  get transform(): string {
    return `translate(${this.x}px, ${this.y}px) scale(${this.zoom})`;
  }

  toMap({ x, y }: Point): Point {
    return { x: Math.round((x - this.x) / this.zoom), y: Math.round((y - this.y) / this.zoom) };
  }

  fit(box: Box, view: Size): void {
    const zoom = Math.min((view.width - 2 * MARGIN) / box.width, (view.height - 2 * MARGIN) / box.height);
    this.zoom = Math.max(MIN_ZOOM, Math.min(1, zoom));
    this.#centre({ x: box.x + box.width / 2, y: box.y + box.height / 2 }, view);
    this.steered = false;
  }

  shows({ x, y, width, height }: Box, view: Size): boolean {
    const [near, far] = [this.toMap({ x: 0, y: 0 }), this.toMap({ x: view.width, y: view.height })];
    return x >= near.x && y >= near.y && x + width <= far.x && y + height <= far.y;
  }

  pan({ x, y }: Point): void {
    this.x += x;
    this.y += y;
    this.steered = true;
  }

  /** Zooms, and leaves whatever is at `around` where it is. */
  zoomBy(factor: number, around: Point): void {
    const zoom = Math.max(MIN_ZOOM, Math.min(MAX_ZOOM, this.zoom * factor));
    const shift = 1 - zoom / this.zoom;
    this.pan({ x: (around.x - this.x) * shift, y: (around.y - this.y) * shift });
    this.zoom = zoom;
  }

  /** Brings an Area into view, large enough to read. If it already is, nothing moves. */
  reveal(point: Point, view: Size): void {
    const box = { x: point.x - AREA_ROOM.x, y: point.y - AREA_ROOM.y, width: 2 * AREA_ROOM.x, height: 2 * AREA_ROOM.y };
    if (this.zoom >= READABLE_ZOOM && this.shows(box, view)) return;
    this.zoom = Math.max(this.zoom, 0.75);
    this.#centre(point, view);
    this.steered = true;
  }

  #centre({ x, y }: Point, view: Size): void {
    this.x = view.width / 2 - x * this.zoom;
    this.y = view.height / 2 - y * this.zoom;
  }
}
