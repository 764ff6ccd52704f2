// What the dialogs for rolls, moves and obstacles share.
import { compact, isEqual } from "es-toolkit";
import { signed, part, sumOf, text, type WorldReader } from "../../engine";
import { isTickedOnSheet, modifiersOf, type OwnedModifier } from "../../games/common/modifiers";
import { hasFled } from "../../games/common/withdrawal";
import type { Choices, Pool } from "../../games/pool/dice-pool";
import type { RollAction } from "../../games/pool/roll-action";
import { actionsSoFar } from "../../games/pool/round-actions";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { currentRound } from "../../games/pool/status";
import type { FormValues } from "../base/controls";
import type { Handlers } from "../base/windows";
import { alliesFirst, chosenTargets, targetChoices } from "../targets";

/** The values that every dialog starts with. */
export function initialChoices(world: WorldReader, character: PoolCharacter) {
  const ticks = modifiersOf(character, (_, item) => isTickedOnSheet(item)).map(({ id }) => id);
  return { actions: actionsSoFar(world, character).declared, ticks };
}

/** P5: the count of actions is asked for only until the round's first roll fixes it. */
export const asksCount = (world: WorldReader, character: PoolCharacter): boolean =>
  !actionsSoFar(world, character).used;

/** P5: gives a function that resets a dialog's count of actions in a new round, or when another is declared. */
export function countFollower() {
  let last: string | undefined;
  return (values: FormValues, world: WorldReader, character: PoolCharacter): void => {
    const { declared } = actionsSoFar(world, character);
    const now = `${currentRound(character, world)} ${declared}`;
    if (last !== undefined && last !== now) values.set("actions", Math.max(1, declared));
    last = now;
  };
}

export function readChoices(values: FormValues, world: WorldReader, character: PoolCharacter): Choices {
  return {
    actions: asksCount(world, character) ? values.number("actions") : undefined,
    bonus: values.number("bonus"),
    complications: values.number("complications"),
    ticks: values.all("ticks"),
  };
}

/** The values of the shared inputs and of those named, so that a redraw keeps them. */
export const inputValues = (values: FormValues, ...names: string[]) =>
  Object.fromEntries(["actions", "bonus", "complications", ...names].map((name) => [name, values.get(name)]));

export const countHandlers = (values: FormValues): Handlers => ({
  setActions: ({ dataset }) => values.set("actions", Number(dataset.count)),
});

/** A pool's parts, with one more if P4 raised it, and a checkbox for each optional modifier. */
export function poolView({ parts, dice, optional }: Pool, ticked: readonly string[] = [], more: OwnedModifier[] = []) {
  return {
    dice,
    parts: [...parts, ...part(dice ? "PNP.Pool.Part.AlwaysOne" : "PNP.Pool.Part.NeverBelow", dice - sumOf(parts))],
    ticks: [...optional, ...more].map(({ id, name, value, target }) => {
      const key = target === "damage" ? "PNP.Pool.Form.TickDamage" : "PNP.Pool.Form.Tick";
      return { id, ticked: ticked.includes(id), label: text(key, { name, value: signed(value) }) };
    }),
  };
}

/**
 * Adds the numbers that the dialog last showed to the arguments, so that the referee refuses a roll that has changed
 * since. Enter can be pressed before the last keystroke is drawn, and then the current numbers are used.
 */
export function withShownValues<Args, Shown>(
  now: { args: Args; shown: Shown },
  last: typeof now | undefined,
): Args & Shown {
  return { ...now.args, ...(last && isEqual(last.args, now.args) ? last : now).shown };
}

/** Whom this user can pick for a roll. One that helps lists allies first. Someone who has fled stays only if `chosen`. */
export function rollTargets(action: RollAction, character: PoolCharacter, world: WorldReader, chosen: string[] = []) {
  const others = targetChoices(world, character.uuid, "pool", [...chosen, ...chosenTargets()]).filter(
    ({ uuid }) => chosen.includes(uuid) || !hasFled(world.character(uuid, "pool")),
  );
  if (!action.canHelp) return others;
  const everyone = alliesFirst(world, character.uuid, [...others, character]);
  return everyone.filter(({ uuid }) => action.canHelp?.(world, world.character(uuid, "pool"), character));
}

/** The targets in a roll's form. They are ticked boxes, or one entry of a list, which holds several between spaces. */
export const targetsIn = (values: FormValues): string[] =>
  compact(values.all("target").flatMap((each) => each.split(" ")));
