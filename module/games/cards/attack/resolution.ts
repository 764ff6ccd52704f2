import type { ActionContext, Figure, Pull, QuestionOption, Strike, Text } from "../../../engine";
import { clamp, GM_ONLY, mention, text } from "../../../engine";
import { marginFigure } from "../contests";
import { addRepullOdds, gmChoice, showPulls } from "../pulls";
import { resolveAttack } from "../rules/attack";
import { bump, checkedResult, MAX_BUMPS } from "../rules/ladder";
import { chooseDefense, defend, type Defender, type DefenseChoice, defenseChoice } from "./defense";
import { extraTests, resolveGraze, resolveHit } from "./hit";
import type { AttackAttempt, Costed } from "./pricing";

/** C14: one pull serves for every target, but each target's circumstances bump it against that target alone. */
function resultAgainst(context: ActionContext, pull: Pull, { target, aim }: Defender) {
  const label = text("PNP.Cards.Attack.BumpsAgainst", { who: mention(target) });
  const figure = context.figure(`bumps ${target.uuid}`, label, aim.attackBumps, { min: -MAX_BUMPS, max: MAX_BUMPS });
  const { result, card, column, bumps } = pull;
  const net = clamp(bumps.value + figure.value, -MAX_BUMPS, MAX_BUMPS);
  return {
    figure,
    result: result.value === result.computed ? bump(card[column], net) : bump(result.value, figure.value),
  };
}

/** C13: the GM says what dodging an area attack does. */
function dodgeOnlyReduces(context: ActionContext): boolean {
  const options: QuestionOption<"avoids" | "reduces">[] = [
    { value: "avoids", label: text("PNP.Cards.Attack.Avoids") },
    { value: "reduces", label: text("PNP.Cards.Attack.Reduces") },
  ];
  return context.choice("area", text("PNP.Cards.Attack.ADodge"), "avoids", options) === "reduces";
}

/** C12: shows the margin of an attack, and gives it. Only the GM sees that of a miss, in order to overrule it. */
function showMargin(context: ActionContext, key: string, attack: number, defense: number | null): number {
  const figure = marginFigure(context, key, resolveAttack({ attack, defense }).margin);
  context.show({ type: "figure", figure, secret: figure.value ? undefined : GM_ONLY });
  return figure.value;
}

/** With nobody to hit, the card says whether the pull beats a typed defense. The GM can name a target later. */
export function resolveUnopposed(context: ActionContext, pull: Pull, { args }: AttackAttempt, costed: Costed[]): void {
  showPulls(context, [pull]);
  const typed = args.against === undefined ? null : checkedResult(args.against);
  const bumps = costed.reduce((sum, { mix }) => sum + mix.bumps, 0);
  const against = typed === null ? null : bump(typed, Math.min(MAX_BUMPS, bumps));
  if (against !== null) context.note(text("PNP.Cards.Attack.Typed", { result: against > 0 ? `+${against}` : against }));
  const margin = showMargin(context, "", pull.result.value, against);
  context.outcome(margin ? "good" : "plain", text(margin ? "PNP.Cards.Attack.Hit" : "PNP.Cards.Attack.Miss"));
}

/** An attack against one of its targets. `choice` is undefined while the defender is being asked. */
interface Duel {
  defender: Defender;
  result: number;
  /** The bumps against this target alone, if there are several. */
  figure?: Figure;
  choice: DefenseChoice | undefined;
}

/** Pulls the defender's card, and shows it beside `shownWith`. Gives the attack's margin. */
function pullDefense(
  context: ActionContext,
  { defender, result, figure, choice = "none" }: Duel,
  shownWith: Pull[],
): number {
  const defense = defend(context, defender, choice);
  const pulls = defense ? [...shownWith, defense] : shownWith;
  if (pulls.length) showPulls(context, pulls);
  if (figure?.parts.length) context.show({ type: "figure", figure });
  if (result > 0) {
    if (!defense) context.note(text("PNP.Cards.Attack.Undefended", { who: mention(defender.target) }));
    const { key, label, options } = defenseChoice(defender);
    gmChoice(context, key, label, choice, options);
  }
  return showMargin(context, defender.target.uuid, result, defense?.result.value ?? null);
}

function showMiss(context: ActionContext, strike: Omit<Strike, "hit">, detail: Text): false {
  context.strike({ ...strike, hit: false }, () => context.outcome("plain", text("PNP.Cards.Attack.Miss"), detail));
  return false;
}

/** C12: resolves the attack against each defender in turn. Says whether it hit or grazed any. */
export function resolveAgainstDefenders(
  context: ActionContext,
  pull: Pull,
  { attacker, blow }: AttackAttempt,
  defenders: Defender[],
  costed: Costed[],
): boolean {
  const { weapon } = blow;
  const several = defenders.length > 1;
  const grazes = blow.area && dodgeOnlyReduces(context);
  const duels = defenders.map((defender): Duel => {
    const attack = several ? resultAgainst(context, pull, defender) : { result: pull.result.value };
    // An attack that fails needs no defense, which saves a click and a card.
    return {
      defender,
      ...attack,
      choice: attack.result > 0 ? chooseDefense(context, defender, attack.result) : "none",
    };
  });
  const allFail = duels.every(({ result }) => result < 0);
  const isAsking = context.questions.length > 0;
  if (several || allFail || isAsking) showPulls(context, [pull]);
  if (allFail)
    return showMiss(
      context,
      { targets: defenders.map(({ target }) => target.uuid), weapon },
      text("PNP.Cards.Attack.AllWide"),
    );
  if (isAsking) addRepullOdds(context);
  context.wait();

  // C18: the attacker makes their extra tests at the first hit, and they count for every target.
  let earned: Costed[] | undefined;
  const hits = duels.map((duel) => {
    const { target, aim } = duel.defender;
    const margin = pullDefense(context, duel, several ? [] : [pull]);
    const strike = { targets: [target.uuid], weapon };
    if (!margin && !(grazes && duel.result > 0)) {
      return showMiss(
        context,
        strike,
        text(duel.result > 0 ? "PNP.Cards.Attack.Stopped" : "PNP.Cards.Attack.Wide", { who: mention(target) }),
      );
    }
    const hit = {
      attacker,
      target,
      blow,
      aim,
      costed,
      margin,
      earned: margin ? (earned ??= extraTests(context, attacker, costed)) : [],
    };
    context.strike({ ...strike, hit: true }, () => (margin ? resolveHit(context, hit) : resolveGraze(context, hit)));
    return true;
  });
  return hits.includes(true);
}
