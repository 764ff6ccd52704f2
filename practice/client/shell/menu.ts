import { generation } from "../address";
import { h } from "./dom";

interface Entry {
  key: string;
  words: string;
  offered?: (target: HTMLElement) => unknown;
  choose: (target: HTMLElement) => unknown;
}

/** Generation 13 holds an entry's translation key in `name`, and generation 14 in `label`. */
export type MenuEntry = Omit<Entry, "key"> & { name?: string; label?: string };

export const menuEntry = ({ key, ...entry }: Entry): MenuEntry => ({
  ...entry,
  [generation === 13 ? "name" : "label"]: key,
});

/** Opens a menu on a right-click in `root`, for the nearest element that matches `selector`. */
export function contextMenu(root: HTMLElement, selector: string, entries: MenuEntry[]): void {
  root.addEventListener("contextmenu", (event) => {
    const target = (event.target as Element).closest<HTMLElement>(selector);
    const offered = target ? entries.filter((entry) => entry.offered?.(target) ?? true) : [];
    if (!target || !offered.length) return;
    event.preventDefault();
    const items = offered.map(({ words, choose }) => {
      return h("button", { role: "menuitem", onclick: () => (menu.remove(), choose(target)) }, words);
    });
    const menu = h("div", { id: "context-menu", role: "menu" }, items);
    document.getElementById("context-menu")?.remove();
    document.body.append(menu);
    const [left, top] = [innerWidth - menu.offsetWidth, innerHeight - menu.offsetHeight];
    menu.style.translate = `${Math.min(event.clientX, left)}px ${Math.min(event.clientY, top)}px`;
    items[0]?.focus();
    addEventListener("pointerdown", (press) => menu.contains(press.target as Node) || menu.remove(), { once: true });
  });
}
