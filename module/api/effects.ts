// The API's calls for effects, hazards and leaving a fight. They load on demand.
import { pick } from "es-toolkit";
import * as v from "valibot";
import { addEffectTo, startHazard, withCopiesWarning } from "../applications/effects/commands";
import { effectDataOf, readyEffectNamed } from "../applications/effects/ready";
import { isKnownSkill, requireKnownSkill } from "../applications/known-skills";
import { checkArguments, completed, type Game, parse, Refusal, text } from "../engine";
import { localize, notify } from "../foundry";
import { liveWorld } from "../foundry/live/world";
import { submit } from "../foundry/socket/submit";
import { WITHDRAWALS } from "../games/common/character";
import { effectData } from "../games/common/effect-fields";
import { checkedEffect } from "../games/common/effects";
import { checkedDamage } from "../games/common/hazards";
import { loadActions } from "../games/on-demand";
import { numeric, parseOptions, PULL_OPTIONS, ROLL_OPTIONS } from "./arguments";
import { targetsIn } from "./targets";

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
  return { effect: checked, prompt, options: { mode, force } };
}

export async function addEffect(who: unknown, given: unknown): Promise<ChatMessage | undefined> {
  const targets = targetsIn(who);
  const ready = typeof given === "string" ? await readyEffectNamed(given) : effectDataOf(given);
  const { effect, prompt, options } = ready ? { effect: ready, prompt: false, options: {} } : effectIn(given);
  if (prompt) return addEffectTo(targets, effect, options);
  const message = await submit((await loadActions()).addEffect, { targets, effect }, options);
  for (const { target, skill } of effect.modifiers)
    if (target === "skill" && !isKnownSkill(skill)) notify("warn", localize(text("PNP.Item.UnknownSkill", { skill })));
  return withCopiesWarning(targets, message);
}

/** G3: a save is never an action, so the options about actions count for nothing. */
function saveIn(game: Game, given: unknown): object {
  checkArguments("save", given);
  if (game === "cards") return pick(parseOptions(PULL_OPTIONS, given), ["column", "bumps"]);
  const save = pick(parseOptions(ROLL_OPTIONS, given), ["skill", "attribute", "difficulty", "bonus"]);
  if (!save.skill && !save.attribute) throw new Refusal("PNP.Pool.Refused.NoTrait");
  requireKnownSkill(save.skill);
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
  const targets = targetsIn(who);
  return withCopiesWarning(targets, await submit((await loadActions()).withdraw, { targets, how }));
}
