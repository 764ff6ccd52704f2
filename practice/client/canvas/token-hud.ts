import { Hooks } from "../hooks";
import { h } from "../shell/dom";
import { shellEvents } from "../state";
import type { Token } from "./token";

/** The controls that a right-click on a token opens. Its columns hold only what a system adds to them. */
const hud: { object: Token | null; element: HTMLElement } = {
  object: null,
  element: h("form", { id: "token-hud", "aria-label": "Token HUD" }),
};

function close(): void {
  hud.object = null;
  hud.element.remove();
}

/** A right-click selects the token too, and keeps the selection if the token is already part of it. */
export function toggleHud(token: Token, card: Element, event: MouseEvent): void {
  event.preventDefault();
  if (hud.object === token) return close();
  const box = card.getBoundingClientRect();
  if (!token.control({ releaseOthers: !token.controlled && !event.shiftKey })) return;
  hud.object = token;
  hud.element.replaceChildren(h("div.col.left"), h("div.col.right"));
  hud.element.style.cssText = `left: ${box.left}px; top: ${box.bottom + 4}px`;
  document.getElementById("stage")?.append(hud.element);
  Hooks.callAll("renderTokenHUD", hud, hud.element, {}, {});
}

shellEvents.addEventListener("selection", () => hud.object?.controlled || close());
addEventListener("keydown", ({ code }) => code === "Escape" && close());
