import { fault, strict } from "../faults";
import { compendiums } from "./compendium";
import { directory } from "./directory";
import { h, icon, type Icon } from "./dom";
import { settingsPanel } from "./settings-panel";

const TABS: [Icon, string, () => HTMLElement][] = [
  ["actors", "Actors", () => directory("Actor")],
  ["items", "Items", () => directory("Item")],
  ["journal", "Journals", () => directory("JournalEntry")],
  ["compendium", "Compendiums", compendiums],
  ["settings", "Settings", settingsPanel],
];

function changeTab(name: string, group: string): void {
  if (group !== "primary") throw fault('The sidebar\'s tabs are in the group "primary".');
  // The chat log and the tracker are always in view here.
  if (name === "chat" || name === "combat") return;
  if (!TABS.some(([id]) => id === name)) throw fault(`The practice table has no sidebar tab "${name}".`);
  for (const [id] of TABS) {
    document.getElementById(id)?.toggleAttribute("hidden", id !== name);
    document.getElementById(`tab-${id}`)?.setAttribute("aria-pressed", String(id === name));
  }
}

export const sidebar = strict("ui.sidebar", { changeTab, expand(): void {} });

export function sidebarElement(): HTMLElement {
  const buttons = TABS.map(([id, label], index) => {
    const state = { id: `tab-${id}`, "data-tab": id, "aria-pressed": String(index === 0), "aria-controls": id };
    return h(
      "button",
      { ...state, "aria-label": label, title: label, onclick: () => changeTab(id, "primary") },
      icon(id),
    );
  });
  const panels = TABS.map(([id, label, draw], index) =>
    h("div.panel", { id, hidden: index > 0 }, h("h2", {}, label), draw()),
  );
  return h("aside", { id: "sidebar", "aria-label": "Directories" }, h("div.sidebar-tabs", {}, buttons), panels);
}
