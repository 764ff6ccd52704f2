import { MODES } from "../../engine";
import { asset, chatMode, icon, SYSTEM_ID, writable } from "../../foundry";
import { GAME_IDS } from "../../games/common/character";
import { partialsLoaded } from "../base/helpers";
import { TOUR_IDS } from "../help/tours";
import { openSheet } from "../sheets/character-sheet";
import { coreUI } from "../sidebar";
import { eventually, expect, present, stored, typeAt } from "./assertions";
import type { Check } from "./scratch";

function elementOf(application: unknown): HTMLElement | undefined {
  return application instanceof foundry.applications.api.ApplicationV2 ? application.element : undefined;
}

/** The sheet needs no closing, because deleting the document does that. */
async function sheetElement(document: Actor | Item | JournalEntry): Promise<HTMLElement> {
  await openSheet(document);
  return present("sheet.element", elementOf(document.sheet));
}

export const WINDOW_CHECKS = {
  async files() {
    await partialsLoaded();
    expect("game.i18n.has", game.i18n?.has("TYPES.Actor.pool"));
    expect("--pnp-paper", getComputedStyle(globalThis.document.body).getPropertyValue("--pnp-paper") !== "");
    expect("fetch(icon).status", (await fetch(icon("swordman"))).status, 200);
    expect("fonts.load", (await globalThis.document.fonts.load('600 16px "PnP Display"')).length, 1);
    for (const id of TOUR_IDS) present(`game.tours ${id}`, game.tours?.get(`${SYSTEM_ID}.${id}`));
    expect("chatMode", MODES.includes(chatMode()));
  },

  async worker() {
    const [thread] = (await import("../forecast/web-threads")).pool.threads(1);
    await thread?.started;
    expect("worker.isEnded", thread?.isEnded, false);
    expect("fetch(by-key.json).status", (await fetch(asset("by-key.json"))).status, 200);
  },

  async sheets(scratch) {
    for (const gameId of GAME_IDS) {
      const actor = await scratch.actor(gameId, { drama: 1 }, [{ type: "weapon", name: "-" }]);
      const sheet = await sheetElement(actor);
      const box = present("input", sheet.querySelector<HTMLInputElement>('[data-field="system.drama"]'));
      await writable(actor).update({ "system.drama": 2 });
      await eventually("input.value", () => box.value, "2");
      expect("input.isConnected", box.isConnected);
      box.value = "4";
      box.dispatchEvent(new Event("change", { bubbles: true }));
      await eventually("system.drama", () => stored(actor, "drama"), 4);
      const item = present("item", actor.items.contents[0]);
      const itemSheet = await sheetElement(item);
      present("item .pnp", itemSheet.querySelector(".pnp"));
      await writable(item).update({ name: gameId });
      await eventually(".window-title", () => itemSheet.querySelector(".window-title")?.textContent, gameId);
    }
  },

  async richText(scratch) {
    const actor = await scratch.actor("pool", {}, [{ type: "gear", name: "-" }]);
    const item = present("item", actor.items.contents[0]);
    await writable(item).update({ "system.description": "a < b\n\n@Roll[might]" });
    expect("system.description", stored(item, "description"), "<p>a &lt; b</p><p>@Roll[might]</p>");
    const editor = present("prose-mirror", (await sheetElement(item)).querySelector("prose-mirror"));
    present("prose-mirror .pnp-roll-link", editor.querySelector(".pnp-roll-link"));
    const opened = { yet: false };
    editor.addEventListener("open", () => (opened.yet = true));
    present("button.toggle", editor.querySelector<HTMLElement>("button.toggle")).click();
    await eventually("prose-mirror open", () => opened.yet && Reflect.get(editor, "open") === true);
    present("[contenteditable] p", editor.querySelector("[contenteditable] p")).append("c");
    await eventually("prose-mirror.value", () => String(Reflect.get(editor, "value")).includes("&lt; bc"));
  },

  async pages(scratch) {
    const map = { areas: [{ id: "a", name: "A" }], pins: [{ area: "a", x: 0, y: 0 }] };
    const entry = await scratch.create("JournalEntry", { pages: [{ name: "-", type: "map", system: { map } }] });
    const sheet = await sheetElement(entry);
    await eventually(".pnp-area", () => sheet.querySelectorAll(".pnp-map-page .pnp-area").length, 1);
  },

  tracker() {
    const element = present("ui.combat.element", elementOf(ui.combat));
    const parts = [...element.querySelectorAll<HTMLElement>("[data-application-part]")];
    const names = parts.map(({ dataset }) => dataset.applicationPart);
    expect("ui.combat parts", names, ["header", "board", "steps"]);
    expect("rollAll", element.querySelectorAll("[data-action=rollAll], [data-action=rollNPC]").length, 0);
  },

  async sidebar() {
    for (const id of ["sidebar", "hotbar"]) present(`#${id}`, globalThis.document.getElementById(id));
    const { chat, combat } = coreUI();
    expect("ui.chat.isAtBottom", typeAt(chat, "isAtBottom"), "boolean");
    expect("ui.chat.scrollBottom", typeAt(chat, "scrollBottom"), "function");
    const wasOpen = combat.popout?.rendered;
    try {
      await combat.renderPopout();
      const popout = () => globalThis.document.querySelector("#combat-popout .pnp-board");
      await eventually("#combat-popout .pnp-board", () => Boolean(popout()));
    } finally {
      if (!wasOpen) await combat.popout?.close();
    }
  },
} satisfies Record<string, Check>;
