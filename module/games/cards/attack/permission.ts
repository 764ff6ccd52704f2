// C19: what the GM is asked before a player's attack is pulled.
import { difference, isEqual, rangeRight } from "es-toolkit";
import { type ActionContext, mention, text, type TextArg } from "../../../engine";
import { allComplications } from "../catalog";
import type { AttackArgs, Offset } from "./args";
import type { checkComplications } from "./complications";
import { describeEffects } from "./effects-left";
import { describeMix } from "./pricing";
import type { AttackAttempt } from "./profile";

const describedIn = ({ offsets }: AttackArgs): Offset[] => offsets.filter(({ by }) => by === "description");

/** Whether a player claims an offset for description, and has given none. */
export const lacksDescription = ({ args, byGM }: AttackAttempt): boolean =>
  !byGM && !args.description.trim() && describedIn(args).length > 0;

/** Asks what the description earns. Gives how many of its offsets count, from the first on. */
function askAboutDescription(context: ActionContext, attempt: AttackAttempt): number {
  const { attacker, args } = attempt;
  const described = describedIn(args);
  if (!described.length) return 0;
  const who = mention(attacker);
  // A stored card can hold this question about a blank description, and then its answer counts.
  if (lacksDescription(attempt) && context.inputs.answers.description === undefined) {
    context.note(text("PNP.Cards.Leave.Undescribed", { who }));
    return 0;
  }
  const catalog = allComplications(context, attacker);
  const difficulties = described.map(({ complication, kind }): TextArg => {
    const name = catalog.find(({ id }) => id === complication)?.name ?? complication;
    return text("PNP.Cards.Leave.Difficulty", { name, difficulty: text(`PNP.Cards.Difficulty.${kind}`) });
  });
  const awards = rangeRight(described.length + 1).map((count) => ({
    value: String(count),
    label: awardLabel(difficulties, count),
  }));
  const question = lacksDescription(attempt)
    ? text("PNP.Cards.Leave.Description", { who, count: described.length })
    : text("PNP.Cards.Leave.Describes", { who, words: args.description, difficulties });
  return Number(context.ask("description", null, question, awards) ?? 0);
}

function awardLabel([first]: TextArg[], count: number): TextArg {
  if (!count || !first) return text("PNP.Cards.Leave.NoAward");
  return count > 1 ? text("PNP.Cards.Leave.Award", { count }) : text("PNP.Cards.Leave.AwardOne", { difficulty: first });
}

/** Asks the GM about a player's own complications and description. Gives the attempt that the GM allows. */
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
  const denied = carried.filter(({ id, name, grade, effects }) => {
    const stated = effects && grade.effect === "none" ? [] : [text(`PNP.Cards.Effect.${grade.effect}`)];
    const left = describeEffects(effects).map((effect) => text("PNP.Cards.Leave.Leaves", { effect }));
    const terms = { who, name, effect: [...stated, ...left], cost: describeMix(grade) };
    return context.ask(`allow ${id}`, null, text("PNP.Cards.Leave.Own", terms), yesOrNo) === "no";
  });
  const awarded = askAboutDescription(context, attempt);
  context.wait();

  // The player can edit or delete the item while the GM decides, and permission covers only what the GM was shown.
  const altered = context.once(`altered ${args.targets.join(" ")}`, () => {
    const catalog = allComplications(context, attempt.attacker);
    return carried.flatMap(({ id, grade, effects }) => {
      const now = catalog.find((each) => each.id === id);
      const picked = args.complications.findLast((pick) => pick.id === id)?.grade ?? 0;
      return isEqual([grade, effects], [now?.grades[picked], now?.effects]) ? [] : id;
    });
  });
  const refused = carried.filter((each) => denied.includes(each) || altered.includes(each.id));
  for (const { name } of refused) context.note(text("PNP.Cards.Leave.Refused", { name }));
  const complications = args.complications.filter(({ id }) => !refused.some((each) => each.id === id));
  const offsets = difference(args.offsets, describedIn(args).slice(awarded));
  return { ...attempt, args: { ...args, complications, offsets } };
}
