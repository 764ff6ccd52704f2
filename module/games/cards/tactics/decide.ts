import { mention, text } from "../../../engine";
import { orderedTarget, pickTarget } from "../../common/tactics/targets";
import type { Decision, Situation } from "../../common/tactics/types";
import { attack } from "../actions/attack";
import { turnsOf } from "../order";
import type { CardCharacter } from "../schema/actor";
import { hasCards } from "../status";

const nothing = (why: string): Decision => ({ steps: [], reason: text(`PNP.Cards.Tactic.Why.${why}`) });

export function decide(situation: Situation<CardCharacter>): Decision {
  const { world, fight, fighter, character, enemies } = situation;
  const turns = turnsOf(fight, world);
  if (!situation.isUp(character)) return nothing("Out");
  if (turns.active === fighter.id && turns.acted) return nothing("Acted");
  if (!hasCards(character)) return nothing("NoCards");
  const target = orderedTarget(situation) ?? pickTarget(situation, enemies);
  if (!target) return nothing("NoEnemy");
  const label = text("PNP.Cards.Tactic.Step.Attack", { who: mention(target) });
  const steps = [{ kind: attack.kind, args: { actor: character.uuid, targets: [target.uuid] }, label }];
  return { steps, reason: text(`PNP.Cards.Tactic.Why.${situation.temperament.target}`) };
}
