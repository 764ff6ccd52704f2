import { mention, text } from "../../../engine";
import type { Step } from "../../common/tactics/types";
import { attack as attackAction } from "../actions/attack";
import { attackChance } from "../attack/odds";
import type { Attack } from "../attack/pricing";
import type { CardSituation } from "./strength";

function labelOf({ targets, profile, args, complications }: Attack) {
  const who = targets.map(mention);
  const attack = profile.weapon
    ? text("PNP.Cards.Tactic.Step.AttackWith", { who, weapon: profile.name })
    : text("PNP.Cards.Tactic.Step.Attack", { who });
  const names = complications.flatMap(({ id, name }) =>
    args.complications.some((pick) => pick.id === id) ? name : [],
  );
  return names.length ? text("PNP.Cards.Tactic.Step.Trying", { attack, names }) : attack;
}

export function attackStep({ world }: CardSituation, attack: Attack): Step {
  const { actor, targets, weapon, complications, offsets } = attack.args;
  return {
    kind: attackAction.kind,
    args: {
      actor,
      targets,
      ...(weapon && { weapon }),
      ...(complications.length > 0 && { complications }),
      ...(offsets.length > 0 && { offsets }),
    },
    label: labelOf(attack),
    // Only a plan that is shown needs them.
    get odds() {
      const [first, second] = attack.targets;
      const label = second ? "PNP.Cards.Tactic.Odds.HitFirst" : "PNP.Cards.Tactic.Odds.Hit";
      return first && { label, chance: attackChance(world, attack, attack.complications, first, 0) };
    },
  };
}
