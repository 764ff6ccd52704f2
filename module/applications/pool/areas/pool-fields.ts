import { sumOf } from "../../../engine/lines";
import { text } from "../../../engine/text";
import type { PoolCharacter } from "../../../engine/world";
import type { WorldReader } from "../../../engine/world-reader";
import { isTickedOnSheet, modifiersOf } from "../../../games/common/modifiers";
import { type Attempt, type Choices, poolFor } from "../../../games/pool/dice-pool";
import { roundActionsOf, runningFightOf } from "../../../games/pool/round-actions";
import type { FormValues } from "../../base/controls";
import { signed } from "../../base/helpers";
import type { Handlers } from "../../base/windows";

function tally(world: WorldReader, character: PoolCharacter): { declared: number; used: number } {
  const place = runningFightOf(world, character);
  return place ? roundActionsOf(place) : { declared: 1, used: 0 };
}

export function initialChoices(world: WorldReader, character: PoolCharacter) {
  const ticks = modifiersOf(character, isTickedOnSheet).map(({ id }) => id);
  return { actions: tally(world, character).declared, ticks };
}

/** P5: the count of actions is asked for only until the round's first roll fixes it. */
export function choicesIn(values: FormValues, world: WorldReader, character: PoolCharacter): Choices {
  return {
    actions: tally(world, character).used ? undefined : values.number("actions"),
    ...{ bonus: values.number("bonus"), complications: values.number("complications"), ticks: values.all("ticks") },
  };
}

export function poolFields(values: FormValues, world: WorldReader, character: PoolCharacter) {
  const [actions, bonus, complications] = ["actions", "bonus", "complications"].map((name) => values.get(name));
  return { counts: !tally(world, character).used, typed: { actions, bonus, complications } };
}

export const poolActions = (values: FormValues): Handlers => ({
  setActions: ({ dataset }) => values.set("actions", Number(dataset.count)),
});

/** The itemised pool, and what `chanceWith` makes of it as one, two or three actions. */
export function poolPreview(
  world: WorldReader,
  character: PoolCharacter,
  attempt: Attempt,
  chanceWith: (dice: number) => number | undefined,
) {
  const { parts, dice, actions, optional, objections } = poolFor(world, character, attempt);
  const short = dice - sumOf(parts);
  const floor = { label: text(dice ? "PNP.Pool.Part.AlwaysOne" : "PNP.Pool.Part.NeverBelow"), value: short };
  const counts = world.preferences.showOdds && !tally(world, character).used ? [1, 2, 3] : [];
  return {
    ...{ dice, objections, parts: short ? [...parts, floor] : parts },
    ticks: optional.map(({ id, item, value }) => ({
      ...{ id, ticked: attempt.choices?.ticks?.includes(id) },
      label: text("PNP.Pool.Form.Tick", { name: item.name, value: signed(value) }),
    })),
    gambles: counts.flatMap((count) => {
      const choices = { ...attempt.choices, actions: count };
      const chance = chanceWith(poolFor(world, character, { ...attempt, choices }).dice);
      const label = count > 1 ? text("PNP.Pool.Part.Actions", { actions: count }) : text("PNP.Pool.Form.OneAction");
      return chance === undefined ? [] : { count, label, chance, chosen: count === actions };
    }),
  };
}
