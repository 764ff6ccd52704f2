import { translate } from "../../foundry/notices";
import type { Stage } from "../../engine/world-reader";
import { liveStage } from "../../foundry/live/world";
import { viewerOf } from "../../foundry/live/viewer";
import { isTickedOnSheet, modifiersOf } from "../../games/common/modifiers";
import type { DeedArgs } from "../../games/pool/roll-action";
import { DEEDS, type DeedName } from "../../games/pool/actions/deeds";
import { forecast } from "../../games/pool/preview";
import { inFight, tallyOf } from "../../games/pool/round-actions";
import { skillKey, traitOf } from "../../games/pool/traits";
import { weaponOf } from "../../games/pool/weapons";
import type { StateOptions } from "../../foundry/socket/submit";
import { text } from "../../engine/text";
import { UNARMED } from "../../games/common/weapons";
import { act, inFightInView } from "../base/act";
import type { FormValues } from "../base/controls";
import { askForm } from "../base/form";
import { chosenAgainst } from "../targets";
import { argsIn, deedIn, formContext, takesTarget } from "./roll-form";
import { previewContext } from "./roll-preview";

/** The form as it opens. A skill, weapon or target that cannot be used is refused before there is a window. */
function initialValues(deed: DeedName, args: DeedArgs, stage: Stage) {
  const character = stage.character(args.actor, "pool");
  const place = inFight(stage, character);
  const [target] = (args.targets ?? []).flatMap((uuid) => {
    return (takesTarget(deed) ? stage.character(uuid, "pool") : stage.find(uuid, "pool"))?.uuid ?? [];
  });
  const trait = args.skill || args.attribute ? traitOf(stage, character, args) : undefined;
  const declared = place && tallyOf(place).declared;
  return {
    ...{ deed, target: target === character.uuid && deed !== "heal" ? "" : target },
    weapon: weaponOf(character, args.weapon)?.id ?? UNARMED,
    skill: args.skill ? skillKey(character, args.skill) : "",
    attribute: args.attribute ? trait?.attribute : "",
    difficulty: typeof args.difficulty === "number" ? args.difficulty : undefined,
    bonus: typeof args.bonus === "number" ? args.bonus : undefined,
    actions: typeof args.actions === "number" ? args.actions : Math.max(declared ?? 1, deed === "seize" ? 2 : 1),
    free: args.free,
    ticks: modifiersOf(character, isTickedOnSheet).map(({ id }) => id),
  };
}

export function promptRoll(deed: DeedName, given: DeedArgs, stated: StateOptions): Promise<ChatMessage | undefined> {
  const options = inFightInView(stated);
  const foresee = (values: FormValues) => {
    const stage = liveStage(options.fight);
    const viewer = viewerOf(undefined, stage);
    const args = argsIn(values, stage.character(given.actor, "pool"), stage);
    const seen = forecast(stage, deedIn(values), args, (uuid) => viewer.knows(uuid));
    return { stage, args, seen, asked: JSON.stringify([deedIn(values), args]) };
  };
  let shown: ReturnType<typeof foresee> | undefined;
  let rolling: string | undefined;
  return askForm({
    title: text("PNP.Pool.Form.Title", { who: { who: given.actor } }),
    submitLabel: translate("PNP.Pool.Form.Submit"),
    partial: "pnp-pool-roll-form",
    width: 620,
    initial: initialValues(deed, given, liveStage(options.fight)),
    context(values) {
      // An attribute that was swapped in for one skill or kind of roll must not follow to the next.
      const now = `${deedIn(values)} ${values.text("skill")}`;
      if (rolling !== undefined && rolling !== now) values.set("attribute", "");
      rolling = now;
      const stage = liveStage(options.fight);
      return formContext(values, stage.character(given.actor, "pool"), stage);
    },
    preview(values) {
      shown = foresee(values);
      return previewContext(shown.seen, shown.args, shown.stage);
    },
    actions: (values) => ({ setActions: ({ dataset }) => values.set("actions", Number(dataset.count)) }),
    retarget(values) {
      const [target] = chosenAgainst(liveStage(options.fight), given.actor, "pool");
      if (target) values.set("target", target);
    },
    submit(values) {
      const now = foresee(values);
      // Enter can outrun the redraw for the last keystroke. Otherwise it is the pool on screen that must still hold.
      const { dice } = (shown?.asked === now.asked ? shown : now).seen.pool;
      return act(DEEDS[deedIn(values)], { ...now.args, previewed: dice }, options);
    },
  });
}
