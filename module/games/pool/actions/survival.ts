import * as v from "valibot";
import * as mortal from "../rules/mortal";
import { Refusal } from "../../../engine/refusal";
import { named, type Text, text } from "../../../engine/text";
import { spendDrama } from "../../common/drama";
import { ref } from "../../../engine/intent";
import type { Play } from "../../../engine/action-context";
import { procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import type { PoolCharacter } from "../../../engine/world";
import { bodyOf, endHolds, fate, isOut, stampOf } from "../status";
import { BASIC, markFigure } from "../roll-action";
import { passes, rollDice } from "../rolling";
import { traitOf } from "../traits";

export function setBody(play: Play, character: PoolCharacter, body: mortal.Body): void {
  play.change(character, { system: { wounds: { value: body.wounds }, mortal: body.mortal } });
}

export const trialOf = (character: PoolCharacter, stage: Stage) =>
  mortal.trialOf(bodyOf(character), stage.rulings.pool);

function hasTried(character: PoolCharacter, stage: Stage): boolean {
  const { tried, lastChance } = character.system.mortal;
  return !lastChance && tried !== "" && tried === stampOf(character, stage);
}

/** Whether they have a roll to make that they cannot put off. */
export function owesRoll(character: PoolCharacter, stage: Stage): boolean {
  if (!trialOf(character, stage)?.fatal || hasTried(character, stage)) return false;
  return character.system.mortal.lastChance || stampOf(character, stage) !== "";
}

export interface SurvivalOption {
  label: Text;
  args: { actor: string; way: mortal.Way; passOut?: boolean };
}

/** P20-P22: what a Mortally Wounded character can do for themselves now. Cards, sheet and board all offer these. */
export function survivalOptions(character: PoolCharacter, stage: Stage): SurvivalOption[] {
  const trial = trialOf(character, stage);
  if (!trial) return [];
  const actor = character.uuid;
  const ways = trial.ways.filter((way) => (way === "drama" ? character.system.drama > 0 : !hasTried(character, stage)));
  if (trial.goal !== "live") {
    const label = (way: mortal.Way) => text(`PNP.Pool.Try.${trial.goal}`, { way: text(`PNP.Pool.Way.${way}`) });
    return ways.map((way) => ({ label: label(way), args: { actor, way } }));
  }
  return ways.flatMap((way) => [
    ...(character.system.mortal.unconscious ? [] : [{ label: text("PNP.Pool.Try.LiveAwake"), args: { actor, way } }]),
    { label: text("PNP.Pool.Try.live"), args: { actor, way, passOut: true } },
  ]);
}

/** Puts on the card whatever now falls to the character's player, or to the GM. */
export function offerFate(play: Play, character: PoolCharacter): void {
  for (const { label, args } of survivalOptions(character, play)) play.offer(label, character.uuid, survive, args);
  if (fate(character, play) === "doomed") offerSettling(play, character);
}

export function offerSettling(play: Play, character: PoolCharacter): void {
  const who = named(character);
  play.offer(text("PNP.Pool.Settle.Kill", { who }), null, settle, { actor: character.uuid, dies: true });
  play.offer(text("PNP.Pool.Settle.Spare", { who }), null, settle, { actor: character.uuid, dies: false });
}

/** P23: not an action, so the attribute is rolled as it is, at difficulty 1. */
function endures(play: Play, character: PoolCharacter, attribute: "might" | "will"): boolean {
  const { label, parts } = play.once(`${attribute} trait`, () => traitOf(play, character, { attribute }));
  const least = Number(play.rulings.pool.emptyPoolRollsOne);
  const rolled = rollDice(play, { key: attribute, who: character.uuid, label, parts, least });
  return passes(play, rolled, markFigure(play, BASIC, `${attribute} difficulty`));
}

/** P20-P23: a character's own survival roll, or the Drama point that stands in for it. */
export const survive = procedure({
  kind: "pool.survive",
  by: "owner",
  card: "action",
  args: v.object({ actor: ref, way: v.picklist(["might", "will", "drama"]), passOut: v.optional(v.boolean()) }),
  run(play, { actor, way, passOut }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    const trial = play.once("trial", () => {
      const open = trialOf(character, play);
      if (!open) throw new Refusal("PNP.Pool.Refused.NoTrial", { who });
      play.require(open.ways.includes(way), "PNP.Pool.Refused.MightOnly", { who });
      if (way === "drama") spendDrama(play, character);
      else play.require(!hasTried(character, play), "PNP.Pool.Refused.Tried", { who });
      if (way !== "drama") play.change(character, { system: { mortal: { tried: stampOf(character, play) } } });
      return open;
    });
    play.title = text(`PNP.Pool.Trial.${trial.goal}`, { who });
    const passed = way === "drama" || endures(play, character, way);
    let body = mortal.afterTrial(bodyOf(character), trial, passed);
    if (passed && trial.goal === "live" && !body.mortal.unconscious) {
      if (passOut || !endures(play, character, "will")) body = mortal.passedOut(body);
    }
    // Someone who was put out by hand may still be written down as a holder.
    if (isOut(character, play)) endHolds(play, character);
    setBody(play, character, body);

    if (passed) {
      const detail = trial.goal === "live" ? (body.mortal.unconscious ? "unconscious" : "awake") : trial.goal;
      return play.outcome("good", text(`PNP.Pool.Passed.${trial.goal}`), text(`PNP.Pool.After.${detail}`, { who }));
    }
    if (trial.fatal) play.outcome("grave", text("PNP.Pool.Fate.doomed"), text("PNP.Pool.After.doomed", { who }));
    else play.outcome("plain", text("PNP.Pool.Failure"), text("PNP.Pool.After.failed", { who }));
    if (trial.fatal) endHolds(play, character);
    offerFate(play, character);
  },
});

/** Tells a player that a survival roll has come round. */
export const due = procedure({
  kind: "pool.due",
  by: "gm",
  card: "action",
  args: v.object({ actor: ref }),
  run(play, { actor }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    play.title = text("PNP.Pool.Due.Title", { who });
    play.note(text(`PNP.Pool.Due.${play.rulings.pool.genre}`, { who }), { warning: owesRoll(character, play) });
    offerFate(play, character);
  },
});

/** P23: a major character's death is the GM's to confirm. One who is spared is stable. */
export const settle = procedure({
  kind: "pool.settle",
  by: "gm",
  card: "action",
  args: v.object({ actor: ref, dies: v.boolean() }),
  run(play, { actor, dies }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    const state = fate(character, play);
    if (state === "well") throw new Refusal("PNP.Pool.Refused.NotDying", { who });
    if (state === "dead") throw new Refusal("PNP.Pool.Refused.Dead", { who });
    play.require(state !== "stable", "PNP.Pool.Refused.Stable", { who });
    play.title = text("PNP.Pool.Settle.Title", { who });
    setBody(play, character, (dies ? mortal.killed : mortal.stabilized)(bodyOf(character)));
    if (dies) play.outcome("grave", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Settle.Dies", { who }));
    else play.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
    if (isOut(character, play)) endHolds(play, character);
  },
});
