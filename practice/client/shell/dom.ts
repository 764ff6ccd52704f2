import DOMPurify from "dompurify";
import { memoize } from "es-toolkit";
import { text, type Plain } from "../../shared/objects";
import { debounce } from "../activity";
import { guarded } from "../faults";
import { shellEvents } from "../state";

export type Child = Node | string | false | null | undefined | Child[];

const flat = (child: Child): (Node | string)[] => (Array.isArray(child) ? child.flatMap(flat) : child ? [child] : []);

/** `h("button.quiet", { onclick }, "Text")`. Children are text; only the attribute `html` is markup. */
export function h(selector: string, attributes: Plain = {}, ...children: Child[]): HTMLElement {
  const [tag = "div", ...classes] = selector.split(".");
  const element = document.createElement(tag);
  if (tag === "button") element.setAttribute("type", "button");
  for (const [name, value] of Object.entries(attributes)) {
    if (name === "html") element.innerHTML = text(value);
    else if (typeof value === "function") {
      element.addEventListener(name.slice(2), (event) => guarded(() => (value as (event: Event) => unknown)(event)));
    } else if (value !== false && value !== undefined && value !== null) {
      element.setAttribute(name, value === true ? "" : text(value));
    }
  }
  if (classes.length) element.classList.add(...classes);
  element.append(...flat(children));
  return element;
}

/** Keeps plain HTML only: no scripts, handlers or SVG. An input may still have a name such as "name". */
export const sanitize = (html: string): string =>
  DOMPurify.sanitize(html, { USE_PROFILES: { html: true }, SANITIZE_DOM: false });

const ICONS = {
  chat: "M4 5h16v11H10l-5 4v-4H4z",
  collapse: "M9 6l6 6-6 6",
  detach: "M10 5H5v14h14v-5M13 4h7v7M20 4l-9 9",
  actors: "M12 4a4 4 0 1 1 0 8 4 4 0 0 1 0-8M4 21c0-4 3-6 8-6s8 2 8 6",
  items: "M9 3h6l-1.5 4C18 9 20 13 20 16c0 4-3 5-8 5s-8-1-8-5c0-3 2-7 6.5-9z",
  journal: "M12 6c-2-2-6-2-9-1v14c3-1 7-1 9 1 2-2 6-2 9-1V5c-3-1-7-1-9 1v14",
  compendium: "M4 4h4v16H4zM8 7h4v13H8zM14 7l4-1 3 13-4 1z",
  settings: "M4 7h9M17 7h3M4 17h3M11 17h9M15 4v6M9 14v6",
  close: "M6 6l12 12M18 6L6 18",
  trash: "M4 7h16M9 7V4h6v3M6 7l1 13h10l1-13",
  target: "M12 5a7 7 0 1 1 0 14 7 7 0 0 1 0-14M12 2v6M12 16v6M2 12h6M16 12h6",
  sheet: "M6 3h9l4 4v14H6zM9 12h7M9 16h7",
  hide: "M2 12c5-8 15-8 20 0-5 8-15 8-20 0M4 20L20 4",
  fight: "M4 4l13 13M20 4L7 17M14 19l5-5M5 14l5 5M17 17l3 3M7 17l-3 3",
  status: "M13 3L5 14h6l-1 7 8-11h-6z",
  place: "M12 21c-4-5-7-8-7-11a7 7 0 0 1 14 0c0 3-3 6-7 11M12 7v6M9 10h6",
  key: "M8 11a4 4 0 1 1 0 8 4 4 0 0 1 0-8M11 12l9-9M16 7l3 3",
  import: "M12 4v11M7 11l5 5 5-5M5 20h14",
  give: "M12 5v14M5 12h14",
  run: "M7 4l13 8-13 8z",
  theme: "M20 14A8 8 0 1 1 10 4a7 7 0 0 0 10 10",
};
export type Icon = keyof typeof ICONS;

const parsedIcon = memoize((name: Icon) =>
  h("span.shell-icon", { html: `<svg viewBox="0 0 24 24" aria-hidden="true"><path d="${ICONS[name]}"/></svg>` }),
);

export const icon = (name: Icon): HTMLElement => document.importNode(parsedIcon(name), true);

export function iconButton(name: Icon, label: string, onclick: (event: MouseEvent) => unknown, more: Plain = {}) {
  return h("button.quiet", { "aria-label": label, title: label, "data-key": name, onclick, ...more }, icon(name));
}

function keyPath(element: Element | null, root: Element): string {
  const keyed = element?.closest("[data-key]");
  if (!keyed || !root.contains(keyed) || keyed === root) return "";
  return `${keyPath(keyed.parentElement, root)} [data-key="${CSS.escape(keyed.getAttribute("data-key") ?? "")}"]`;
}

/** Replaces the children, and keeps the focus on the element with the same `data-key`s above it. */
export function redraw(root: HTMLElement, content: Child): void {
  const focused = keyPath(document.activeElement, root);
  root.replaceChildren(...flat(content));
  if (focused) root.querySelector<HTMLElement>(focused)?.focus();
}

/** Draws now, and again after anything in `topics` changes, unless it would come out the same. */
export function live(root: HTMLElement, topics: string[], draw: () => Child, onDrawn?: () => void): HTMLElement {
  let drawn: string | undefined;
  const update = () => {
    const next = h("div", {}, draw());
    const html = next.innerHTML;
    if (html === drawn) return;
    drawn = html;
    redraw(root, [...next.childNodes]);
    onDrawn?.();
  };
  // A write announces each of its documents.
  const updateSoon = debounce(() => guarded(update), 0);
  for (const topic of topics) shellEvents.addEventListener(topic, updateSoon);
  guarded(update);
  return root;
}

/** Attributes that make an element take dropped documents. */
export function dropZone(ondrop: (event: DragEvent) => unknown): Plain {
  const claim = (event: DragEvent) => event.preventDefault();
  return { ondragover: claim, ondrop: (event: DragEvent) => (claim(event), ondrop(event)) };
}
