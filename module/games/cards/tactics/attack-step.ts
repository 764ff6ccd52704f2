import { mention, text } from "../../../engine";
import type { Step } from "../../common/tactics/types";
import { attack as attackAction } from "../actions/attack";
import type { AttackArgs } from "../attack/args";
import { attackChance } from "../attack/odds";
import type { Attack } from "../attack/pricing";
import type { CardSituation } from "./strength";

function labelOf({ targets, profile, args, complications }: Attack) {
  const who = targets.map(mention);
  const attack = profile.weapon
    ? text("PNP.Cards.Tactic.Step.AttackWith", { who, weapon: profile.name })
    : text("PNP.Cards.Tactic.Step.Attack", { who });
  const names = complications
    .filter(({ id }) => args.complications.some((pick) => pick.id === id))
    .map(({ name }) => name);
  return names.length ? text("PNP.Cards.Tactic.Step.Trying", { attack, names }) : attack;
}

export function attackStep({ world }: CardSituation, attack: Attack): Step {
  const { actor, targets, weapon, complications, offsets } = attack.args;
  const args: Partial<AttackArgs> = { actor, targets };
  if (weapon) args.weapon = weapon;
  if (complications.length) args.complications = complications;
  if (offsets.length) args.offsets = offsets;
  const [first, second] = attack.targets;
  const label = second ? "PNP.Cards.Tactic.Odds.HitFirst" : "PNP.Cards.Tactic.Odds.Hit";
  return {
    kind: attackAction.kind,
    args,
    label: labelOf(attack),
    odds: first && { label, chance: () => attackChance(world, attack, attack.complications, first, 0) },
  };
}
