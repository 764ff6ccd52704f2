import { compact, uniq } from "es-toolkit";
import { text, type WorldReader } from "../../engine";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { effectDetails } from "../../games/common/effect-text";
import { UNARMED } from "../../games/common/weapons";
import type { EffectData } from "../../games/common/effect-fields";
import { previewRoll } from "../../games/pool/preview";
import type { RollAction, RollArgs } from "../../games/pool/roll-action";
import { skillKey, skillsOf, traitOf } from "../../games/pool/traits";
import { weaponOf } from "../../games/pool/weapons";
import { submitFromClick, withViewedFight } from "../base/click";
import type { FormValues } from "../base/controls";
import { promptForm } from "../base/form";
import { validChosenTargets } from "../targets";
import { tickEveryone } from "./area-fields";
import { countFollower, countHandlers, initialChoices, withShownValues } from "./pool-fields";
import { isForReach, moveIntoReach, offeringMove } from "./reach";
import { argsIn, formContext, nameOfRoll, rollIn } from "./roll-form";
import { previewContext } from "./roll-preview";

/** The form's first values. A skill, weapon or target that cannot be used is refused before there is a window. */
function initialValues(action: RollAction, args: RollArgs, world: WorldReader) {
  const character = world.character(args.actor, "pool");
  const takesTarget = action.fields.includes("target");
  const targets = uniq(args.targets ?? []).flatMap(
    (uuid) => (takesTarget ? world.character(uuid, "pool") : world.find(uuid, "pool"))?.uuid ?? [],
  );
  const trait = args.skill || args.attribute ? traitOf(world, character, args) : undefined;
  const skill = args.skill ? skillKey(character, args.skill) : "";
  const typed = (value: unknown) => (typeof value === "number" ? value : undefined);
  const { actions, ticks } = initialChoices(world, character);
  return {
    kind: nameOfRoll(action),
    target: targets.filter((uuid) => uuid !== character.uuid || action.canHelp),
    area: args.area,
    weapon: weaponOf(character, args.weapon)?.id ?? UNARMED,
    skill,
    untrained: skillsOf(character).some(({ key }) => key === skill) ? [] : compact([skill]),
    attribute: args.attribute ? trait?.attribute : "",
    difficulty: typed(args.difficulty),
    bonus: typed(args.bonus),
    actions: typed(args.actions) ?? Math.max(actions, action.attempt(world, character, args).fewestActions ?? 1),
    free: args.free,
    subdue: args.subdue,
    ticks,
  };
}

export function promptRoll(action: RollAction, given: RollArgs, how: SubmitOptions): Promise<ChatMessage | undefined> {
  const options = withViewedFight(how);
  let effect: EffectData | undefined;
  const read = (values: FormValues) => {
    const world = liveWorld(options.fight);
    const viewer = viewerOf(undefined, world);
    const chosen = rollIn(values);
    const inForm = argsIn(values, world.character(given.actor, "pool"), world);
    const args = chosen.fields.includes("effect") ? { ...inForm, effect } : inForm;
    const preview = previewRoll(world, chosen, args, (uuid) => viewer.knows(uuid));
    return { world, chosen, args, preview, shown: { previewed: preview.pool.dice } };
  };
  let last: ReturnType<typeof read> | undefined;
  let lastSelection: string | undefined;
  const followCount = countFollower();
  return promptForm({
    title: text("PNP.Pool.Form.Title", { who: { who: given.actor } }),
    submitLabel: translate("PNP.Pool.Form.Submit"),
    partial: "pnp-pool-roll-form",
    width: 620,
    initial: initialValues(action, given, liveWorld(options.fight)),
    context(values) {
      // An attribute that was swapped in for one skill or kind of roll must not carry over to the next.
      const selection = `${values.text("kind")} ${values.text("skill")}`;
      if (lastSelection !== undefined && lastSelection !== selection) values.set("attribute", "");
      lastSelection = selection;
      const world = liveWorld(options.fight);
      const character = world.character(given.actor, "pool");
      followCount(values, world, character);
      const does = effect && effectDetails("pool", effect);
      const isForCheck = Boolean(options.check);
      return { ...formContext(values, character, world), isForCheck, effect: effect && { name: effect.name, does } };
    },
    preview(values) {
      last = read(values);
      const { args, preview, world } = last;
      const isOutOfReach = preview.opposition.objections?.some(isForReach);
      return { ...previewContext(preview, world), move: isOutOfReach && moveIntoReach(args, options.fight)?.label };
    },
    actions: (values) => ({
      ...countHandlers(values),
      moveCloser: () => last && moveIntoReach(last.args, options.fight)?.take(),
      tickEveryone() {
        const world = liveWorld(options.fight);
        tickEveryone(values, world.character(given.actor, "pool"), world);
      },
      async pickEffect() {
        const { promptEffect } = await import("../effects/effect-form");
        effect =
          (await promptEffect({ title: translate("PNP.Pool.Form.EffectTitle"), game: "pool", initial: effect })) ??
          effect;
      },
      dropEffect: () => (effect = undefined),
    }),
    retarget(values) {
      const targets = validChosenTargets(liveWorld(options.fight), given.actor, "pool");
      if (targets.length) values.set("target", targets);
    },
    submit(values) {
      const now = read(values);
      const args = withShownValues(now, last?.chosen === now.chosen ? last : undefined);
      return submitFromClick(now.chosen, args, { ...options, ...offeringMove(args, options.fight) });
    },
  });
}
