import { text } from "../../shared/objects";
import { getDragEventData } from "../apps/drag-drop";
import type { Macro } from "../documents/simple";
import { guarded } from "../faults";
import { Hooks } from "../hooks";
import { isTyping } from "../keybindings";
import { game } from "../state";
import { imported } from "./directory";
import { dropZone, h, live } from "./dom";

const SLOTS = [1, 2, 3, 4, 5, 6, 7, 8, 9, 10];
const macroIn = (slot: number) => game.macros.get(game.user.hotbar[slot]);

async function take(event: DragEvent, slot: number): Promise<void> {
  const data = getDragEventData(event);
  if (!Hooks.call("hotbarDrop", { element: event.currentTarget }, data, slot) || data.type !== "Macro") return;
  const macro = await imported(text(data.uuid));
  if (macro) await game.user.assignHotbarMacro(macro as Macro, slot);
}

function button(slot: number): HTMLElement {
  const macro = macroIn(slot);
  const clear = (event: Event) => (event.preventDefault(), game.user.assignHotbarMacro(null, slot));
  const attributes = {
    "data-slot": slot,
    "data-key": slot,
    "aria-label": `${slot % 10}: ${macro?.name ?? "empty"}`,
    title: macro ? `${macro.name} (right-click or Delete clears the slot)` : "Drop something here to make a macro",
    onclick: () => macroIn(slot)?.execute(),
    oncontextmenu: clear,
    onkeydown: (event: KeyboardEvent) => event.key === "Delete" && clear(event),
    ...dropZone((event) => take(event, slot)),
  };
  return h("button", attributes, macro?.img && h("img", { src: macro.img, alt: "" }), h("kbd", {}, String(slot % 10)));
}

export function hotbar(): HTMLElement {
  addEventListener("keydown", (event) => {
    const digit = /^Digit(\d)$/.exec(event.code)?.[1];
    const modified = event.ctrlKey || event.altKey || event.metaKey || event.shiftKey;
    if (digit && !modified && !event.repeat && !isTyping(event)) guarded(() => macroIn(Number(digit) || 10)?.execute());
  });
  return live(h("div", { id: "hotbar", role: "group", "aria-label": "Hotbar" }), ["User", "Macro"], () =>
    SLOTS.map(button),
  );
}
