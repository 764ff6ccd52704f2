import { fault, strict } from "../faults";
import { ui } from "../state";
import { compendiums } from "./compendium";
import { directory } from "./directory";
import { h, icon, type Child, type Icon } from "./dom";
import { settingsPanel } from "./settings-panel";

interface Tab {
  id: string;
  label: string;
  picture: Icon;
  /** A directory's contents. The chat log and the tracker are applications, which draw themselves. */
  draw?: () => HTMLElement;
}

const TABS: Tab[] = [
  { id: "chat", label: "Chat", picture: "chat" },
  { id: "combat", label: "Combat tracker", picture: "fight" },
  { id: "actors", label: "Actors", picture: "actors", draw: () => directory("Actor") },
  { id: "items", label: "Items", picture: "items", draw: () => directory("Item") },
  { id: "journal", label: "Journals", picture: "journal", draw: () => directory("JournalEntry") },
  { id: "compendium", label: "Compendiums", picture: "compendium", draw: compendiums },
  { id: "settings", label: "Settings", picture: "settings", draw: settingsPanel },
];

let active = "chat";
let expanded = true;

export const isShowing = (tab: string): boolean => expanded && active === tab;

function update(): void {
  for (const { id } of TABS) {
    document.getElementById(`panel-${id}`)?.toggleAttribute("hidden", !isShowing(id));
    document.getElementById(`tab-${id}`)?.setAttribute("aria-pressed", String(isShowing(id)));
  }
  document.getElementById("sidebar-toggle")?.setAttribute("aria-expanded", String(expanded));
  if (isShowing("chat")) ui.chat._onShow();
}

function changeTab(name: string, group: string): void {
  if (group !== "primary") throw fault('The sidebar\'s tabs are in the group "primary".');
  if (!TABS.some(({ id }) => id === name)) throw fault(`The practice table has no sidebar tab "${name}".`);
  active = name;
  update();
}

function setExpanded(value: boolean): void {
  expanded = value;
  update();
}

export const sidebar = strict("ui.sidebar", {
  changeTab,
  expand: () => setExpanded(true),
});

function tabButton({ id, label, picture }: Tab): HTMLElement {
  const state = {
    id: `tab-${id}`,
    "data-tab": id,
    "aria-pressed": String(isShowing(id)),
    "aria-controls": `panel-${id}`,
  };
  const onclick = () => (changeTab(id, "primary"), setExpanded(true));
  const popsOut = id === "chat" || id === "combat";
  const oncontextmenu = popsOut && ((event: Event) => (event.preventDefault(), ui[id].renderPopout()));
  const title = popsOut ? `${label} (right-click pops it out)` : label;
  return h("button", { ...state, "aria-label": label, title, onclick, oncontextmenu }, icon(picture));
}

function panel({ id, label, draw }: Tab): HTMLElement {
  const contents: Child = draw && [h("h2", {}, label), draw()];
  return h("div.sidebar-panel", { id: `panel-${id}`, hidden: !isShowing(id) }, h("div.panel", { id }, contents));
}

export function sidebarElement(): HTMLElement {
  const state = { id: "sidebar-toggle", "aria-label": "Sidebar", "aria-expanded": "true" };
  const toggle = h("button", { ...state, onclick: () => setExpanded(!expanded) }, icon("collapse"));
  const tabs = h("div.sidebar-tabs", {}, TABS.map(tabButton), toggle);
  return h("aside", { id: "sidebar", "aria-label": "Sidebar" }, tabs, TABS.map(panel));
}
