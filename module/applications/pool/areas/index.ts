import type { Fighter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { viewerOf } from "../../../foundry/live/viewer";
import { fightInView } from "../../../foundry/live/world";
import { translate } from "../../../foundry/notices";
import { locationOf } from "../../../games/pool/areas/location";
import { registerMapPage } from "./map-page";

/** Called in `init`. */
export function registerAreas(): void {
  registerMapPage();
}

/** The window, like the dialogs, is fetched when it is first wanted. */
export async function openMap(combat: Combat): Promise<void> {
  const { MapWindow } = await import("./map-window");
  await MapWindow.open(combat);
}

/** Asks where a character, given by uuid, should go, and rolls the move. */
export async function promptMove(actor: string): Promise<ChatMessage | undefined> {
  const { askMove } = await import("./roll-forms");
  return askMove({ actor, fight: fightInView() });
}

/** Where a combatant is, as this user may know it. Blank if there is no map, or nothing that they may know. */
export function areaLabel(world: WorldReader, fighter: Fighter): string {
  const { map } = world.fight(fighter.fight).system;
  if (!map.areas.length) return "";
  const viewer = viewerOf(undefined, world);
  const here = locationOf(map, fighter);
  if (here.state === "in") return here.area.hidden && !viewer.isGM ? "" : here.area.name;
  return viewer.isGM || viewer.owns(fighter.actor) ? translate(`PNP.Area.Label.${here.state}`) : "";
}
