// P24: the buttons in the map window that attack everyone in an Area.
import type { WorldReader } from "../../engine";
import { currentUser } from "../../foundry";
import { liveWorld } from "../../foundry/live/world";
import { attack } from "../../games/pool/actions/attack";
import { everyoneIn } from "../../games/pool/area-targeting";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { isOutOfFight } from "../../games/pool/status";
import { isAreaWeapon, readyWeapons } from "../../games/pool/weapons";
import { closestData } from "../base/controls";

/** The character's area weapons that could reach an Area. */
export function areaWeaponsFor(world: WorldReader, character: PoolCharacter | undefined, area: string) {
  if (!character || isOutOfFight(character, world)) return [];
  const reaches = (weapon: string) =>
    !attack.opposition(world, character, { actor: character.uuid, weapon, area }).objections?.length;
  return readyWeapons(character).filter((weapon) => weapon && isAreaWeapon(weapon) && reaches(weapon.id));
}

/** Opens the roll dialog, with everyone in the button's Area ticked. */
export async function promptAreaAttack({ actor, fight }: { actor: string; fight: string }, button: HTMLElement) {
  const world = liveWorld(fight);
  const area = closestData(button, "area");
  const targets = everyoneIn(world, world.character(actor, "pool"), area, currentUser().isGM).map(({ uuid }) => uuid);
  const { promptRoll } = await import("./roll-dialog");
  return promptRoll(attack, { actor, weapon: button.dataset.weapon, area, targets }, { fight });
}
