import { range } from "es-toolkit";
import { type ActionContext, mention, type Part, text, type Text } from "../../../engine";
import { leaveEffects } from "../../common/effects";
import { passesTest, playContest } from "../contests";
import { harmFrom, joinSentences, showHarm, takeHarm } from "../harm";
import { gmChoice } from "../pulls";
import type { Effect } from "../rules/complications";
import type { CardCharacter } from "../schema/actor";
import { disengage, hasCards, isOut, setConditions, wieldedWeapons } from "../status";
import type { Defender } from "./defense";
import { type Attack, type FinalComplication, hasEffect, totalOf } from "./pricing";

interface Hit extends Attack, Pick<Defender, "target" | "armor"> {
  /** The complications whose extra tests the attacker has passed. */
  passed: FinalComplication[];
  margin: number;
}

/** C18: the attacker's extra tests, made once however many are hit. Gives the complications that pass. */
export function extraTests(context: ActionContext, { attacker, complications }: Attack): FinalComplication[] {
  return complications.filter(({ id, name, column, mix }) => {
    const label = text("PNP.Cards.Attack.ExtraTest", { name });
    const passed = range(mix.tests).every((at) =>
      passesTest(context, attacker, { key: `test ${id} ${at}`, label, column }),
    );
    if (!passed) context.note(text("PNP.Cards.Attack.Fumbled", { name }));
    return passed;
  });
}

function resists(context: ActionContext, target: CardCharacter, { id, name, column, mix }: FinalComplication): boolean {
  const label = text("PNP.Cards.Attack.Resists", { name });
  return (
    hasCards(target) &&
    range(mix.resists).some((at) =>
      passesTest(context, target, { key: `resist ${id} ${at} ${target.uuid}`, label, column }),
    )
  );
}

/** C15: weapon + margin − armor, halved for each reduction. */
export function harmOfHit({ profile, armor, complications, margin }: Omit<Hit, "target" | "passed">, grazed = false) {
  const parts: Part[] = [...profile.harm, { label: text("PNP.Cards.Margin"), value: margin }, ...armor];
  return harmFrom(parts, margin, totalOf(complications, "reductions") + Number(grazed));
}

/** Gives the harm dealt. */
function dealHarm(context: ActionContext, hit: Hit, grazed = false): number {
  const { target, profile, complications } = hit;
  const harm = takeHarm(context, target, profile.frame, harmOfHit(hit, grazed));
  if (isOut(target, context) && hasEffect(complications, "subdual", "knockedOut")) {
    setConditions(context, target, { knockedOut: true });
  }
  return harm;
}

function disarm(context: ActionContext, { target, profile }: Hit): Text {
  const who = mention(target);
  const weapons = wieldedWeapons(target, profile.frame);
  const options = weapons.map(({ id, name }) => ({ value: id, label: name }));
  const [first, second] = options;
  if (!first) return text("PNP.Cards.Landed.NothingToDrop", { who });
  const label = text("PNP.Cards.Landed.Dropped");
  const id = second ? gmChoice(context, `drop ${target.uuid}`, label, first.value, options) : first.value;
  setConditions(context, target, { dropped: [...target.system.conditions.dropped, id] });
  return text("PNP.Cards.Landed.Drops", { who, weapon: weapons.find((each) => each.id === id)?.name ?? "" });
}

/** C20: applies an effect, and gives a sentence about it. */
function applyEffect(context: ActionContext, hit: Hit, { name, grade: { effect } }: FinalComplication): Text {
  const { attacker, target } = hit;
  if (effect === "disarmed") return disarm(context, hit);
  if (effect === "knockback") disengage(context, target);
  else if (effect === "distracted") setConditions(context, target, { distractedBy: attacker.uuid });
  else if (effect === "thrown") setConditions(context, target, { knockedDown: true });
  else if (effect !== "stated") setConditions(context, target, { [effect]: true });
  return text(`PNP.Cards.Landed.${effect}`, { who: mention(target), name });
}

/** Complications that change the attack itself, and leave nothing to resist. */
const NO_EFFECT: readonly Effect[] = ["none", "sweep", "subdual"];

export const hasEffectOnTarget = ({ grade }: FinalComplication): boolean => !NO_EFFECT.includes(grade.effect);

/** Whether it does anything to a target, or leaves anything on them (G2). */
export const canLand = (complication: FinalComplication): boolean =>
  hasEffectOnTarget(complication) || complication.effects !== undefined;

/** C18, G2. Effects are left last, so they count in no test to resist this attack. */
function applyEffects(context: ActionContext, hit: Hit): Text[] {
  const { target, profile } = hit;
  const left = [...(profile.effects ?? [])];
  const sentences = hit.passed.filter(canLand).flatMap((complication) => {
    const { name, grade, effects = [] } = complication;
    // A target who is out cannot resist, and takes no further conditions.
    if (isOut(target, context)) return grade.effect === "stated" ? applyEffect(context, hit, complication) : [];
    if (resists(context, target, complication))
      return text("PNP.Cards.Landed.Resisted", { who: mention(target), name });
    left.push(...effects);
    return hasEffectOnTarget(complication) ? applyEffect(context, hit, complication) : [];
  });
  return isOut(target, context) ? sentences : [...sentences, ...leaveEffects(context, target, left)];
}

/** C16: the contest for the hold. */
function takesHold(context: ActionContext, { attacker, target }: Hit): boolean {
  const grip = { key: `grip ${target.uuid}`, label: text("PNP.Cards.Hold.Holds"), column: "physical" } as const;
  const struggle = { uuid: target.uuid, key: `struggle ${target.uuid}`, label: text("PNP.Cards.Hold.Struggles") };
  const won = playContest(context, attacker, grip, hasCards(target) ? [struggle] : []);
  if (won) context.change(target, { system: { heldBy: attacker.uuid } });
  return won > 0;
}

/** C16, C20: a grab leads to a contest for the hold, unless it is a throw. */
export const isGrabbing = ({ profile, complications }: Attack): boolean =>
  profile.grab && !hasEffect(complications, "thrown");

/** C16, C20: a grab does no harm, and nor does a throw whose test is failed. */
export const isHarmless = (hit: Attack & Pick<Hit, "passed">): boolean =>
  isGrabbing(hit) || (hasEffect(hit.complications, "thrown") && !hasEffect(hit.passed, "thrown"));

/** C15, C16, C18: all that follows from a hit. */
export function resolveHit(context: ActionContext, hit: Hit): void {
  const who = mention(hit.target);
  const isHeld = isGrabbing(hit) && takesHold(context, hit);
  const harmless = isHarmless(hit);
  const harm = harmless ? 0 : dealHarm(context, hit);
  const effects = applyEffects(context, hit);

  if (!harmless || isOut(hit.target, context))
    return showHarm(context, hit.target, harm, text("PNP.Cards.Attack.Hit"), effects);
  const detail = joinSentences(text(isHeld ? "PNP.Cards.Hold.IsHeld" : "PNP.Cards.Hold.Slips", { who }), effects);
  context.outcome(isHeld ? "good" : "bad", text(isHeld ? "PNP.Cards.Hold.Held" : "PNP.Cards.Hold.NoHold"), detail);
}

/** C13: an area attack that a dodge only reduces. */
export function resolveGraze(context: ActionContext, hit: Hit): void {
  showHarm(context, hit.target, dealHarm(context, hit, true), text("PNP.Cards.Attack.Grazed"));
}
