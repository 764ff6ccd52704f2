import { generation } from "../address";
import type { ChatMessage } from "../documents/chat-message";
import { game } from "../state";
import { h } from "./dom";

const LIFETIME_MS = 5000;
const FADE_MS = 250;
/** A narrower window has no room for notifications, and only marks the chat tab. */
const NARROWEST_PX = 1400;

export const chatNotifications = h("ol.chat-log.plain.themed.theme-light", { id: "chat-notifications" });

const copyOf = (id: string) => chatNotifications.querySelector<HTMLElement>(`[data-message-id="${id}"]`);

/** Tells of a new message while the log is out of sight. */
export async function notifyOf(message: ChatMessage): Promise<void> {
  document.getElementById("tab-chat")?.classList.add("unread");
  if (innerWidth < NARROWEST_PX) return;
  const element = await message.renderHTML();
  element.style.opacity = "0";
  chatNotifications.append(element);
  element.animate({ opacity: [0, 1] }, { duration: FADE_MS, fill: "forwards" });
  setTimeout(() => copyOf(message.id)?.remove(), LIFETIME_MS);
}

/** An update raises no notification. In generation 13 it leaves one that is on show transparent. */
export async function updateNotification(message: ChatMessage): Promise<void> {
  if (!copyOf(message.id)) return;
  if (!game.messages.has(message.id) || !message.visible) return copyOf(message.id)?.remove();
  const element = await message.renderHTML();
  if (generation === 13) element.style.opacity = "0";
  copyOf(message.id)?.replaceWith(element);
}

export function clearNotifications(): void {
  document.getElementById("tab-chat")?.classList.remove("unread");
  chatNotifications.replaceChildren();
}
