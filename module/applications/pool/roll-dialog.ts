import { text } from "../../engine/text";
import type { WorldReader } from "../../engine/world-reader";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry/notices";
import type { SubmitOptions } from "../../foundry/socket/submit";
import { isTickedOnSheet, modifiersOf } from "../../games/common/modifiers";
import { UNARMED } from "../../games/common/weapons";
import { type RollName, ROLLS } from "../../games/pool/actions/deeds";
import { previewRoll } from "../../games/pool/preview";
import type { RollArgs } from "../../games/pool/roll-action";
import { roundActionsOf, runningFightOf } from "../../games/pool/round-actions";
import { skillKey, traitOf } from "../../games/pool/traits";
import { weaponOf } from "../../games/pool/weapons";
import { act, inFightInView } from "../base/act";
import type { FormValues } from "../base/controls";
import { askForm } from "../base/form";
import { chosenAgainst } from "../targets";
import { argsIn, deedIn, formContext, takesTarget } from "./roll-form";
import { previewContext } from "./roll-preview";

/** The form as it opens. A skill, weapon or target that cannot be used is refused before there is a window. */
function initialValues(deed: RollName, args: RollArgs, world: WorldReader) {
  const character = world.character(args.actor, "pool");
  const place = runningFightOf(world, character);
  const [target] = (args.targets ?? []).flatMap((uuid) => {
    return (takesTarget(deed) ? world.character(uuid, "pool") : world.find(uuid, "pool"))?.uuid ?? [];
  });
  const trait = args.skill || args.attribute ? traitOf(world, character, args) : undefined;
  const declared = place && roundActionsOf(place).declared;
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

export function promptRoll(deed: RollName, given: RollArgs, stated: SubmitOptions): Promise<ChatMessage | undefined> {
  const options = inFightInView(stated);
  const foresee = (values: FormValues) => {
    const world = liveWorld(options.fight);
    const viewer = viewerOf(undefined, world);
    const args = argsIn(values, world.character(given.actor, "pool"), world);
    const seen = previewRoll(world, deedIn(values), args, (uuid) => viewer.knows(uuid));
    return { world, args, seen, asked: JSON.stringify([deedIn(values), args]) };
  };
  let shown: ReturnType<typeof foresee> | undefined;
  let rolling: string | undefined;
  return askForm({
    title: text("PNP.Pool.Form.Title", { who: { who: given.actor } }),
    submitLabel: translate("PNP.Pool.Form.Submit"),
    partial: "pnp-pool-roll-form",
    width: 620,
    initial: initialValues(deed, given, liveWorld(options.fight)),
    context(values) {
      // An attribute that was swapped in for one skill or kind of roll must not follow to the next.
      const now = `${deedIn(values)} ${values.text("skill")}`;
      if (rolling !== undefined && rolling !== now) values.set("attribute", "");
      rolling = now;
      const world = liveWorld(options.fight);
      return formContext(values, world.character(given.actor, "pool"), world);
    },
    preview(values) {
      shown = foresee(values);
      return previewContext(shown.seen, shown.args, shown.world);
    },
    actions: (values) => ({ setActions: ({ dataset }) => values.set("actions", Number(dataset.count)) }),
    retarget(values) {
      const [target] = chosenAgainst(liveWorld(options.fight), given.actor, "pool");
      if (target) values.set("target", target);
    },
    submit(values) {
      const now = foresee(values);
      // Enter can outrun the redraw for the last keystroke. Otherwise it is the pool on screen that must still hold.
      const { dice } = (shown?.asked === now.asked ? shown : now).seen.pool;
      return act(ROLLS[deedIn(values)], { ...now.args, previewed: dice }, options);
    },
  });
}
