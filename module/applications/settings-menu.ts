import { SYSTEM_ID } from "../foundry";
import { SystemWindow } from "./base/windows";

/**
 * Adds a GM's button to the system's settings. Foundry needs its window's class at start-up, so it gets one that only
 * calls `open`, which can load the real window on demand.
 */
export function registerMenu(
  key: string,
  words: { name: string; label: string; hint: string },
  open: () => Promise<unknown>,
): void {
  class Opener extends SystemWindow {
    override async render(): Promise<this> {
      await open();
      return this;
    }
  }
  // The types want an application class with their own generics.
  const type = Opener as unknown as typeof foundry.applications.api.ApplicationV2;
  game.settings?.registerMenu(SYSTEM_ID, key, { ...words, icon: "fa-solid fa-gear", type, restricted: true });
}
