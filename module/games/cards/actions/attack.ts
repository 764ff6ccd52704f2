import { defineAction } from "../../../engine/action";
import type { ActionContext } from "../../../engine/action-context";
import { GM_ONLY, type Option, type Pull } from "../../../engine/lines";
import { mention, text } from "../../../engine/text";
import type { CardCharacter } from "../../../engine/world";
import { attackArgs } from "../attack/args";
import { askPermission, checkComplications, showComplications } from "../attack/complications";
import { chooseDefense, defend, type Defender, type DefenseChoice, defenseChoice, termFor } from "../attack/defense";
import { dealHarm, extraTests, resolveHit, showHarm } from "../attack/hit";
import { type AttackAttempt, type Costed, defenderBumps } from "../attack/pricing";
import { type AttackProfile, attackProfile, bystanders, isMelee, targetProfile } from "../attack/profile";
import { addRepullOdds, gmChoice, pullCard, showPulls } from "../pulls";
import { FRAME_COLUMNS } from "../rules/frames";
import { bump, checkedResult, MAX_BUMPS } from "../rules/ladder";
import { isOut, setConditions, weaponsInHand } from "../status";
import { beginAction, finishAction, passOverFallen } from "../take-turn";
import { marginOver, otherThan, statedBumps } from "./tests";

const inHand = (attacker: CardCharacter, { weapon }: AttackProfile): boolean =>
  !weapon || weaponsInHand(attacker).some(({ id }) => id === weapon);

function declare(context: ActionContext, attempt: AttackAttempt) {
  const { attacker, targets, blow } = attempt;
  context.require(inHand(attacker, blow), "PNP.Cards.Refused.NotInHand", { who: mention(attacker), weapon: blow.name });
  for (const target of targets)
    context.require(!isOut(target, context), "PNP.Cards.Refused.Out", { who: mention(target) });
  return checkComplications(context, attempt);
}

/** C14: who is really struck, where a shot goes into a melee. */
function struck(context: ActionContext, { attacker, targets, blow }: AttackAttempt): CardCharacter[] {
  const taken = targets.map(({ uuid }) => uuid);
  return targets.map((target) => {
    const key = `stray ${target.uuid}`;
    const { crowd, drawn } = context.once(key, () => {
      const crowd = [target, ...bystanders(context, blow, attacker, target, taken)].map(({ uuid }) => uuid);
      return { crowd, drawn: crowd.length > 1 ? Math.floor(context.chance() * crowd.length) : 0 };
    });
    if (crowd.length === 1) return target;
    const options = crowd.map((uuid) => ({ value: uuid, label: { who: uuid } }));
    const uuid = context.choice(key, text("PNP.Cards.Attack.IntoMelee"), crowd[drawn] ?? target.uuid, options);
    taken.push(uuid);
    return context.find(uuid, "cards") ?? target;
  });
}

/** C14: one pull serves for every target, but each target's circumstances bump it against that target alone. */
function resultAgainst(context: ActionContext, pull: Pull, { target, aim }: Defender) {
  const label = text("PNP.Cards.Attack.BumpsAgainst", { who: mention(target) });
  const figure = context.figure(`bumps ${target.uuid}`, label, aim.attackBumps, { min: -MAX_BUMPS, max: MAX_BUMPS });
  const { result, card, column, bumps } = pull;
  const net = Math.max(-MAX_BUMPS, Math.min(MAX_BUMPS, bumps.value + figure.value));
  return {
    figure,
    result: result.value === result.computed ? bump(card[column], net) : bump(result.value, figure.value),
  };
}

/** C13: the GM says what dodging an area attack does. */
function dodgeOnlyReduces(context: ActionContext): boolean {
  const options: Option<"avoids" | "reduces">[] = [
    { value: "avoids", label: text("PNP.Cards.Attack.Avoids") },
    { value: "reduces", label: text("PNP.Cards.Attack.Reduces") },
  ];
  return context.choice("area", text("PNP.Cards.Attack.ADodge"), "avoids", options) === "reduces";
}

/** With nobody to hit, the card says whether the pull beats a typed defense. The GM can name a target later. */
function resolveUnopposed(context: ActionContext, pull: Pull, { args }: AttackAttempt, costed: Costed[]): void {
  showPulls(context, [pull]);
  const typed = args.against === undefined ? null : checkedResult(args.against);
  const bumps = costed.reduce((sum, { mix }) => sum + mix.bumps, 0);
  const against = typed === null ? null : bump(typed, Math.min(MAX_BUMPS, bumps));
  if (against !== null) context.note(text("PNP.Cards.Attack.Typed", { result: against > 0 ? `+${against}` : against }));
  const figure = marginOver(context, "", pull.result.value, against);
  context.show({ type: "figure", figure, secret: figure.value ? undefined : GM_ONLY });
  context.outcome(
    figure.value ? "good" : "plain",
    text(figure.value ? "PNP.Cards.Attack.Hit" : "PNP.Cards.Attack.Miss"),
  );
}

/** C12: settles the attack against each defender in turn. Says whether any was hurt or hit. */
function resolveAgainstDefenders(
  context: ActionContext,
  pull: Pull,
  attempt: AttackAttempt,
  defenders: Defender[],
  costed: Costed[],
): boolean {
  const { attacker, blow } = attempt;
  const several = defenders.length > 1;
  const reduces = blow.area && dodgeOnlyReduces(context);
  const { weapon } = blow;
  const duels = defenders.map((defender) => {
    const { figure, result } = several ? resultAgainst(context, pull, defender) : { result: pull.result.value };
    // An attack that fails needs no defense, which saves a click and a card.
    const stance: DefenseChoice | undefined = result > 0 ? chooseDefense(context, defender, result) : "none";
    return { defender, figure, result, stance };
  });
  if (duels.every(({ result }) => result < 0)) {
    showPulls(context, [pull]);
    context.strike({ targets: defenders.map(({ target }) => target.uuid), hit: false, weapon }, () =>
      context.outcome("plain", text("PNP.Cards.Attack.Miss"), text("PNP.Cards.Attack.AllWide")),
    );
    return false;
  }
  if (several || context.questions.length) showPulls(context, [pull]);
  if (context.questions.length) addRepullOdds(context);
  context.wait();

  let earned: Costed[] | undefined;
  const struck = duels.map(({ defender, figure, result, stance = "none" }) => {
    const { target, aim } = defender;
    const defense = defend(context, defender, stance);
    const pulls = [...(several ? [] : [pull]), ...(defense ? [defense] : [])];
    if (pulls.length) showPulls(context, pulls);
    if (figure?.parts.length) context.show({ type: "figure", figure });
    if (result > 0) {
      if (!defense) context.note(text("PNP.Cards.Attack.Undefended", { who: mention(target) }));
      const { key, label, options } = defenseChoice(defender);
      gmChoice(context, key, label, stance, options);
    }
    const margin = marginOver(context, target.uuid, result, defense?.result.value ?? null);
    context.show({ type: "figure", figure: margin, secret: margin.value ? undefined : GM_ONLY });

    const hit = { attacker, target, blow, aim, costed, earned: [], margin: margin.value };
    const strike = { targets: [target.uuid], hit: margin.value > 0 || (reduces && result > 0), weapon };
    context.strike(strike, () => {
      if (margin.value)
        return resolveHit(context, { ...hit, earned: (earned ??= extraTests(context, attacker, costed)) });
      if (strike.hit) return showHarm(context, hit, dealHarm(context, hit, true), text("PNP.Cards.Attack.Grazed"));
      const detail = text(result > 0 ? "PNP.Cards.Attack.Stopped" : "PNP.Cards.Attack.Wide", { who: mention(target) });
      context.outcome("plain", text("PNP.Cards.Attack.Miss"), detail);
    });
    return strike.hit;
  });
  return struck.includes(true);
}

/** C17: hit or miss, a melee attack engages its targets. No target stays unaware. */
function engage(context: ActionContext, { attacker, blow }: AttackAttempt, targets: CardCharacter[]): void {
  for (const target of targets) setConditions(context, target, { unaware: false });
  if (!isMelee(blow)) return;
  const engaging = new Set([...attacker.system.conditions.engaging, ...targets.map(({ uuid }) => uuid)]);
  setConditions(context, attacker, { engaging: [...engaging] });
}

/** C12-C20 */
export const attack = defineAction({
  kind: "cards.attack",
  by: "owner",
  card: "attack",
  args: attackArgs,
  run(context, args) {
    const attacker = context.character(args.actor, "cards");
    const targets = [...new Set(args.targets)].map((uuid) => otherThan(context, attacker, uuid));
    const stated = statedBumps(args.bumps);
    const blow = context.once("blow", () => attackProfile(context, attacker, args));
    const asked = { attacker, targets, blow, args, byGM: context.byGM };
    const { frame } = blow;
    context.title = text("PNP.Cards.Attack.Title", { attack: termFor(frame, "attack"), weapon: blow.name });
    if (targets.length) context.subtitle = text("PNP.Cards.Against", { who: targets.map(mention) });
    if (args.description) context.note(text("PNP.Cards.Attack.Described", { words: args.description }));

    const carried = context.once("declared", () => declare(context, asked));
    const turn = beginAction(context, attacker, {
      targets: args.targets,
      stillCan: () => inHand(attacker, blow) && (!targets.length || targets.some((each) => !isOut(each, context))),
    });
    if (!turn) return;
    const attempt = askPermission(context, asked, carried);
    const costed = showComplications(context, attempt);

    const defenders = struck(context, attempt).map((target, index): Defender => {
      const aim = context.once(`aim ${target.uuid}`, () => targetProfile(context, blow, args, target));
      return { target, aim, frame, parts: [...aim.defenseBumps, ...defenderBumps(costed, index, targets.length)] };
    });
    const pull = pullCard(context, attacker, {
      ...{ key: "attack", label: termFor(frame, "attack"), column: FRAME_COLUMNS[frame].attack },
      ...{ use: "attack", ticks: args.ticks, weapon: blow.weapon },
      parts: [...stated, ...(defenders.length === 1 ? defenders.flatMap(({ aim }) => aim.attackBumps) : [])],
    });

    const faced = defenders.map(({ target }) => target);
    // While results wait for the GM's click, a miss must not need one.
    if (context.applies) engage(context, attempt, faced);
    else context.once(`close in ${args.targets.join(" ")}`, () => engage(context, attempt, faced));

    const landed = defenders.length > 0 && resolveAgainstDefenders(context, pull, attempt, defenders, costed);
    if (!defenders.length) resolveUnopposed(context, pull, attempt, costed);
    addRepullOdds(context);
    if (context.applies || !landed) finishAction(context, attacker, turn);
    if (context.applies && landed && !turn.interrupts) passOverFallen(context, faced);
  },
});
