import { sumOf } from "../../../engine/lines";
import type { Stage } from "../../../engine/world-reader";
import type { PoolCharacter } from "../../../engine/world";
import { isTickedOnSheet, modifiersOf } from "../../../games/common/modifiers";
import { type Attempt, type Choices, poolFor } from "../../../games/pool/dice-pool";
import { inFight, tallyOf } from "../../../games/pool/round-actions";
import { text } from "../../../engine/text";
import type { FormValues } from "../../base/controls";
import { signed } from "../../base/helpers";
import type { Actions } from "../../base/windows";

function tally(stage: Stage, character: PoolCharacter): { declared: number; used: number } {
  const place = inFight(stage, character);
  return place ? tallyOf(place) : { declared: 1, used: 0 };
}

export function initialChoices(stage: Stage, character: PoolCharacter) {
  const ticks = modifiersOf(character, isTickedOnSheet).map(({ id }) => id);
  return { actions: tally(stage, character).declared, ticks };
}

/** P5: the count of actions is asked for only until the round's first roll fixes it. */
export function choicesIn(values: FormValues, stage: Stage, character: PoolCharacter): Choices {
  return {
    actions: tally(stage, character).used ? undefined : values.number("actions"),
    ...{ bonus: values.number("bonus"), complications: values.number("complications"), ticks: values.all("ticks") },
  };
}

export function poolFields(values: FormValues, stage: Stage, character: PoolCharacter) {
  const [actions, bonus, complications] = ["actions", "bonus", "complications"].map((name) => values.get(name));
  return { counts: !tally(stage, character).used, typed: { actions, bonus, complications } };
}

export const poolActions = (values: FormValues): Actions => ({
  setActions: ({ dataset }) => values.set("actions", Number(dataset.count)),
});

/** The itemised pool, and what `chanceWith` makes of it as one, two or three actions. */
export function poolPreview(
  stage: Stage,
  character: PoolCharacter,
  attempt: Attempt,
  chanceWith: (dice: number) => number | undefined,
) {
  const { parts, dice, actions, optional, objections } = poolFor(stage, character, attempt);
  const short = dice - sumOf(parts);
  const floor = { label: text(dice ? "PNP.Pool.Part.AlwaysOne" : "PNP.Pool.Part.NeverBelow"), value: short };
  const counts = stage.preferences.showOdds && !tally(stage, character).used ? [1, 2, 3] : [];
  return {
    ...{ dice, objections, parts: short ? [...parts, floor] : parts },
    ticks: optional.map(({ id, item, value }) => ({
      ...{ id, ticked: attempt.choices?.ticks?.includes(id) },
      label: text("PNP.Pool.Form.Tick", { name: item.name, value: signed(value) }),
    })),
    gambles: counts.flatMap((count) => {
      const choices = { ...attempt.choices, actions: count };
      const chance = chanceWith(poolFor(stage, character, { ...attempt, choices }).dice);
      const label = count > 1 ? text("PNP.Pool.Part.Actions", { actions: count }) : text("PNP.Pool.Form.OneAction");
      return chance === undefined ? [] : { count, label, chance, chosen: count === actions };
    }),
  };
}
