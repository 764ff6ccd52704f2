import { touches } from "../../../games/pool/areas/rules/graph";
import type { Link } from "../../../games/pool/areas/rules/map";
import { Camera } from "./camera";
import { drawnLinks, strokes } from "./drawing";
import { boxAround, type Point, type Positions } from "./geometry";

/** Below this zoom, an Area shows only its name and who is in it. */
const FAR = 0.55;

/** The part of a window that shows the map. It moves things directly, since a redraw is too slow to follow a drag. */
export class Viewport {
  readonly camera = new Camera();
  /** Of the Areas that this user can see. */
  positions: Positions = new Map();
  links: readonly Link[] = [];

  constructor(private readonly root: () => HTMLElement) {}

  #find(selector: string): HTMLElement | null {
    return this.root().querySelector<HTMLElement>(selector);
  }

  get #size(): { width: number; height: number } {
    const view = this.#find(".pnp-map-view");
    return { width: view?.clientWidth ?? 0, height: view?.clientHeight ?? 0 };
  }

  aim(): void {
    const world = this.#find(".pnp-map-world");
    world?.style.setProperty("transform", this.camera.transform);
    // Only from afar, since changing it restyles every Area.
    if (this.camera.zoom < FAR) world?.style.setProperty("--pnp-pixel", `${Math.ceil(1 / this.camera.zoom)}px`);
    world?.classList.toggle("is-far", this.camera.zoom < FAR);
  }

  fit(): void {
    this.camera.fit(boxAround([...this.positions.values()]), this.#size);
    this.aim();
  }

  /** Leaves the picture alone, unless the user has never steered and part of the map has gone out of sight. */
  keepInView(): void {
    if (this.camera.steered || this.camera.shows(boxAround([...this.positions.values()]), this.#size)) this.aim();
    else this.fit();
  }

  reveal(area: string): void {
    const at = this.positions.get(area);
    if (at) this.camera.reveal(at, this.#size);
    this.aim();
  }

  focus(area: string): void {
    this.#find(`.pnp-area[data-area="${CSS.escape(area)}"] .pnp-area-name`)?.focus({ preventScroll: true });
  }

  slide(area: string, to: Point): void {
    const put = (selector: string, { x, y }: Point) => {
      this.#find(selector)?.setAttribute("style", `left: ${x}px; top: ${y}px`);
    };
    put(`.pnp-area[data-area="${CSS.escape(area)}"]`, to);
    const drawn = drawnLinks(this.links, new Map([...this.positions, [area, to]]));
    for (const { style, path } of strokes(drawn)) this.#find(`.pnp-line-${style}`)?.setAttribute("d", path);
    for (const { link, middle } of drawn) {
      if (touches(link, area)) put(`.pnp-map-link[data-link="${CSS.escape(link.id)}"]`, middle);
    }
    for (const stale of [".pnp-map-route", ".pnp-map-near"]) this.#find(stale)?.setAttribute("d", "");
  }
}
