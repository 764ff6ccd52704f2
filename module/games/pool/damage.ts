import { MAX_WOUNDS, type StunCause } from "./schema/actor";
import { damageResult } from "./rules/damage";
import { MAX_DICE } from "./rules/dice";
import { afterWounds } from "./rules/mortal";
import { named, text } from "../../engine/text";
import type { Play } from "../../engine/action-context";
import type { PoolCharacter } from "../../engine/world";
import { bodyOf, endHolds, fate, isOut, isStunned, stampOf } from "./status";
import { offerFate, setBody } from "./actions/survival";

const roundOfLanding = (play: Play, target: PoolCharacter) =>
  play.once(`round ${target.uuid}`, () => stampOf(target, play));

/** P18: whatever is aimed at a Stunned character spoils their quiet round, hit or miss. */
export function disturb(play: Play, target: PoolCharacter): void {
  if (isStunned(target)) play.change(target, { system: { stun: { disturbed: roundOfLanding(play, target) } } });
}

/** P17. A Stun that is already there keeps its cause. */
export function stun(play: Play, target: PoolCharacter, cause: StunCause): void {
  if (!isStunned(target)) play.change(target, { system: { stun: { cause } } });
  disturb(play, target);
}

/** P19-P22 */
function wound(play: Play, target: PoolCharacter, wounds: number): void {
  const setting = play.rulings.pool;
  const before = fate(target, play);
  const count = target.system.wounds.value;
  setBody(play, target, afterWounds(bodyOf(target), wounds, setting));
  const after = fate(target, play);
  const args = { who: named(target), wounds: target.system.wounds.value - count, total: target.system.wounds.value };
  if (after === "well") {
    const key = args.wounds === 1 ? "PNP.Pool.Hurt.Wound" : "PNP.Pool.Hurt.Wounds";
    return play.outcome("bad", text(key, args), text("PNP.Pool.Hurt.Total", args));
  }
  if (before === "dead") return play.outcome("plain", text("PNP.Pool.Fate.dead"), text("PNP.Pool.Refused.Dead", args));
  if (before === "well") {
    // P20: a Gritty character's rolls start in the next round. The others may try at once.
    const tried = setting.genre === "gritty" ? roundOfLanding(play, target) : "";
    play.change(target, { system: { mortal: { tried } } });
  }
  if (target.system.rank === "minor") {
    const fell = after === "dead" ? "Killed" : "Felled";
    play.outcome("grave", text(`PNP.Pool.Hurt.${fell}`), text(`PNP.Pool.Hurt.${fell}Detail`, args));
  } else if (before === "well") {
    play.outcome("grave", text("PNP.Pool.Hurt.Mortal"), text(`PNP.Pool.Mortal.${setting.genre}`, args));
  } else {
    play.outcome("grave", text("PNP.Pool.Hurt.Further"), text(`PNP.Pool.Further.${setting.genre}`, args));
  }
  if (isOut(target, play)) endHolds(play, target);
  if (play.applies) offerFate(play, target);
}

/** P14: what damage successes do to a target. */
export function hurt(play: Play, target: PoolCharacter, successes: number, toughness: number): void {
  const who = named(target);
  if (successes < toughness) {
    return play.outcome("plain", text("PNP.Pool.Hurt.None"), text("PNP.Pool.Hurt.NoneDetail", { who }));
  }
  const stunned = isStunned(target);
  const result = damageResult({ successes, toughness: Math.min(toughness, MAX_DICE), stunned });
  const parts = [
    { label: text("PNP.Pool.Part.BeyondToughness"), value: result.wounds - Number(stunned), secret: target.uuid },
    ...(stunned ? [{ label: text("PNP.Pool.Part.AlreadyStunned"), value: 1 }] : []),
  ];
  // Past the Mortal Wound, the count would give away a Toughness that the wound track does not.
  const figure = play.figure("wounds", text("PNP.Term.Wounds"), parts, { max: MAX_WOUNDS, secret: target.uuid });
  play.show({ type: "figure", figure });
  stun(play, target, "physical");
  if (figure.value) wound(play, target, figure.value);
  else play.outcome("bad", text("PNP.Pool.Part.Stunned"), text("PNP.Pool.Hurt.StunnedDetail", { who }));
}
