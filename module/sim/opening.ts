// What all the fights of a forecast have in common, worked out once.
import { cloneDeepWith } from "es-toolkit";
import { cachedByIdentity, type Plan } from "../engine";
import { withStandingAnswers } from "../games/tactics";
import type { Side } from "./encounter";
import { isPlain } from "./gm";
import type { SetUp } from "./snapshot";

/**
 * V8 compares two strings at a glance only if both have been the name of a property. Those that came from another
 * thread have not, nor have uuids that were put together, and every lookup and comparison of them is then slower.
 */
const interned = (value: unknown) => (typeof value === "string" ? Object.keys({ [value]: 0 })[0] : undefined);

export const openingOf = cachedByIdentity((setUp: SetUp) => {
  const world = setUp.world.copy();
  const entities = world.entities.list().map((each) => (each.kind === "character" ? withStandingAnswers(each) : each));
  world.entities.restore(cloneDeepWith(entities, interned));
  const { fight, cast } = cloneDeepWith({ fight: setUp.fight, cast: setUp.cast }, interned);
  const planFor = (...sides: Side[]): Plan => {
    const actors = cast.filter(({ side }) => sides.includes(side)).map(({ uuid }) => uuid);
    return { fight, from: "", actors, orders: [] };
  };
  return {
    world,
    fight,
    plans: { heroes: planFor("heroes"), foes: planFor("foes"), everyone: planFor("heroes", "foes") },
    /** Whether anyone could ever repull or call a late clash. */
    corrects: cast.some(({ uuid }) => !isPlain(world, uuid)),
  };
});
