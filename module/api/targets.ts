import { Refusal } from "../engine";
import { MAX_TARGETS } from "../games/common/several";
import { uuidsOf } from "./arguments";

/** The uuids of the `actors` of a call that takes one or several. */
export function targetsIn(who: unknown): [string, ...string[]] {
  const [first, ...others] = new Set(uuidsOf(who));
  if (!first) throw new Refusal("PNP.Macro.NoActor");
  if (others.length >= MAX_TARGETS)
    throw new Refusal("PNP.Bad.TooMany", { name: "actors", max: MAX_TARGETS, count: others.length + 1 });
  return [first, ...others];
}
