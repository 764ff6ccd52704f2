// The arithmetic of Foundry's own Active Effects: what each change adds to a rating or a roll.
import { clamp, groupBy, sum } from "es-toolkit";
import { type Game, valueAt } from "../../engine";
import { nameKey } from "../../games";
import { countsInGame } from "../../games/common/effect-text";
import { modifier } from "../../games/common/items";
import { ACTOR_FIELDS } from "../../games/schema";

/** One change of an Active Effect. Its `type` has the name that generation 14 gives it. */
export interface EffectChange {
  key: string;
  type: string;
  value: unknown;
}

/** An actor's `system`, as it is stored and as Foundry has prepared it. */
export interface ChangedActor {
  game: Game;
  stored: unknown;
  prepared: unknown;
}

const OPERATIONS = new Map<string, (now: number, value: number) => number>([
  ["add", (now, value) => now + value],
  ["subtract", (now, value) => now - value],
  ["multiply", (now, value) => now * value],
  ["override", (_, value) => value],
  ["upgrade", Math.max],
  ["downgrade", Math.min],
]);

/** The modifier target that a key names in one game. `isAttribute` says that the key is that of a stored number. */
export function targetOf(game: Game, key: string) {
  const [, group, target = "", skill = ""] = /^system\.(attributes|modifiers)\.(\w+)(?:\.(.+))?$/.exec(key) ?? [];
  const isAttribute = group === "attributes";
  const isKnown =
    countsInGame(game, { target }) &&
    (target === "skill" ? nameKey(skill) : !skill) &&
    (!isAttribute || Object.hasOwn(ACTOR_FIELDS.pool.attributes.fields, target));
  return isKnown ? { target, skill, isAttribute } : undefined;
}

/** A change's number, unless it has none or is of a type that only a module understands. */
export function numberOf({ type, value }: EffectChange): number | undefined {
  const number = typeof value === "string" && value.trim() ? Number(value) : value;
  return OPERATIONS.has(type) && typeof number === "number" && Number.isFinite(number) ? number : undefined;
}

/** What each of the changes to one key adds, in whole numbers that keep the total within the field's range. */
function amountsFor(changes: EffectChange[], actor: ChangedActor, attribute?: string): number[] {
  const { range } = attribute ? ACTOR_FIELDS.pool.attributes.fields.might : modifier.fields.value;
  const whole = (number: number) => clamp(Math.round(number), range?.min ?? 0, range?.max ?? 0);
  const base = attribute ? Number(valueAt(actor.stored, `attributes.${attribute}`)) : 0;
  let now = base;
  const amounts = changes.map((change) => {
    const [before, value] = [now, numberOf(change)];
    const after = value === undefined ? undefined : OPERATIONS.get(change.type)?.(now, value);
    if (after !== undefined && Number.isFinite(after)) now = after;
    return whole(now) - whole(before);
  });
  const prepared = attribute && valueAt(actor.prepared, `attributes.${attribute}`);
  if (typeof prepared !== "number" || !Number.isFinite(prepared)) return amounts;
  // Foundry has the last word on an attribute, since it may know a formula or a type of change that we do not.
  const rest = whole(prepared) - base - sum(amounts);
  const unread = changes.findLastIndex((change) => numberOf(change) === undefined);
  const last = unread < 0 ? changes.length - 1 : unread;
  return amounts.map((amount, index) => amount + (index === last ? rest : 0));
}

/** The modifier that each change comes to, for those whose key counts. Give them in the order that Foundry applies them. */
export function modifiersFrom<C extends EffectChange>(changes: C[], actor: ChangedActor) {
  const counted = changes.flatMap((change) => {
    const target = targetOf(actor.game, change.key);
    return target ? { ...target, change } : [];
  });
  const byNumber = groupBy(counted, ({ isAttribute, target, skill }) => `${isAttribute} ${target} ${nameKey(skill)}`);
  return Object.values(byNumber).flatMap((same) => {
    const own = same.map(({ change }) => change);
    const amounts = amountsFor(own, actor, same[0]?.isAttribute ? same[0].target : undefined);
    return same.map(({ change, target, skill }, index) => ({ change, target, skill, value: amounts[index] ?? 0 }));
  });
}
