import { FRAME_COLUMNS } from "../rules/frames";
import { bump, checkedResult, MAX_BUMPS } from "../rules/ladder";
import { named, text } from "../../../engine/text";
import { GM_ONLY, type Option, type Pull } from "../../../engine/lines";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { CardCharacter } from "../../../engine/world";
import { beginAction, finishAction, passOverFallen } from "../take-turn";
import { attackArgs } from "../attack/args";
import { aimAt, type Blow, blowOf, bystanders, isMelee } from "../attack/profile";
import { askLeave, checkComplications, showComplications } from "../attack/complications";
import { chooseDefense, defend, type Defender, type Stance, stanceChoice, termFor } from "../attack/defense";
import { dealHarm, extraTests, resolveHit, showHarm } from "../attack/hit";
import { type Attempt, type Costed, defenderBumps } from "../attack/pricing";
import { gmChoice, priceRepulls, pullCard, showPulls } from "../pulls";
import { isOut, setConditions, weaponsInHand } from "../status";
import { marginOver, otherThan, statedBumps } from "./tests";

const inHand = (attacker: CardCharacter, { weapon }: Blow): boolean =>
  !weapon || weaponsInHand(attacker).some(({ id }) => id === weapon);

function declare(play: Play, attempt: Attempt) {
  const { attacker, targets, blow } = attempt;
  play.require(inHand(attacker, blow), "PNP.Cards.Refused.NotInHand", { who: named(attacker), weapon: blow.name });
  for (const target of targets) play.require(!isOut(target, play), "PNP.Cards.Refused.Out", { who: named(target) });
  return checkComplications(play, attempt);
}

/** C14: who is really struck, where a shot goes into a melee. */
function struck(play: Play, { attacker, targets, blow }: Attempt): CardCharacter[] {
  const taken = targets.map(({ uuid }) => uuid);
  return targets.map((target) => {
    const key = `stray ${target.uuid}`;
    const { crowd, drawn } = play.once(key, () => {
      const crowd = [target, ...bystanders(play, blow, attacker, target, taken)].map(({ uuid }) => uuid);
      return { crowd, drawn: crowd.length > 1 ? Math.floor(play.chance() * crowd.length) : 0 };
    });
    if (crowd.length === 1) return target;
    const options = crowd.map((uuid) => ({ value: uuid, label: { who: uuid } }));
    const uuid = play.choice(key, text("PNP.Cards.Attack.IntoMelee"), crowd[drawn] ?? target.uuid, options);
    taken.push(uuid);
    return play.find(uuid, "cards") ?? target;
  });
}

/** C14: one pull serves for every target, but each target's circumstances bump it against that target alone. */
function resultAgainst(play: Play, pull: Pull, { target, aim }: Defender) {
  const label = text("PNP.Cards.Attack.BumpsAgainst", { who: named(target) });
  const figure = play.figure(`bumps ${target.uuid}`, label, aim.attackBumps, { min: -MAX_BUMPS, max: MAX_BUMPS });
  const { result, card, column, bumps } = pull;
  const net = Math.max(-MAX_BUMPS, Math.min(MAX_BUMPS, bumps.value + figure.value));
  return {
    figure,
    result: result.value === result.computed ? bump(card[column], net) : bump(result.value, figure.value),
  };
}

/** C13: the GM says what dodging an area attack does. */
function dodgeOnlyReduces(play: Play): boolean {
  const options: Option<"avoids" | "reduces">[] = [
    { value: "avoids", label: text("PNP.Cards.Attack.Avoids") },
    { value: "reduces", label: text("PNP.Cards.Attack.Reduces") },
  ];
  return play.choice("area", text("PNP.Cards.Attack.ADodge"), "avoids", options) === "reduces";
}

/** With nobody to hit, the card says whether the pull beats a typed defense. The GM can name a target later. */
function settleUnopposed(play: Play, pull: Pull, { args }: Attempt, costed: Costed[]): void {
  showPulls(play, [pull]);
  const typed = args.against === undefined ? null : checkedResult(args.against);
  const bumps = costed.reduce((sum, { mix }) => sum + mix.bumps, 0);
  const against = typed === null ? null : bump(typed, Math.min(MAX_BUMPS, bumps));
  if (against !== null) play.note(text("PNP.Cards.Attack.Typed", { result: against > 0 ? `+${against}` : against }));
  const figure = marginOver(play, "", pull.result.value, against);
  play.show({ type: "figure", figure, secret: figure.value ? undefined : GM_ONLY });
  play.outcome(figure.value ? "good" : "plain", text(figure.value ? "PNP.Cards.Attack.Hit" : "PNP.Cards.Attack.Miss"));
}

/** C12: settles the attack against each defender in turn. Says whether any was hurt or hit. */
function settle(play: Play, pull: Pull, attempt: Attempt, defenders: Defender[], costed: Costed[]): boolean {
  const { attacker, blow } = attempt;
  const several = defenders.length > 1;
  const reduces = blow.area && dodgeOnlyReduces(play);
  const { weapon } = blow;
  const duels = defenders.map((defender) => {
    const { figure, result } = several ? resultAgainst(play, pull, defender) : { result: pull.result.value };
    // An attack that fails needs no defense, which saves a click and a card.
    const stance: Stance | undefined = result > 0 ? chooseDefense(play, defender, result) : "none";
    return { defender, figure, result, stance };
  });
  if (duels.every(({ result }) => result < 0)) {
    showPulls(play, [pull]);
    play.strike({ targets: defenders.map(({ target }) => target.uuid), hit: false, weapon }, () =>
      play.outcome("plain", text("PNP.Cards.Attack.Miss"), text("PNP.Cards.Attack.AllWide")),
    );
    return false;
  }
  if (several || play.questions.length) showPulls(play, [pull]);
  if (play.questions.length) priceRepulls(play);
  play.wait();

  let earned: Costed[] | undefined;
  const struck = duels.map(({ defender, figure, result, stance = "none" }) => {
    const { target, aim } = defender;
    const defense = defend(play, defender, stance);
    const pulls = [...(several ? [] : [pull]), ...(defense ? [defense] : [])];
    if (pulls.length) showPulls(play, pulls);
    if (figure?.parts.length) play.show({ type: "figure", figure });
    if (result > 0) {
      if (!defense) play.note(text("PNP.Cards.Attack.Undefended", { who: named(target) }));
      const { key, label, options } = stanceChoice(defender);
      gmChoice(play, key, label, stance, options);
    }
    const margin = marginOver(play, target.uuid, result, defense?.result.value ?? null);
    play.show({ type: "figure", figure: margin, secret: margin.value ? undefined : GM_ONLY });

    const hit = { attacker, target, blow, aim, costed, earned: [], margin: margin.value };
    const strike = { targets: [target.uuid], hit: margin.value > 0 || (reduces && result > 0), weapon };
    play.strike(strike, () => {
      if (margin.value) return resolveHit(play, { ...hit, earned: (earned ??= extraTests(play, attacker, costed)) });
      if (strike.hit) return showHarm(play, hit, dealHarm(play, hit, true), text("PNP.Cards.Attack.Grazed"));
      const detail = text(result > 0 ? "PNP.Cards.Attack.Stopped" : "PNP.Cards.Attack.Wide", { who: named(target) });
      play.outcome("plain", text("PNP.Cards.Attack.Miss"), detail);
    });
    return strike.hit;
  });
  return struck.includes(true);
}

/** C17: hit or miss, a melee attack engages its targets. No target stays unaware. */
function closeIn(play: Play, { attacker, blow }: Attempt, targets: CardCharacter[]): void {
  for (const target of targets) setConditions(play, target, { unaware: false });
  if (!isMelee(blow)) return;
  const engaging = new Set([...attacker.system.conditions.engaging, ...targets.map(({ uuid }) => uuid)]);
  setConditions(play, attacker, { engaging: [...engaging] });
}

/** C12-C20 */
export const attack = procedure({
  kind: "cards.attack",
  by: "owner",
  card: "attack",
  args: attackArgs,
  run(play, args) {
    const attacker = play.character(args.actor, "cards");
    const targets = [...new Set(args.targets)].map((uuid) => otherThan(play, attacker, uuid));
    const stated = statedBumps(args.bumps);
    const blow = play.once("blow", () => blowOf(play, attacker, args));
    const asked = { attacker, targets, blow, args, byGM: play.byGM };
    const { frame } = blow;
    play.title = text("PNP.Cards.Attack.Title", { attack: termFor(frame, "attack"), weapon: blow.name });
    if (targets.length) play.subtitle = text("PNP.Cards.Against", { who: targets.map(named) });
    if (args.description) play.note(text("PNP.Cards.Attack.Described", { words: args.description }));

    const carried = play.once("declared", () => declare(play, asked));
    const moment = beginAction(play, attacker, {
      targets: args.targets,
      stillCan: () => inHand(attacker, blow) && (!targets.length || targets.some((each) => !isOut(each, play))),
    });
    if (!moment) return;
    const attempt = askLeave(play, asked, carried);
    const costed = showComplications(play, attempt);

    const defenders = struck(play, attempt).map((target, index): Defender => {
      const aim = play.once(`aim ${target.uuid}`, () => aimAt(play, blow, args, target));
      return { target, aim, frame, parts: [...aim.defenseBumps, ...defenderBumps(costed, index, targets.length)] };
    });
    const pull = pullCard(play, attacker, {
      ...{ key: "attack", label: termFor(frame, "attack"), column: FRAME_COLUMNS[frame].attack },
      ...{ use: "attack", ticks: args.ticks, weapon: blow.weapon },
      parts: [...stated, ...(defenders.length === 1 ? defenders.flatMap(({ aim }) => aim.attackBumps) : [])],
    });

    const faced = defenders.map(({ target }) => target);
    // While results wait for the GM's click, a miss must not need one.
    if (play.applies) closeIn(play, attempt, faced);
    else play.once(`close in ${args.targets.join(" ")}`, () => closeIn(play, attempt, faced));

    const landed = defenders.length > 0 && settle(play, pull, attempt, defenders, costed);
    if (!defenders.length) settleUnopposed(play, pull, attempt, costed);
    priceRepulls(play);
    if (play.applies || !landed) finishAction(play, attacker, moment);
    if (play.applies && landed && !moment.interrupts) passOverFallen(play, faced);
  },
});
