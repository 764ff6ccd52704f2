import { type ActionContext, COLUMNS, GM_ONLY, isEqual, mention, Refusal, text } from "../../../engine";
import { allComplications, isBarred } from "../catalog";
import { columnName, gmChoice } from "../pulls";
import { DIFFICULTIES } from "../rules/complications";
import { type AttackAttempt, type Costed, mixInWords, perDifficulty, priceComplications, type Priced } from "./pricing";
import { isMelee } from "./profile";

/** Refuses complications and offsets that cannot be had. Gives those that are on the character's own sheet. */
export function checkComplications(
  context: ActionContext,
  attempt: AttackAttempt,
): Pick<Priced, "id" | "name" | "grade">[] {
  const { priced, faults } = priceComplications(context, attempt, attempt.args.offsets);
  if (faults[0]) throw new Refusal(faults[0].key);
  for (const { id, name, grade } of priced) {
    context.require(!isBarred(id, context), "PNP.Cards.Refused.Barred", { name });
    context.require(grade.effect !== "thrown" || isMelee(attempt.blow), "PNP.Cards.Refused.MeleeOnly", { name });
  }
  return priced.filter(({ carried }) => carried).map(({ id, name, grade }) => ({ id, name, grade }));
}

/** C19: what a player cannot grant themselves waits for the GM. Gives the attempt as the GM allows it. */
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
    const terms = { who, name, effect: text(`PNP.Cards.Effect.${grade.effect}`), cost: mixInWords(grade) };
    return context.ask(`allow ${id}`, null, text("PNP.Cards.Leave.Own", terms), yesOrNo) === "no";
  });

  const described = args.offsets.filter(({ by }) => by === "description");
  const awards = Array.from({ length: described.length + 1 }, (_, fewer) => described.length - fewer).map((count) => {
    return {
      value: String(count),
      label: text(count ? "PNP.Cards.Leave.Award" : "PNP.Cards.Leave.NoAward", { count }),
    };
  });
  const question = text("PNP.Cards.Leave.Description", { who, count: described.length });
  const awarded = described.length ? Number(context.ask("description", null, question, awards)) : 0;
  context.wait();

  // Leave is for the terms that the GM was shown, and the player can edit or delete the item while the GM decides.
  const altered = context.once(`altered ${args.targets.join(" ")}`, () => {
    const catalog = allComplications(context, attempt.attacker);
    const gradeOf = (id: string) =>
      catalog.find((each) => each.id === id)?.grades[args.complications.findLast((pick) => pick.id === id)?.grade ?? 0];
    return carried.filter(({ id, grade }) => !isEqual(grade, gradeOf(id))).map(({ id }) => id);
  });
  const refused = carried.filter((each) => denied.includes(each) || altered.includes(each.id));
  for (const { name } of refused) context.note(text("PNP.Cards.Leave.Refused", { name }));
  const complications = args.complications.filter(({ id }) => !refused.some((each) => each.id === id));
  const offsets = args.offsets.filter((offset) => !described.slice(awarded).includes(offset));
  return { ...attempt, args: { ...args, complications, offsets } };
}

/** C18: shows each complication's difficulties, which the GM can change. Offsets that no longer fit drop out. */
export function showComplications(context: ActionContext, attempt: AttackAttempt): Costed[] {
  const { args } = attempt;
  const priced = context.once(
    `price ${args.targets.join(" ")}`,
    () => priceComplications(context, attempt, args.offsets).priced,
  );
  return priced.map(({ id, name, grade, parts, column: usual }) => {
    const figures = perDifficulty((kind) =>
      context.figure(`${kind} ${id}`, text(`PNP.Cards.Difficulty.${kind}`), parts[kind], { max: 100 }),
    );
    const mix = perDifficulty((kind) => figures[kind].value);
    const offsets = DIFFICULTIES.flatMap((kind) => parts[kind].filter(({ value }) => value < 0));
    const terms = { name, size: text(`PNP.Cards.Size.${grade.size}`), cost: mixInWords(mix) };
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
