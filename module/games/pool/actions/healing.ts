import * as v from "valibot";
import { defineAction } from "../../../engine/action";
import { anyNumber, ref } from "../../../engine/intent";
import { Refusal, wholeNumber } from "../../../engine/refusal";
import { mention, type Text, text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { distance } from "../areas/distance";
import type { RollArgs } from "../roll-action";
import { BASIC_DIFFICULTY, defineRoll, distanceOnLanding, figureOf, isClear, targetOf } from "../roll-action";
import { passes } from "../rolling";
import { runningFightOf } from "../round-actions";
import { NO_MORTAL_STATE, stabilized, woundLimit } from "../rules/mortal";
import { afterRest, MAX_REST_DAYS } from "../rules/rest";
import { bodyOf, fateOfCharacter } from "../status";
import { takeAction } from "../take-action";
import { beyondReach } from "../targeting";
import { traitOf } from "../traits";
import { setBody } from "./survival";

function patientOf(world: WorldReader, args: RollArgs): PoolCharacter {
  const patient = targetOf(world, args);
  if (!patient) throw new Refusal("PNP.Pool.Refused.NoPatient");
  return patient;
}

function healingObjections(patient: PoolCharacter, world: WorldReader): Text[] {
  const key = {
    well: "PNP.Pool.Refused.NotDying",
    stable: "PNP.Pool.Refused.Stable",
    doomed: "PNP.Pool.Refused.Doomed",
    dead: "PNP.Pool.Refused.Dead",
    dying: undefined,
  }[fateOfCharacter(patient, world)];
  return key ? [text(key, { who: mention(patient) })] : [];
}

/** P23: Healing stabilizes the dying. It heals no wound. */
export const heal = defineRoll({
  kind: "pool.heal",
  card: "action",
  attempt: (world, healer, { attribute }) => ({ trait: traitOf(world, healer, { skill: "healing", attribute }) }),
  aim(world, healer, args) {
    const target = patientOf(world, args);
    const obstacles = [
      ...healingObjections(target, world),
      ...beyondReach({ target, apart: distance(world, healer, target) }),
    ];
    return { difficulty: BASIC_DIFFICULTY, obstacles };
  },
  run(context, healer, attempt, args) {
    const target = patientOf(context, args);
    const who = mention(target);
    context.title = text("PNP.Pool.Heal.Title", { who: mention(healer), target: who });
    const action = takeAction(context, healer, attempt);
    if (!action) return;
    const hopeless = context.once("patient", () => healingObjections(target, context));
    if (
      !isClear(context, action, [
        ...hopeless,
        ...beyondReach({ target, apart: distanceOnLanding(context, healer, target) }),
      ])
    )
      return;
    if (!passes(context, action, figureOf(context, BASIC_DIFFICULTY)))
      return context.outcome("plain", text("PNP.Pool.Failure"));
    if (["well", "dead"].includes(fateOfCharacter(target, context)))
      return context.outcome("good", text("PNP.Pool.Success"));
    setBody(context, target, stabilized(bodyOf(target)));
    context.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
  },
});

/** P19 */
export const rest = defineAction({
  kind: "pool.rest",
  by: "owner",
  card: "plain",
  args: v.object({ actor: ref, days: anyNumber, care: v.optional(v.boolean(), false) }),
  run(context, { actor, care, ...args }) {
    const character = context.character(actor, "pool");
    const who = mention(character);
    const rulings = context.rulings.pool;
    const days = wholeNumber(text("PNP.Pool.Rest.Days"), args.days, 1, MAX_REST_DAYS);
    const { value, rested } = character.system.wounds;
    const state = fateOfCharacter(character, context);
    if (!value) throw new Refusal("PNP.Pool.Refused.Unhurt", { who });
    context.require(state !== "dead", "PNP.Pool.Refused.Dead", { who });
    context.require(state === "well" || state === "stable" || state === "dead", "PNP.Pool.Refused.Unstable", { who });
    context.require(!runningFightOf(context, character), "PNP.Pool.Refused.RestInFight", { who });
    context.title = text("PNP.Pool.Rest.Title", { who });
    context.subtitle = text(care ? "PNP.Pool.Rest.WithCare" : "PNP.Pool.Rest.Alone", { days });

    const wounds = Math.min(value, woundLimit(character.system.rank, rulings));
    const after = afterRest({ wounds, rested, days, care }, rulings.restDays);
    const parts = [{ label: context.subtitle, value: wounds - after.wounds }];
    const figure = context.figure("healed", text("PNP.Pool.Rest.Healed"), parts, { max: wounds });
    context.show({ type: "figure", figure });
    const left = wounds - figure.value;
    context.change(character, { system: { wounds: { value: left, rested: left ? after.rested : 0 } } });
    if (figure.value) context.change(character, { system: { mortal: { ...NO_MORTAL_STATE, tried: "" } } });
    if (!left) return context.outcome("good", text("PNP.Pool.Rest.Whole"));
    const next = after.wounds ? text("PNP.Pool.Rest.Next", { days: after.daysToNext }) : undefined;
    context.outcome(figure.value ? "good" : "plain", text("PNP.Pool.Rest.Left", { left }), next);
  },
});
