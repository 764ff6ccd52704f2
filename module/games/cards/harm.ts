// C15, G3: the harm that an attack or a hazard does.
import { clamp } from "es-toolkit";
import { type ActionContext, mention, type Part, part, sumOf, text, type Text, type Tone } from "../../engine";
import { harm as harmFor, MAX_HARM_PART } from "./rules/attack";
import type { Frame } from "./rules/frames";
import { type CardCharacter, MAX_HARM } from "./schema/actor";
import { endGrapples, isOut } from "./status";

/** The sum of `parts`, of which `margin` is one. It is `full` once it is at least 1, and `harm` once it is reduced. */
export function harmFrom(parts: Part[], margin = 0, reductions = 0) {
  // Modifiers can push the weapon or the armor below 0, which the rule refuses, so it gets their difference.
  const balance = clamp(sumOf(parts) - margin, -MAX_HARM_PART, MAX_HARM_PART);
  const [weapon, armor] = [Math.max(0, balance), Math.max(0, -balance)];
  const after = (reductions: number) => harmFor({ weapon, armor, margin, reductions });
  return { parts, full: after(0), harm: after(Math.min(MAX_HARM_PART, reductions)) };
}

/** Shows the harm as a number that the GM can overrule, adds it to a track, and gives it. */
export function takeHarm(
  context: ActionContext,
  target: CardCharacter,
  frame: Frame,
  { parts, full, harm }: ReturnType<typeof harmFrom>,
): number {
  const adjust = (key: string, to: number) =>
    parts.push(...part(key, to - sumOf(parts)).map((each) => ({ secret: target.uuid, ...each })));
  adjust("PNP.Cards.Harm.AtLeastOne", full);
  adjust("PNP.Cards.Difficulty.reductions", harm);
  const figure = context.figure(`harm ${target.uuid}`, text("PNP.Cards.Harm.Name"), parts, { max: MAX_HARM });
  context.show({ type: "figure", figure });
  const value = Math.min(MAX_HARM, target.system.harm[frame].value + figure.value);
  context.change(target, { system: { harm: { [frame]: { value } } } });
  return figure.value;
}

export const joinSentences = (first: Text, rest: Text[]): Text =>
  rest.reduce((said, then) => text("PNP.Cards.Then", { said, then }), first);

/** Shows the harm and any `effects` as the card's outcome. */
export function showHarm(
  context: ActionContext,
  target: CardCharacter,
  harm: number,
  headline: Text,
  effects: Text[] = [],
  tone: Tone = "good",
): void {
  const terms = { who: mention(target), harm };
  if (!isOut(target, context)) {
    const detail = joinSentences(text("PNP.Cards.Harm.Takes", terms), effects);
    return context.outcome(tone, headline, detail, text("PNP.Cards.Harm.Brief", { harm }));
  }
  endGrapples(context, target);
  const { knockedOut } = target.system.conditions;
  const detail = text(knockedOut ? "PNP.Cards.Harm.KnockedOut" : "PNP.Cards.Harm.IsOut", terms);
  context.outcome("grave", text("PNP.Cards.Harm.Out"), joinSentences(detail, effects));
}
