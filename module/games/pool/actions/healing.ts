import * as v from "valibot";
import type { ActionContext, Text, WorldReader } from "../../../engine";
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
import type { Rested } from "../../common/game";
import { distance } from "../areas/distance";
import { defineRoll, type RollArgs } from "../roll-action";
import { BASIC_DIFFICULTY, meetsDifficultyWithOdds } from "../rolling";
import { runningFightOf } from "../round-actions";
import { afterRest, MAX_REST_DAYS } from "../rules/rest";
import { NO_MORTAL_STATE, type PoolCharacter } from "../schema/actor";
import { changeMortal, fateOf, woundsOf } from "../status";
import { isSubdued, wake } from "../subdue";
import { takeAction } from "../take-action";
import { distanceOnLanding, mayLand, reachObjections, targetOf } from "../targeting";
import { traitOf } from "../traits";
import { clearScene } from "./scene";
import { stabilize } from "./survival";

function patientOf(world: WorldReader, args: RollArgs): PoolCharacter {
  const patient = targetOf(world, args);
  if (!patient) throw new Refusal("PNP.Pool.Refused.NoPatient");
  return patient;
}

const HEALING_REFUSALS = {
  well: "PNP.Pool.Refused.NotDying",
  stable: "PNP.Pool.Refused.Stable",
  doomed: "PNP.Pool.Refused.Doomed",
  dead: "PNP.Pool.Refused.Dead",
  dying: undefined,
};

function healingObjections(patient: PoolCharacter, world: WorldReader): Text[] {
  const key = !isSubdued(patient, world) && HEALING_REFUSALS[fateOf(patient, world)];
  return key ? [text(key, { who: mention(patient) })] : [];
}

/** P23, P26: Healing stabilizes the dying, and brings round the subdued. It heals no wound. */
export const heal = defineRoll({
  kind: "pool.heal",
  card: "action",
  label: "PNP.Pool.Deed.heal",
  button: { label: "PNP.Pool.Short.heal", icon: "hand-bandage", places: ["sheet", "menu"], stays: true },
  fields: ["target", "attribute"],
  needsTarget: true,
  canHelp: (world, patient) => !healingObjections(patient, world).length,
  nobodyToHelp: "PNP.Pool.Refused.NobodyDying",
  attempt: (world, healer, { attribute }) => ({ trait: traitOf(world, healer, { skill: "healing", attribute }) }),
  opposition(world, healer, args) {
    const patient = patientOf(world, args);
    const outOfReach = reachObjections(patient, distance(world, healer, patient));
    return { difficulty: BASIC_DIFFICULTY, objections: [...healingObjections(patient, world), ...outOfReach] };
  },
  run(context, healer, attempt, args) {
    const patient = patientOf(context, args);
    context.title = text("PNP.Pool.Heal.Title", { who: mention(healer), target: mention(patient) });
    const action = takeAction(context, healer, attempt);
    if (!action) return;
    const objections = context.once("patient", () => healingObjections(patient, context));
    const outOfReach = reachObjections(patient, distanceOnLanding(context, healer, patient));
    if (!mayLand(context, action, [...objections, ...outOfReach])) return;
    if (!meetsDifficultyWithOdds(context, action)) return context.outcome("plain", text("PNP.Pool.Failure"));
    if (["well", "dead"].includes(fateOf(patient, context))) context.outcome("good", text("PNP.Pool.Success"));
    else if (isSubdued(patient, context)) context.outcome("good", text("PNP.Pool.Success"), wake(context, patient));
    else stabilize(context, patient);
  },
});

/** P19: rest does nothing for the dead or the dying. */
export function restObjections(character: PoolCharacter, world: WorldReader): Text[] {
  const who = { who: mention(character) };
  const fate = fateOf(character, world);
  return [
    ...objectUnless(fate !== "dead", "PNP.Pool.Refused.Dead", who),
    ...objectUnless(fate !== "dying" && fate !== "doomed", "PNP.Pool.Refused.Unstable", who),
  ];
}

/** Checks the length of a rest, and makes it the card's subtitle. */
function beginRest(context: ActionContext, given: unknown, care: boolean) {
  const days = wholeNumber(text("PNP.Pool.Rest.Days"), given, 1, MAX_REST_DAYS);
  const label = text(care ? "PNP.Pool.Rest.WithCare" : "PNP.Pool.Rest.Alone", { days });
  context.subtitle = label;
  return { days, care, label };
}

/** P19: heals a character's wounds. The GM can overrule how many by the figure's `key`. */
function healByRest(
  context: ActionContext,
  character: PoolCharacter,
  { days, care, label }: ReturnType<typeof beginRest>,
  shown: { key: string; name: Text },
): Rested {
  const { rested } = character.system.wounds;
  const wounds = woundsOf(character, context);
  const after = afterRest({ wounds, rested, days, care }, context.rulings.pool.restDays);
  const figure = context.figure(shown.key, shown.name, [{ label, value: wounds - after.wounds }], { max: wounds });
  context.show({ type: "figure", figure });
  const left = wounds - figure.value;
  context.change(character, { system: { wounds: { value: left, rested: left ? after.rested : 0 } } });
  if (figure.value) changeMortal(context, character, { ...NO_MORTAL_STATE, tried: "" });
  if (!left) return { tone: "good", result: text("PNP.Pool.Rest.Whole") };
  const detail = after.wounds ? text("PNP.Pool.Rest.Next", { days: after.daysToNext }) : undefined;
  return { tone: figure.value ? "good" : "plain", result: text("PNP.Pool.Rest.Left", { left }), detail };
}

/** P19 */
export const rest = characterAction("pool", {
  kind: "pool.rest",
  card: "plain",
  args: v.object({ actor: ref, days: anyNumber, care: v.optional(v.boolean(), false) }),
  button: { label: "PNP.Pool.Sheet.Rest", icon: "night-sleep", places: ["sheet"] },
  objections(world, character) {
    const who = { who: mention(character) };
    return [
      ...impossibleUnless(character.system.wounds.value, "PNP.Pool.Refused.Unhurt", who),
      ...restObjections(character, world),
      ...objectUnless(!runningFightOf(world, character), "PNP.Pool.Refused.RestInFight", who),
    ];
  },
  options: ({ rulings }) => [{ args: { days: rulings.pool.restDays } }],
  run(context, character, { days, care }) {
    context.title = text("PNP.Pool.Rest.Title", { who: mention(character) });
    const shown = { key: "healed", name: text("PNP.Pool.Rest.Healed") };
    const { tone, result, detail } = healByRest(context, character, beginRest(context, days, care), shown);
    context.outcome(tone, result, detail);
  },
});

/** G7: one hero's part in the party's rest. */
export function restWithParty(
  context: ActionContext,
  character: PoolCharacter,
  { days = context.rulings.pool.restDays, care }: { days?: unknown; care: boolean },
): Rested {
  const begun = beginRest(context, days, care);
  const [detail] = restObjections(character, context);
  if (detail) return { tone: "bad", result: text("PNP.Party.Rest.Cannot"), detail, isRefused: true };
  clearScene(context, character);
  if (!character.system.wounds.value) return { tone: "good", result: text("PNP.Party.Rest.Rested") };
  const name = text("PNP.Party.Rest.Healed", { who: mention(character) });
  return healByRest(context, character, begun, { key: `healed ${character.uuid}`, name });
}
