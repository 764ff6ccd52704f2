import { flatMap } from "es-toolkit";
import { type ActionContext, COLUMNS, GM_ONLY, Refusal, text } from "../../../engine";
import { isBarred } from "../catalog";
import { columnName, gmChoice } from "../pulls";
import { DIFFICULTIES } from "../rules/complications";
import { describeMix, type FinalComplication, perDifficulty, priceComplications } from "./pricing";
import { type AttackAttempt, isMelee } from "./profile";

/** Refuses complications and offsets that are not allowed. Gives the complications from the character's own sheet. */
export function checkComplications(context: ActionContext, attempt: AttackAttempt) {
  const { priced, refusals } = priceComplications(context, attempt);
  // After a correction, such as a new target, an offset that no longer fits just drops out.
  if (refusals[0] && !context.run.isReplay) throw new Refusal(refusals[0]);
  for (const { id, name, grade } of priced) {
    context.require(!isBarred(id, context), "PNP.Cards.Refused.Barred", { name });
    context.require(grade.effect !== "thrown" || isMelee(attempt.profile), "PNP.Cards.Refused.MeleeOnly", { name });
  }
  return priced.filter(({ carried }) => carried).map(({ id, name, grade, effects }) => ({ id, name, grade, effects }));
}

/** C18: shows each complication's difficulties, which the GM can change. Offsets that no longer fit drop out. */
export function showComplications(context: ActionContext, attempt: AttackAttempt): FinalComplication[] {
  const key = `price ${attempt.args.targets.join(" ")}`;
  const priced = context.once(key, () => priceComplications(context, attempt).priced);
  return priced.map(({ id, name, grade, effects, parts, column: usual }) => {
    const figures = perDifficulty((kind) =>
      context.figure(`${kind} ${id}`, text(`PNP.Cards.Difficulty.${kind}`), parts[kind], { max: 100 }),
    );
    const mix = perDifficulty((kind) => figures[kind].value);
    const offsets = flatMap(DIFFICULTIES, (kind) => parts[kind].filter(({ value }) => value < 0));
    const terms = { name, size: text(`PNP.Cards.Size.${grade.size}`), cost: describeMix(mix) };
    context.note(
      offsets.length
        ? text("PNP.Cards.Attack.CostsLess", { ...terms, offsets: offsets.map(({ label }) => label) })
        : text("PNP.Cards.Attack.Costs", terms),
    );
    for (const kind of DIFFICULTIES) context.show({ type: "figure", figure: figures[kind], secret: GM_ONLY });
    const columns = COLUMNS.map((value) => ({ value, label: columnName(value) }));
    const tested = mix.tests + mix.resists > 0;
    const column = tested ? gmChoice(context, `column ${id}`, text("PNP.Cards.TestColumn"), usual, columns) : usual;
    return { id, name, grade, column, effects, mix };
  });
}
