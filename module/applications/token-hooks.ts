// Our buttons in the token HUD, and effects that are dropped on tokens. What they do loads when it is first needed.
import { valueAt } from "../engine";
import { hooks } from "../foundry";
import { onCanvas } from "../foundry/canvas/tokens";

const load = () => import("./token-controls");

/** A compendium's index has each item's type, so this needs no request. */
function isEffectItem(data: unknown): boolean {
  const uuid = valueAt(data, "type") === "Item" && valueAt(data, "uuid");
  const item: unknown = typeof uuid === "string" && foundry.utils.fromUuidSync(uuid, { strict: false });
  return valueAt(item, "type") === "effect";
}

export function registerTokenHooks(): void {
  hooks.on("renderTokenHUD", (hud: { object?: Token | null }, element: HTMLElement) =>
    onCanvas(async () => (await load()).addHudButtons(hud, element)),
  );
  hooks.on("dropCanvasData", (_: unknown, data: { x: number; y: number }) => {
    if (!isEffectItem(data)) return true;
    onCanvas(async () => (await load()).dropOnToken(data));
    // This keeps modules from making loot of it.
    return false;
  });
}
