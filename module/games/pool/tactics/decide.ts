import { mention, text } from "../../../engine";
import type { Decision, Situation, Step } from "../../common/tactics/types";
import { UNARMED } from "../../common/weapons";
import { attack } from "../actions/attack";
import { owesRoll, survivalOptions, survive } from "../actions/survival";
import { move, moveObjections } from "../areas/actions/move";
import { canOvercome, obstacleAttempt, overcomeObstacle } from "../areas/actions/overcome-obstacle";
import { currentArea, publicName } from "../areas/location";
import { linkName, planFrom, positionOf } from "../areas/position";
import { rollObjections } from "../dice-pool";
import { isDone } from "../round-actions";
import type { PoolCharacter } from "../schema/actor";
import { isOutOfFight } from "../status";
import { readyWeapons } from "../weapons";

const because = (key: string, ...steps: Step[]): Decision => ({ steps, reason: text(`PNP.Pool.Tactic.Why.${key}`) });

function approach({ world, character }: Situation<PoolCharacter>, target: PoolCharacter): Decision {
  const area = currentArea(world, target);
  if (!area || !currentArea(world, character)) return because("NoRoute");
  const actor = character.uuid;
  const position = positionOf(world, character, true);
  const plan = planFrom(position, area.id, "foot");
  if (plan?.legs.length) {
    if (moveObjections(world, position).length) return because("CannotMove");
    const label = text("PNP.Pool.Tactic.Step.Move", { area: publicName(area) });
    return because("Closes", { kind: move.kind, args: { actor, to: area.id }, label });
  }
  const obstacle = plan?.obstacle;
  if (!obstacle || !canOvercome(obstacle)) return because("NoRoute");
  if (rollObjections(world, character, obstacleAttempt(world, character, obstacle)).length)
    return because("CannotMove");
  const way = linkName(position.map, obstacle.link, obstacle.to);
  const label = text(`PNP.Pool.Tactic.Step.${obstacle.kind}`, { way });
  return because("Closes", { kind: overcomeObstacle.kind, args: { actor, link: obstacle.link.id }, label });
}

export function decide(situation: Situation<PoolCharacter>): Decision {
  const { world, character, enemies } = situation;
  const actor = character.uuid;
  const [roll] = owesRoll(character, world) ? survivalOptions(world, character) : [];
  if (roll) {
    const label = text("PNP.Pool.Tactic.Step.Survive");
    return because("Survives", { kind: survive.kind, args: { actor, ...roll.args }, label });
  }
  if (isDone(situation, world)) return because("Done");
  const target = enemies.find((enemy) => !isOutOfFight(enemy, world));
  if (!target) return because("NoEnemy");
  const args = { actor, weapon: readyWeapons(character)[0]?.id ?? UNARMED, targets: [target.uuid] };
  if (attack.opposition(world, character, args).objections?.length) return approach(situation, target);
  const label = text("PNP.Pool.Tactic.Step.Attack", { who: mention(target) });
  return because("First", { kind: attack.kind, args, label });
}
