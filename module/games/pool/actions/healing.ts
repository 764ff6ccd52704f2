import * as v from "valibot";
import type { Text, WorldReader } from "../../../engine";
import {
  anyNumber,
  characterAction,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  text,
  wholeNumber,
} from "../../../engine";
import { defineRoll, isClear, type RollArgs, targetOf } from "../roll-action";
import { BASIC_DIFFICULTY, difficultyFigure, passes } from "../rolling";
import { runningFightOf } from "../round-actions";
import { NO_MORTAL_STATE, stabilized, woundLimit } from "../rules/mortal";
import { afterRest, MAX_REST_DAYS } from "../rules/rest";
import type { PoolCharacter } from "../schema/actor";
import { bodyOf, fateOfCharacter } from "../status";
import { takeAction } from "../take-action";
import { aimAt, aimOnLanding, beyondReach } from "../targeting";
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
  label: "PNP.Pool.Deed.heal",
  button: { label: "PNP.Pool.Short.heal", icon: "hand-bandage", places: ["sheet", "menu"], stays: true },
  fields: ["target", "attribute"],
  needsTarget: true,
  helps: (world, patient) => !healingObjections(patient, world).length,
  attempt: (world, healer, { attribute }) => ({ trait: traitOf(world, healer, { skill: "healing", attribute }) }),
  aim(world, healer, args) {
    const target = patientOf(world, args);
    const obstacles = [...healingObjections(target, world), ...beyondReach(aimAt(world, healer, target))];
    return { difficulty: BASIC_DIFFICULTY, obstacles };
  },
  run(context, healer, attempt, args) {
    const target = patientOf(context, args);
    const who = mention(target);
    context.title = text("PNP.Pool.Heal.Title", { who: mention(healer), target: who });
    const action = takeAction(context, healer, attempt);
    if (!action) return;
    const hopeless = context.once("patient", () => healingObjections(target, context));
    if (!isClear(context, action, [...hopeless, ...beyondReach(aimOnLanding(context, healer, target))])) return;
    if (!passes(context, action, difficultyFigure(context, BASIC_DIFFICULTY)))
      return context.outcome("plain", text("PNP.Pool.Failure"));
    if (["well", "dead"].includes(fateOfCharacter(target, context)))
      return context.outcome("good", text("PNP.Pool.Success"));
    setBody(context, target, stabilized(bodyOf(target)));
    context.outcome("good", text("PNP.Pool.Passed.stabilize"), text("PNP.Pool.After.stabilize", { who }));
  },
});

/** P19 */
export const rest = characterAction("pool", {
  kind: "pool.rest",
  card: "plain",
  args: v.object({ actor: ref, days: anyNumber, care: v.optional(v.boolean(), false) }),
  button: { label: "PNP.Pool.Sheet.Rest", icon: "night-sleep", places: ["sheet"] },
  objections(world, character) {
    const who = { who: mention(character) };
    const state = fateOfCharacter(character, world);
    return [
      ...impossibleUnless(character.system.wounds.value, "PNP.Pool.Refused.Unhurt", who),
      ...objectUnless(state !== "dead", "PNP.Pool.Refused.Dead", who),
      ...objectUnless(state !== "dying" && state !== "doomed", "PNP.Pool.Refused.Unstable", who),
      ...objectUnless(!runningFightOf(world, character), "PNP.Pool.Refused.RestInFight", who),
    ];
  },
  options: ({ rulings }) => [{ args: { days: rulings.pool.restDays } }],
  run(context, character, { care, ...args }) {
    const who = mention(character);
    const rulings = context.rulings.pool;
    const days = wholeNumber(text("PNP.Pool.Rest.Days"), args.days, 1, MAX_REST_DAYS);
    const { value, rested } = character.system.wounds;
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
