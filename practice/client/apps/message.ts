import type { Plain } from "../../shared/objects";
import type { ChatMessage } from "../documents/chat-message";
import { Hooks } from "../hooks";
import { h, icon } from "../shell/dom";
import { game } from "../state";
import { TextEditor } from "./text-editor";

async function contentOf(message: ChatMessage): Promise<string> {
  const isPrivate = !message.isContentVisible;
  const content = isPrivate ? "" : await TextEditor.enrichHTML(message.content, { secrets: game.user.isGM });
  if (!message.isRoll || h("div", { html: content }).childElementCount) return content;
  return (await Promise.all(message.rolls.map((roll) => roll.render({ isPrivate })))).join("");
}

function headerOf(message: ChatMessage): HTMLElement {
  const shown = message.isContentVisible;
  const author = message.author?.name ?? "";
  const when = new Date(message.timestamp).toLocaleTimeString([], { hour: "2-digit", minute: "2-digit" });
  const remove = { "aria-label": "Delete message", onclick: () => message.delete() };
  const recipients = message.whisper.map((id) => game.users.get(id)?.name).join(", ");
  return h(
    "header.message-header",
    {},
    h("span.message-sender", {}, shown ? message.alias : author),
    h("span.message-metadata", {}, h("time", {}, when), game.user.isGM && h("button.quiet", remove, icon("trash"))),
    shown && recipients && h("span.whisper-to", {}, `To: ${recipients}`),
    shown
      ? message.flavor && h("span.flavor-text", { html: message.flavor })
      : h("span.flavor-text", {}, "Rolled in private"),
  );
}

async function standard(message: ChatMessage): Promise<HTMLElement> {
  const classes = [message.whisper.length > 0 && ".whisper", message.blind && ".blind"].filter(Boolean).join("");
  const content = h("div.message-content", { html: await contentOf(message) });
  return h(`li.chat-message.message${classes}`, { "data-message-id": message.id }, headerOf(message), content);
}

/** A data model that defines `renderHTML` draws the whole message, header and privacy included. */
export async function renderMessage(message: ChatMessage, options: Plain): Promise<HTMLElement> {
  const model = message.system as { renderHTML?: (options: Plain) => Promise<HTMLElement> };
  const element = await (model.renderHTML?.(options) ?? standard(message));
  Hooks.callAll("renderChatMessageHTML", message, element, undefined);
  return element;
}
