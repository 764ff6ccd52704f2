import { maxBy } from "es-toolkit";
import { mention, type Objection, objectUnless, Refusal, text, type WorldReader } from "../../../engine";
import { isHero } from "../../common/sides";
import { withdrawalObjections } from "../../common/withdrawal";
import { distance } from "../areas/distance";
import { gainHelp } from "../help";
import { defineRoll, type RollArgs } from "../roll-action";
import { BASIC_DIFFICULTY, meetsDifficultyWithOdds } from "../rolling";
import { MAX_HELP, type PoolCharacter } from "../schema/actor";
import { isOut } from "../status";
import { takeAction } from "../take-action";
import { distanceOnLanding, mayLand, sightObjections, targetOf } from "../targeting";
import { skillsOf, traitOf } from "../traits";

function allyOf(world: WorldReader, helper: PoolCharacter, args: RollArgs): PoolCharacter {
  const ally = targetOf(world, args);
  if (!ally || ally === helper) throw new Refusal("PNP.Pool.Refused.NoAlly");
  return ally;
}

function allyObjections(world: WorldReader, ally: PoolCharacter, helper: PoolCharacter): Objection[] {
  const names = { who: mention(ally), helper: mention(helper) };
  return [
    ...objectUnless(isHero(ally.uuid, world) === isHero(helper.uuid, world), "PNP.Pool.Refused.NotAlly", names),
    ...objectUnless(!isOut(ally, world), "PNP.Pool.Refused.Out", { who: names.who }),
    ...withdrawalObjections(ally),
  ];
}

/** P25 */
export const help = defineRoll({
  kind: "pool.help",
  card: "action",
  label: "PNP.Pool.Deed.help",
  button: { label: "PNP.Pool.Short.help", icon: "shaking-hands", places: ["sheet", "menu"], stays: true },
  fields: ["target", "skill", "attribute"],
  needsTarget: true,
  canHelp: (world, ally, helper) => ally !== helper && !allyObjections(world, ally, helper).length,
  nobodyToHelp: "PNP.Pool.Refused.NobodyToHelp",
  defaults: (helper) => ({ skill: maxBy(skillsOf(helper), ({ rating }) => rating)?.key }),
  attempt: (world, helper, args) => ({ trait: traitOf(world, helper, args) }),
  opposition(world, helper, args) {
    const ally = allyOf(world, helper, args);
    const isFull = ally.system.help.dice >= MAX_HELP;
    return {
      difficulty: BASIC_DIFFICULTY,
      notes: [text(isFull ? "PNP.Pool.Help.Full" : "PNP.Pool.Help.Explained", { who: mention(ally) })],
      objections: [...allyObjections(world, ally, helper), ...sightObjections(ally, distance(world, helper, ally))],
    };
  },
  run(context, helper, attempt, args) {
    const ally = allyOf(context, helper, args);
    context.title = text("PNP.Pool.Help.Title", { who: mention(helper), target: mention(ally) });
    const action = takeAction(context, helper, attempt);
    if (!action) return;
    const outOfSight = sightObjections(ally, distanceOnLanding(context, helper, ally));
    if (!mayLand(context, action, [...allyObjections(context, ally, helper), ...outOfSight])) return;
    if (!meetsDifficultyWithOdds(context, action)) return context.outcome("plain", text("PNP.Pool.Failure"));
    gainHelp(context, ally);
    const detail = text("PNP.Pool.Help.Given", { who: mention(ally), dice: ally.system.help.dice });
    context.outcome("good", text("PNP.Pool.Success"), detail);
  },
});
