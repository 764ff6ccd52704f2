import { generation } from "../address";
import { localize } from "../i18n";
import { h, icon } from "../shell/dom";
import type { ApplicationV2 } from "./application";

export interface Position {
  left?: number;
  top?: number;
  width?: number | "auto";
  height?: number | "auto";
}

const MARGIN = 8;

let topLayer = 100;

const clamp = (value: number, most: number) => Math.max(MARGIN, Math.min(value, most - MARGIN));

/** A new window opens in the middle of the screen, over whatever is there. */
export function place(element: HTMLElement, position: Position): void {
  const pixels = (size: unknown) => (typeof size === "number" ? `${size}px` : "");
  Object.assign(element.style, { width: pixels(position.width), height: pixels(position.height) });
  const { offsetWidth: width, offsetHeight: height } = element;
  const { innerWidth, innerHeight } = element.ownerDocument.defaultView ?? window;
  position.left = clamp(position.left ?? (innerWidth - width) / 2, innerWidth - width);
  position.top = clamp(position.top ?? (innerHeight - height) / 2, innerHeight - height);
  Object.assign(element.style, { left: pixels(position.left), top: pixels(position.top) });
}

export function raise(element: HTMLElement): void {
  element.style.zIndex = String(++topLayer);
}

/** Calls `move` with the distance from where the pointer went down. */
function onDrag(handle: HTMLElement, begin: () => (dx: number, dy: number) => void): void {
  handle.addEventListener("pointerdown", (down) => {
    if (down.button !== 0 || (down.target as Element).closest("button")) return;
    const move = begin();
    handle.setPointerCapture(down.pointerId);
    handle.onpointermove = (event) => move(event.clientX - down.clientX, event.clientY - down.clientY);
    handle.onlostpointercapture = () => (handle.onpointermove = null);
  });
}

const ARROWS: Record<string, [number, number] | undefined> = {
  ArrowLeft: [-24, 0],
  ArrowRight: [24, 0],
  ArrowUp: [0, -24],
  ArrowDown: [0, 24],
};

function makeMovable(app: ApplicationV2, element: HTMLElement, header: HTMLElement): void {
  const mover = () => {
    const { offsetLeft: left, offsetTop: top } = element;
    return (dx: number, dy: number) => void app.setPosition({ left: left + dx, top: top + dy });
  };
  const sizer = () => {
    const { offsetWidth: width, offsetHeight: height } = element;
    return (dx: number, dy: number) => void app.setPosition({ width: width + dx, height: height + dy });
  };
  const { resizable } = app.options.window;
  onDrag(header, mover);
  if (resizable) onDrag(element.appendChild(h("div.window-resize-handle")), sizer);
  element.addEventListener("pointerdown", () => raise(element), { capture: true });
  header.addEventListener("keydown", (event) => {
    const step = ARROWS[event.key];
    if (step) (event.shiftKey && resizable ? sizer : mover)()(...step);
  });
}

export function buildFrame(app: ApplicationV2): HTMLElement {
  const { tag, classes, window } = app.options;
  const element = h(tag, { id: app.id, class: classes.join(" ") });
  if (!window.frame) return element;
  const controls = window.controls
    .filter(({ visible = true }) => (typeof visible === "function" ? visible.call(app) : visible))
    .map(({ action, label }) => h("button.header-control", { "data-action": action }, localize(label)));
  const close = h("button.header-control", { "data-action": "close", "aria-label": "Close window" }, icon("close"));
  const detach =
    generation === 14 &&
    h("button.header-control", { "data-action": "detach", "aria-label": "Detach window" }, icon("detach"));
  const header = h("div.window-header", {}, h("h1.window-title", { id: `${app.id}-title` }), controls, detach, close);
  element.classList.add("application");

  if (tag === "div") element.role = "dialog";
  if (tag === "form") element.setAttribute("autocomplete", "off");
  element.setAttribute("aria-labelledby", `${app.id}-title`);
  element.append(header, h(window.contentTag, { class: ["window-content", ...window.contentClasses].join(" ") }));
  makeMovable(app, element, header);
  return element;
}
