import { SEATS } from "../../shared/protocol";
import { addressWith, generation } from "../address";
import { guarded } from "../faults";
import { CONFIG, game, shellEvents, ui } from "../state";
import { ChatLog } from "./chat";
import { chatNotifications } from "./chat-notifications";
import { h, iconButton, live } from "./dom";
import { hotbar } from "./hotbar";
import { notificationList, notifications } from "./notifications";
import { roster } from "./roster";
import { sidebar, sidebarElement } from "./sidebar";
import { toggleTheme } from "./theme";
import { startTooltips } from "./tooltip";

function seats(): HTMLElement {
  return live(h("nav.seats", { "aria-label": "Seats" }), ["User"], () =>
    Object.entries(SEATS).map(([seat, { _id, color }]) => {
      const { name, active, isSelf } = game.users.get(_id) ?? {};
      const state = { class: active ? "online" : "", style: `--user: ${color}`, "data-key": seat };
      if (isSelf) return h("strong", state, `${name} (you)`);
      const title = `${active ? "At the table" : "Away"}. Opens this seat in a new tab.`;
      return h("a", { ...state, href: addressWith({ seat }), target: "_blank", title }, name);
    }),
  );
}

export async function showTable(): Promise<void> {
  Object.assign(ui, { notifications, sidebar, chat: new ChatLog(), combat: new CONFIG.ui.combat() });
  const title = h("h1", {}, game.system.title, h("small", {}, `Practice table, generation ${generation}`));
  document.title = `${game.user.name}: ${game.system.title} practice table`;
  document.body.append(
    h(
      "div",
      { id: "table" },
      h("header", { id: "top" }, title, seats(), iconButton("theme", "Switch between light and dark", toggleTheme)),
      h("main", { id: "stage" }, roster(), hotbar(), chatNotifications, notificationList),
      sidebarElement(),
      h("div", { id: "windows" }),
    ),
  );
  document.querySelector("body > .landing")?.remove();
  startTooltips();
  shellEvents.addEventListener("Combat", () => guarded(() => ui.combat.render()));
  // A tracker that cannot be drawn is a fault already, and the rest of the table is still of use.
  await Promise.allSettled([ui.combat.render(true), ui.chat.render(true)]);
}
