import { messageOf } from "../../shared/objects";
import { saveDataToFile } from "../files";
import { currentMode, MODE_KEY, MODES } from "../privacy";
import { settings } from "../settings";
import { game, ui } from "../state";
import { h, iconButton, live } from "./dom";
import { tell } from "./notifications";

/** An export reads each message's stored `content`, not what is drawn. */
function exportLog(): void {
  const entries = game.messages.map(({ timestamp, alias, content }) => {
    return `[${new Date(timestamp).toLocaleString()}] ${alias}\n${h("div", { html: content }).textContent}`;
  });
  saveDataToFile(entries.join("\n---\n"), "text/plain", "chat-log.txt");
}

export function chatForm(): HTMLElement {
  const onkeydown = async (event: KeyboardEvent) => {
    if (event.key !== "Enter" || event.shiftKey) return;
    event.preventDefault();
    const typed = input.value;
    input.value = "";
    await ui.chat.processMessage(typed).catch((error: unknown) => {
      input.value = typed;
      tell(messageOf(error));
    });
  };
  const words = { "aria-label": "Chat message", placeholder: "Say something, or /r 2d6" };
  const input = h("textarea", { id: "chat-message", rows: 2, ...words, onkeydown }) as HTMLTextAreaElement;
  const onchange = ({ target }: Event) => settings.set("core", MODE_KEY, (target as HTMLSelectElement).value);
  const picker = live(h("label.row"), ["Setting"], () => {
    const choices = Object.entries(MODES).map(([value, { label }]) =>
      h("option", { value, selected: value === currentMode() }, label),
    );
    return ["Rolls are", h("select", { id: "privacy", "data-key": "privacy", onchange }, choices)];
  });
  const save = game.user.isGM && iconButton("import", "Export Chat Log", exportLog);
  return h("div.chat-form", {}, picker, save, input);
}
