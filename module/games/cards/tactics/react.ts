import { answer, type OpenExchange, text } from "../../../engine";
import type { Decision, Situation } from "../../common/tactics/types";
import type { CardCharacter } from "../schema/actor";

export function react({ character }: Situation<CardCharacter>, exchange: OpenExchange): Decision | undefined {
  const question = exchange.questions.find(({ who }) => who === character.uuid);
  const option = question?.options[0];
  if (!option) return undefined;
  const args = { exchange: exchange.id, key: question.key, value: option.value, asked: true };
  const label = text("PNP.Cards.Tactic.Step.Answer", { answer: option.label });
  return { steps: [{ kind: answer.kind, args, label }], reason: text("PNP.Cards.Tactic.Why.Likelier") };
}
