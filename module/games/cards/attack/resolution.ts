import { clamp } from "es-toolkit";
import type { ActionContext, Figure, Pull, QuestionOption, Text } from "../../../engine";
import { GM_ONLY, mention, text } from "../../../engine";
import { marginFigure } from "../contests";
import { showPulls } from "../pulls";
import { resolveAttack } from "../rules/attack";
import { type Frame, isPhysical } from "../rules/frames";
import { bump, checkedResult, contest, MAX_BUMPS } from "../rules/ladder";
import { chooseDefense, defend, type Defender, type DefenseChoice, showDefenseChoice } from "./defense";
import { termFor } from "./frame";
import { extraTests, resolveGraze, resolveHit } from "./hit";
import { type Attack, type FinalComplication, stopsAtMiss, totalOf } from "./pricing";

/** C14: one pull serves for every target, but each target's circumstances bump it against that target alone. */
function resultAgainst(context: ActionContext, pull: Pull, { target, attackBumps }: Defender) {
  const label = text("PNP.Cards.Attack.BumpsAgainst", { who: mention(target) });
  const figure = context.figure(`bumps ${target.uuid}`, label, attackBumps, { min: -MAX_BUMPS, max: MAX_BUMPS });
  const { result, card, column, bumps } = pull;
  const net = clamp(bumps.value + figure.value, -MAX_BUMPS, MAX_BUMPS);
  const isOverruled = result.value !== result.computed;
  return { figure, result: isOverruled ? bump(result.value, figure.value) : bump(card[column], net) };
}

/** C13: the GM says what dodging an area attack does. */
function dodgeOnlyReduces(context: ActionContext, frame: Frame): boolean {
  const options: QuestionOption<"avoids" | "reduces">[] = [
    { value: "avoids", label: text("PNP.Cards.Attack.Avoids") },
    { value: "reduces", label: text("PNP.Cards.Attack.Reduces") },
  ];
  const label = isPhysical(frame) ? text("PNP.Cards.Attack.ADodge") : termFor(frame, "dodge");
  return context.choice("area", label, "avoids", options) === "reduces";
}

/** C12: shows the margin of an attack, and gives it. Only the GM sees that of a miss, in order to overrule it. */
function showMargin(context: ActionContext, key: string, attack: number, defense: number | null): number {
  const figure = marginFigure(context, key, resolveAttack({ attack, defense }).margin);
  context.show({ type: "figure", figure, secret: figure.value ? undefined : GM_ONLY });
  return figure.value;
}

/** With nobody to hit, the card says whether the pull beats a typed defense. The GM can name a target later. */
export function resolveUnopposed(context: ActionContext, pull: Pull, { args, complications }: Attack): void {
  showPulls(context, [pull]);
  const bumps = Math.min(MAX_BUMPS, totalOf(complications, "bumps"));
  const against = args.against === undefined ? null : bump(checkedResult(args.against), bumps);
  if (against !== null) context.note(text("PNP.Cards.Attack.Typed", { result: against > 0 ? `+${against}` : against }));
  const margin = showMargin(context, "", pull.result.value, against);
  context.outcome(margin ? "good" : "plain", text(margin ? "PNP.Cards.Attack.Hit" : "PNP.Cards.Attack.Miss"));
}

/** An attack against one of its targets. */
interface AttackOnTarget {
  defender: Defender;
  result: number;
  /** The bumps against this target alone, if there are several. */
  figure?: Figure;
  /** C12: only an attack that succeeds can hit. */
  succeeds: boolean;
  /** Undefined while the defender is being asked. */
  choice: DefenseChoice | undefined;
}

/** Pulls the defender's card, and shows it beside `shownWith`. Gives the attack's margin. */
function pullDefense(context: ActionContext, attack: AttackOnTarget, shownWith: Pull[]): number {
  const { defender, result, figure, succeeds, choice = "none" } = attack;
  const defense = defend(context, defender, choice);
  const pulls = defense ? [...shownWith, defense] : shownWith;
  if (pulls.length) showPulls(context, pulls);
  if (figure?.parts.length) context.show({ type: "figure", figure });
  if (succeeds && !defense) context.note(text("PNP.Cards.Attack.Undefended", { who: mention(defender.target) }));
  if (succeeds) showDefenseChoice(context, defender, choice);
  return showMargin(context, defender.target.uuid, result, defense?.result.value ?? null);
}

/** C12: resolves the attack against each defender in turn. Says whether it hit or grazed any. */
export function resolveOpposed(context: ActionContext, pull: Pull, attack: Attack, defenders: Defender[]): boolean {
  const { weapon, area, frame } = attack.profile;
  const showMiss = (missed: Defender[], detail: Text) => {
    const strike = { targets: missed.map(({ target }) => target.uuid), weapon, hit: false };
    context.strike(strike, () => context.outcome("plain", text("PNP.Cards.Attack.Miss"), detail));
    return false;
  };
  const several = defenders.length > 1;
  const grazes = area && dodgeOnlyReduces(context, frame);
  const stops = several && stopsAtMiss(context, attack);
  // Everyone whom the attack could reach is asked at once, so that the table does not wait for each in turn.
  const perTarget: AttackOnTarget[] = [];
  for (const defender of defenders) {
    const bumped = several ? resultAgainst(context, pull, defender) : { figure: undefined, result: pull.result.value };
    const succeeds = contest(bumped.result).won;
    // An attack that fails needs no defense, which saves a click and a card.
    const choice = succeeds ? chooseDefense(context, defender, bumped.result) : "none";
    perTarget.push({ defender, result: bumped.result, figure: bumped.figure, succeeds, choice });
    if (stops && !succeeds) break;
  }
  const allFail = perTarget.every(({ succeeds }) => !succeeds);
  const isAsking = context.questions.length > 0;
  if (several || allFail || isAsking) showPulls(context, [pull]);
  if (allFail) return showMiss(defenders, text("PNP.Cards.Attack.AllWide"));
  context.wait();

  // C18: the attacker makes their extra tests at the first hit, and they count for every target.
  let passed: FinalComplication[] | undefined;
  const resolveAgainst = (each: AttackOnTarget): boolean => {
    const { target, armor } = each.defender;
    const margin = pullDefense(context, each, several ? [] : [pull]);
    if (!margin && !(grazes && each.succeeds)) {
      const reason = each.succeeds ? "PNP.Cards.Attack.Stopped" : "PNP.Cards.Attack.Wide";
      return showMiss([each.defender], text(reason, { who: mention(target) }));
    }
    const hit = { target, armor, margin, passed: margin ? (passed ??= extraTests(context, attack)) : [], ...attack };
    const resolve = margin ? resolveHit : resolveGraze;
    context.strike({ targets: [target.uuid], weapon, hit: true }, () => resolve(context, hit));
    return true;
  };
  const hits: boolean[] = [];
  for (const each of perTarget) {
    hits.push(resolveAgainst(each));
    if (stops && !hits.at(-1)) break;
  }
  const spared = defenders.slice(hits.length);
  if (spared.length)
    showMiss(spared, text("PNP.Cards.Attack.SweepStops", { who: spared.map(({ target }) => mention(target)) }));
  return hits.includes(true);
}
