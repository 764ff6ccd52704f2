// The API's calls for effects, hazards and leaving a fight. They load on demand.
import { pick } from "es-toolkit";
import * as v from "valibot";
import { startAction } from "../applications/base/click";
import { addEffectTo, startHazard } from "../applications/effects/commands";
import { effectDataOf } from "../applications/effects/ready";
import { isKnownSkill } from "../applications/known-skills";
import { completed, type Game, parse, Refusal, text } from "../engine";
import { liveWorld } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import { WITHDRAWALS } from "../games/common/character";
import { effectData } from "../games/common/effect-fields";
import { checkedEffect } from "../games/common/effects";
import { checkedDamage } from "../games/common/hazards";
import { MAX_TARGETS } from "../games/common/several";
import { loadActions } from "../games/on-demand";
import { numeric, parseOptions, PULL_OPTIONS, ROLL_OPTIONS, uuidsOf } from "./arguments";

function targetsIn(who: unknown): [string, ...string[]] {
  const [first, ...others] = new Set(uuidsOf(who));
  if (!first) throw new Refusal("PNP.Macro.NoActor");
  if (others.length >= MAX_TARGETS)
    throw new Refusal("PNP.Bad.TooMany", { name: "actors", max: MAX_TARGETS, count: others.length + 1 });
  return [first, ...others];
}

const modifier = v.strictObject({
  target: v.pipe(v.string(), v.toLowerCase()),
  skill: v.optional(v.string()),
  value: v.union([v.number(), v.nan()]),
  always: v.optional(v.boolean()),
});

const EFFECT_OPTIONS = {
  name: v.optional(v.string()),
  img: v.optional(v.string()),
  modifiers: v.optional(v.array(modifier)),
  damage: numeric,
  rounds: numeric,
  until: v.optional(v.picklist(["scene", "removed"])),
};

function effectIn(given: unknown) {
  const { prompt, mode, force, damage, rounds, until, name = "", ...rest } = parseOptions(EFFECT_OPTIONS, given);
  if (rounds !== undefined && until === "removed") throw new Refusal("PNP.Effect.TwoDurations");
  const effect = { ...rest, damage, harm: damage, rounds, until: rounds === undefined ? until : "rounds" };
  // With a dialog, the name can be left for the user to type.
  const checked = prompt ? completed(effectData, { ...effect, name }, "effect") : checkedEffect({ ...effect, name });
  return { effect: checked, options: { prompt, mode, force } };
}

export async function addEffect(who: unknown, given: unknown): Promise<ChatMessage | undefined> {
  const targets = targetsIn(who);
  const ready = effectDataOf(given);
  const { effect, options } = ready ? { effect: ready, options: { prompt: false } } : effectIn(given);
  const action = (await loadActions()).addEffect;
  return startAction(action, { targets, effect }, options, (rest) => addEffectTo(targets, effect, rest));
}

/** G3: a save is never an action, so the options about actions count for nothing. */
function saveIn(game: Game, given: unknown): object {
  if (game === "cards") return pick(parseOptions(PULL_OPTIONS, given), ["column", "bumps"]);
  const save = pick(parseOptions(ROLL_OPTIONS, given), ["skill", "attribute", "difficulty", "bonus"]);
  if (!save.skill && !save.attribute) throw new Refusal("PNP.Pool.Refused.NoTrait");
  if (save.skill && !isKnownSkill(save.skill)) throw new Refusal("PNP.Hazard.UnknownSkill", { skill: save.skill });
  return save;
}

export function hazard(who: unknown, given: unknown): Promise<ChatMessage | undefined> {
  const targets = targetsIn(who);
  const entries = { name: v.optional(v.string()), damage: numeric, save: v.optional(v.unknown()) };
  const { name, damage, save, ...options } = parseOptions(entries, given);
  const game = liveWorld().findCharacter(targets[0])?.game ?? "pool";
  if (!options.prompt) checkedDamage(game, damage);
  return startHazard(
    game,
    targets,
    { name, damage, save: save === undefined || save === null ? undefined : saveIn(game, save) },
    options,
  );
}

export async function withdraw(who: unknown, given: unknown): Promise<ChatMessage | undefined> {
  const how = parse(v.nullable(v.picklist(WITHDRAWALS)), given, text("PNP.Withdraw.Way"));
  return submit((await loadActions()).withdraw, { targets: targetsIn(who), how });
}
