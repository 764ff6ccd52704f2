import type { WorldReader } from "../../engine";

/** Whether a character is on the heroes' side. In an encounter, their fighter's side counts. */
export const isHero = (uuid: string, world: WorldReader): boolean =>
  Boolean((world.fightOf({ uuid })?.fighter ?? world.findCharacter(uuid))?.friendly);
