import type { ActionContext, TextArg, WorldReader } from "../../../engine";
import { defineAction, mention, text } from "../../../engine";
import { beginHazard } from "../../common/hazards";
import { forOneOfSeveral } from "../../common/several";
import { frameName } from "../attack/frame";
import { armorOf } from "../attack/profile";
import { enteredBumps, passesTest } from "../contests";
import { harmFrom, showHarm, takeHarm } from "../harm";
import { HAZARD, type Save } from "../hazard-args";
import { gmChoice, nextPull } from "../pulls";
import { type Frame, FRAMES, isPhysical } from "../rules/frames";
import { hitChance } from "../rules/odds";
import type { CardCharacter } from "../schema/actor";
import { frameOf, hasCards, isOut } from "../status";
import { skipTurnIfOut } from "../take-turn";

const canSave = (world: WorldReader, target: CardCharacter): boolean => hasCards(target) && !isOut(target, world);

/** G3: a fixed harm less armor, and at least 1. */
function harmOf(target: CardCharacter, frame: Frame, name: TextArg, damage: number) {
  return harmFrom([{ label: name, value: damage }, ...armorOf(target, frame)]);
}

/** The harm that a hazard would do to a target, and the exact chance that they do not save. */
export function previewHazard(world: WorldReader, target: CardCharacter, damage: number, save?: Save) {
  const { harm } = harmOf(target, "physical", "", damage);
  if (!save || !canSave(world, target)) return { harm, chance: 1 };
  return { harm, chance: 1 - hitChance(nextPull(target, save, enteredBumps(save.bumps))) };
}

function passesSave(context: ActionContext, target: CardCharacter, { column, bumps }: Save): boolean {
  const key = `save ${target.uuid}`;
  const request = { key, label: text("PNP.Hazard.Save"), column, parts: enteredBumps(bumps) };
  return context.once(`${key} able`, () => canSave(context, target)) && passesTest(context, target, request);
}

/** C21: a fall or a fire is physical, even during an argument. In such a fight the GM can pick another track. */
function chosenFrame(context: ActionContext, target: CardCharacter): Frame {
  const key = `frame ${target.uuid}`;
  if (context.once(key, () => isPhysical(frameOf(target, context) ?? "physical"))) return "physical";
  const options = FRAMES.map((value) => ({ value, label: frameName(value) }));
  return gmChoice<Frame>(context, key, text("PNP.Hazard.Track"), "physical", options);
}

/** G3: harm to each target who does not save. */
export const hazard = defineAction({
  ...HAZARD,
  by: "gm",
  card: "attack",
  run(context, { save, ...args }) {
    const { name, damage, targets } = beginHazard(context, "cards", args);
    for (const target of targets) {
      forOneOfSeveral(context, target, () => {
        const hit = !save || !passesSave(context, target, save);
        context.strike({ targets: [target.uuid], hit }, () => {
          if (!hit)
            return context.outcome(
              "good",
              text("PNP.Hazard.Avoided"),
              text("PNP.Hazard.Avoids", { who: mention(target) }),
            );
          const frame = chosenFrame(context, target);
          const harm = takeHarm(context, target, frame, harmOf(target, frame, name, damage));
          showHarm(context, target, harm, text("PNP.Hazard.Harmed", { harm }), [], "bad");
        });
      });
    }
    if (context.run.applies) skipTurnIfOut(context, targets);
  },
});
