import * as v from "valibot";
import { stabilized, UNMARKED, woundLimit } from "../rules/mortal";
import { afterRest, MAX_REST_DAYS } from "../rules/rest";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { named, type Text, text } from "../../../engine/text";
import { distance } from "../areas/distance";
import { anyNumber, ref } from "../../../engine/intent";
import { procedure } from "../../../engine/action";
import type { Stage } from "../../../engine/world-reader";
import type { PoolCharacter } from "../../../engine/world";
import { takeAction } from "../take-action";
import { beyondReach } from "../targeting";
import { bodyOf, fate } from "../status";
import { BASIC, deed, type DeedArgs, distanceOnLanding, isClear, markFigure, targetOf } from "../roll-action";
import { passes } from "../rolling";
import { setBody } from "./survival";
import { inFight } from "../round-actions";
import { traitOf } from "../traits";

function patientOf(stage: Stage, args: DeedArgs): PoolCharacter {
  const patient = targetOf(stage, args);
  if (!patient) throw new Refusal("PNP.Pool.Refused.NoPatient");
  return patient;
}

function pastHelp(patient: PoolCharacter, stage: Stage): Text[] {
  const key = {
    well: "PNP.Pool.Refused.NotDying",
    stable: "PNP.Pool.Refused.Stable",
    doomed: "PNP.Pool.Refused.Doomed",
    dead: "PNP.Pool.Refused.Dead",
    dying: undefined,
  }[fate(patient, stage)];
  return key ? [text(key, { who: named(patient) })] : [];
}

/** P23: Healing stabilizes the dying. It heals no wound. */
export const heal = deed({
  kind: "pool.heal",
  card: "action",
  attempt: (stage, healer, { attribute }) => ({ trait: traitOf(stage, healer, { skill: "healing", attribute }) }),
  aim(stage, healer, args) {
    const target = patientOf(stage, args);
    const obstacles = [...pastHelp(target, stage), ...beyondReach({ target, apart: distance(stage, healer, target) })];
    return { difficulty: BASIC, obstacles };
  },
  run(play, healer, attempt, args) {
    const target = patientOf(play, args);
    const who = named(target);
    play.title = text("PNP.Pool.Heal.Title", { who: named(healer), target: who });
    const action = takeAction(play, healer, attempt);
    if (!action) return;
    const hopeless = play.once("patient", () => pastHelp(target, play));
    if (
      !isClear(play, action, [...hopeless, ...beyondReach({ target, apart: distanceOnLanding(play, healer, target) })])
    )
      return;
    if (!passes(play, action, markFigure(play, BASIC))) return play.outcome("plain", text("PNP.Pool.Failure"));
    if (["well", "dead"].includes(fate(target, play))) return play.outcome("good", text("PNP.Pool.Success"));
    setBody(play, target, stabilized(bodyOf(target)));
    play.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
  },
});

/** P19 */
export const rest = procedure({
  kind: "pool.rest",
  by: "owner",
  card: "plain",
  args: v.object({ actor: ref, days: anyNumber, care: v.optional(v.boolean(), false) }),
  run(play, { actor, care, ...args }) {
    const character = play.character(actor, "pool");
    const who = named(character);
    const setting = play.rulings.pool;
    const days = wholeNumber(text("PNP.Pool.Rest.Days"), args.days, 1, MAX_REST_DAYS);
    const { value, rested } = character.system.wounds;
    const state = fate(character, play);
    if (!value) throw new Refusal("PNP.Pool.Refused.Unhurt", { who });
    play.require(state !== "dead", "PNP.Pool.Refused.Dead", { who });
    play.require(state === "well" || state === "stable" || state === "dead", "PNP.Pool.Refused.Unstable", { who });
    play.require(!inFight(play, character), "PNP.Pool.Refused.RestInFight", { who });
    play.title = text("PNP.Pool.Rest.Title", { who });
    play.subtitle = text(care ? "PNP.Pool.Rest.WithCare" : "PNP.Pool.Rest.Alone", { days });

    const wounds = Math.min(value, woundLimit(character.system.rank, setting));
    const after = afterRest({ wounds, rested, days, care }, setting.restDays);
    const parts = [{ label: play.subtitle, value: wounds - after.wounds }];
    const figure = play.figure("healed", text("PNP.Pool.Rest.Healed"), parts, { max: wounds });
    play.show({ type: "figure", figure });
    const left = wounds - figure.value;
    play.change(character, { system: { wounds: { value: left, rested: left ? after.rested : 0 } } });
    if (figure.value) play.change(character, { system: { mortal: { ...UNMARKED, tried: "" } } });
    if (!left) return play.outcome("good", text("PNP.Pool.Rest.Whole"));
    const next = after.wounds ? text("PNP.Pool.Rest.Next", { days: after.daysToNext }) : undefined;
    play.outcome(figure.value ? "good" : "plain", text("PNP.Pool.Rest.Left", { left }), next);
  },
});
