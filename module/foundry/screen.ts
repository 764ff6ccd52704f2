/** Foundry's own parts of the screen, which our windows keep clear of. */
const [SIDEBAR, HOTBAR, TRACKER] = ["sidebar", "hotbar", "combat-popout"];
const MARGIN = 8;
/** On a screen with less room than this, keeping clear would make a window useless. */
const SMALLEST = 360;

export interface Box {
  left: number;
  top: number;
  width: number;
  height: number;
}

function boxOf(id: string): DOMRect | undefined {
  const box = globalThis.document.getElementById(id)?.getBoundingClientRect();
  return box?.width ? box : undefined;
}

function span(from: number, to: number, whole: number): [start: number, length: number] {
  return to - from < SMALLEST ? [MARGIN, whole - 2 * MARGIN] : [from + MARGIN, to - from - 2 * MARGIN];
}

/** The part of the screen that is left of the sidebar and above the hotbar. */
export function besideSidebar(): Box {
  const [left, width] = span(0, boxOf(SIDEBAR)?.left ?? innerWidth, innerWidth);
  const [top, height] = span(0, boxOf(HOTBAR)?.top ?? innerHeight, innerHeight);
  return { left, top, width, height };
}

/** The part of `besideSidebar` on whichever side of a popped-out tracker has more room. */
export function freeArea(): Box {
  const area = besideSidebar();
  const tracker = boxOf(TRACKER);
  if (!tracker) return area;
  const edge = area.left + area.width + MARGIN;
  const [from, to] = tracker.left > edge - tracker.right ? [0, Math.min(tracker.left, edge)] : [tracker.right, edge];
  const [left, width] = span(from, to, innerWidth);
  return { ...area, left, width };
}

/** A box that is shrunk and moved no more than it takes to lie inside an area. */
export function fitted(box: Box, area: Box): Box {
  const [width, height] = [Math.min(box.width, area.width), Math.min(box.height, area.height)];
  const left = Math.max(area.left, Math.min(box.left, area.left + area.width - width));
  return { left, top: Math.max(area.top, Math.min(box.top, area.top + area.height - height)), width, height };
}
