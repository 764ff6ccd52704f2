import { difference, isEqual, rangeRight } from "es-toolkit";
import { type ActionContext, COLUMNS, GM_ONLY, mention, Refusal, text } from "../../../engine";
import { allComplications, isBarred } from "../catalog";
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
  return priced.filter(({ carried }) => carried).map(({ id, name, grade }) => ({ id, name, grade }));
}

/** C19: asks the GM about a player's own complications and description. Gives the attempt that the GM allows. */
export function askPermission(
  context: ActionContext,
  attempt: AttackAttempt,
  carried: ReturnType<typeof checkComplications>,
): AttackAttempt {
  if (context.run.byGM) return attempt;
  const { args } = attempt;
  const who = mention(attempt.attacker);
  const yesOrNo = [
    { value: "yes", label: text("PNP.Cards.Leave.Allow") },
    { value: "no", label: text("PNP.Cards.Leave.Refuse") },
  ];
  const denied = carried.filter(({ id, name, grade }) => {
    const terms = { who, name, effect: text(`PNP.Cards.Effect.${grade.effect}`), cost: describeMix(grade) };
    return context.ask(`allow ${id}`, null, text("PNP.Cards.Leave.Own", terms), yesOrNo) === "no";
  });

  const described = args.offsets.filter(({ by }) => by === "description");
  const awards = rangeRight(described.length + 1).map((count) => ({
    value: String(count),
    label: text(count ? "PNP.Cards.Leave.Award" : "PNP.Cards.Leave.NoAward", { count }),
  }));
  const question = text("PNP.Cards.Leave.Description", { who, count: described.length });
  const awarded = described.length ? Number(context.ask("description", null, question, awards)) : 0;
  context.wait();

  // The player can edit or delete the item while the GM decides, and permission covers only what the GM was shown.
  const altered = context.once(`altered ${args.targets.join(" ")}`, () => {
    const catalog = allComplications(context, attempt.attacker);
    const gradeOf = (id: string) =>
      catalog.find((each) => each.id === id)?.grades[args.complications.findLast((pick) => pick.id === id)?.grade ?? 0];
    return carried.filter(({ id, grade }) => !isEqual(grade, gradeOf(id))).map(({ id }) => id);
  });
  const refused = carried.filter((each) => denied.includes(each) || altered.includes(each.id));
  for (const { name } of refused) context.note(text("PNP.Cards.Leave.Refused", { name }));
  const complications = args.complications.filter(({ id }) => !refused.some((each) => each.id === id));
  const offsets = difference(args.offsets, described.slice(awarded));
  return { ...attempt, args: { ...args, complications, offsets } };
}

/** C18: shows each complication's difficulties, which the GM can change. Offsets that no longer fit drop out. */
export function showComplications(context: ActionContext, attempt: AttackAttempt): FinalComplication[] {
  const key = `price ${attempt.args.targets.join(" ")}`;
  const priced = context.once(key, () => priceComplications(context, attempt).priced);
  return priced.map(({ id, name, grade, parts, column: usual }) => {
    const figures = perDifficulty((kind) =>
      context.figure(`${kind} ${id}`, text(`PNP.Cards.Difficulty.${kind}`), parts[kind], { max: 100 }),
    );
    const mix = perDifficulty((kind) => figures[kind].value);
    const offsets = DIFFICULTIES.flatMap((kind) => parts[kind].filter(({ value }) => value < 0));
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
    return { id, name, grade, column, mix };
  });
}
