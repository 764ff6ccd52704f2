import { type Fight, firstOption, type WorldReader } from "../../../engine";
import type { Step } from "../../common/tactics/types";
import { land } from "../actions/clash";
import { decideFate, owesRoll, survive } from "../actions/survival";
import { fateOf } from "../status";

/** P8, P20-P23: a clash lands, the rolls that cannot be put off are made, and each death is confirmed. */
export function owedByGM(fight: Fight, world: WorldReader): Pick<Step, "kind" | "args"> | undefined {
  const landing = firstOption(land, world, fight.uuid, true);
  if (landing) return { kind: land.kind, args: landing.args };
  for (const { character } of world.members(fight)) {
    if (character.game !== "pool") continue;
    const actor = character.uuid;
    const roll = owesRoll(character, world) ? firstOption(survive, world, actor, true) : undefined;
    if (roll) return { kind: survive.kind, args: roll.args };
    if (fateOf(character, world) === "doomed") return { kind: decideFate.kind, args: { actor, dies: true } };
  }
  return undefined;
}
