// All that comes of a combatant being put in another Area.
import { uniq } from "es-toolkit";
import type { ActionContext, Fight, Fighter } from "../../../engine";
import { endGrapple } from "../end-grapple";
import { applyContents, updateInsideEffects } from "./apply-contents";
import { areaIdOf, NO_BLOCK, tiedRegions, tokenLocation } from "./location";
import { areaOf } from "./rules/map";

/** The id of an Area for each of some combatants. */
type Places = ReadonlyMap<Fighter, string>;

/** P16: a hold ends when the two are in different Areas. */
function endSeparatedGrapples(context: ActionContext, fight: Fight, moved: Places): void {
  const { map } = fight.system;
  const everyone = new Map(context.fighters(fight).map((fighter) => [fighter.actor, fighter]));
  for (const fighter of everyone.values()) {
    const grappled = context.find(fighter.actor, "pool");
    const holder = grappled && everyone.get(grappled.system.heldBy);
    if (!holder || !(moved.has(fighter) || moved.has(holder))) continue;
    const [here, there] = [areaIdOf(map, fighter), areaIdOf(map, holder)];
    if (!here || !there || here === there) continue;
    endGrapple(context, grappled);
  }
}

/** Puts each combatant in an Area, as if they had always been there. A blank id means their token's Area, if any. */
export function putInAreas(context: ActionContext, fight: Fight, places: Places): void {
  const { map } = fight.system;
  for (const [fighter, wanted] of places) {
    const here = wanted ? areaOf(map, wanted) : tokenLocation(map, fighter).area;
    const area = here?.id ?? "";
    // Whoever leaves stops blocking.
    const block = fighter.system.place.block.from === area ? {} : NO_BLOCK;
    const regions = tiedRegions(map, fighter);
    context.change(fighter, { system: { place: { area, regions, block, past: { link: "" } } } });
    updateInsideEffects(context, fight, fighter, here);
  }
  endSeparatedGrapples(context, fight, places);
}

/** A7: has some combatants meet what their new Areas carry. Those who enter one Area together share its hazards' cards. */
export function meetContents(context: ActionContext, fight: Fight, entered: Places): void {
  for (const area of uniq([...entered.values()]).filter(Boolean)) {
    const fighters = [...entered.keys()].filter((fighter) => entered.get(fighter) === area);
    applyContents(context, fight, area, fighters, "enter");
  }
}

/** Puts each combatant in an Area, which counts as entering it unless they are there already. */
export function enterAreas(context: ActionContext, fight: Fight, places: Places): void {
  const where = (fighter: Fighter) => areaIdOf(fight.system.map, fighter) ?? "";
  const before = new Map([...places.keys()].map((fighter) => [fighter, where(fighter)]));
  putInAreas(context, fight, places);
  const moved = [...places.keys()].filter((fighter) => where(fighter) !== before.get(fighter));
  meetContents(context, fight, new Map(moved.map((fighter) => [fighter, where(fighter)])));
}
