// How a character answers the questions that an exchange puts to them.
import { answer, type OpenExchange, pullsIn, type Question, subjectsOf, sumOf, text } from "../../../engine";
import type { Decision, Step } from "../../common/tactics/types";
import { defenseKey, defensePulls } from "../attack/defense";
import { defenderAt } from "../attack/odds";
import { interruptedBy } from "../covers";
import { interruptKey, resumeKey } from "../interruptions";
import type { Defense } from "../rules/frames";
import { bump } from "../rules/ladder";
import { likelierDefense } from "../rules/odds";
import { hasCards } from "../status";
import { because } from "./decide";
import { declaredAttack } from "./declared-attack";
import type { CardSituation } from "./strength";

function answerStep({ id }: OpenExchange, { key, options }: Question, wanted?: string): Step | undefined {
  const option = options.find(({ value }) => value === wanted) ?? options[0];
  if (!option) return undefined;
  const label = text("PNP.Cards.Tactic.Step.Answer", { answer: option.label });
  return { kind: answer.kind, args: { exchange: id, key, value: option.value, asked: true }, label };
}

/** C12: the likelier defense. To count the margin too would save only about 0.3% of the harm. */
function bestDefense(situation: CardSituation, exchange: OpenExchange): Defense | undefined {
  const { world, fight, character } = situation;
  const pull = pullsIn(exchange.lines).find(({ key }) => key === "attack");
  if (!pull || !hasCards(character)) return undefined;
  const attack = declaredAttack(situation, exchange);
  const index = Math.max(0, attack?.args.targets.indexOf(character.uuid) ?? 0);
  const defender = attack && defenderAt(world, attack, character, index);
  // C14: against several targets, the attack's card is shown without each one's own circumstances.
  const own = defender && attack.targets.length > 1 ? sumOf(defender.attackBumps) : 0;
  const result = own ? bump(pull.result.value, own) : pull.result.value;
  const pulls = defensePulls(defender ?? { target: character, frame: fight.system.cards.frame, defenseBumps: [] });
  return likelierDefense({ result }, pulls);
}

export function answerTo(situation: CardSituation, exchange: OpenExchange, question: Question): Decision | undefined {
  const { character, fighter, enemies } = situation;
  const reply = (why: string, value?: string) => because(why, answerStep(exchange, question, value));
  if (question.key === defenseKey({ target: character })) return reply("Defense", bestDefense(situation, exchange));
  if (question.key === interruptKey(fighter.id)) {
    const { actor } = subjectsOf(exchange);
    const isEnemy = enemies.some((each) => each.uuid === actor && situation.isUp(each));
    const strikes = isEnemy && situation.isUp(character) && hasCards(character);
    return strikes ? reply("Interrupts", "attack") : reply("LetsPass", "no");
  }
  // C10: an interruption that has begun lets the action go on by itself when it is over.
  if (question.key === resumeKey(fighter.id) && interruptedBy(situation) !== exchange.id) return undefined;
  return reply("LetsPass");
}
