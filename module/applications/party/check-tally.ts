// G6: the tally is not stored. It is counted from a check's lines as they stand, so it follows every correction.
import type { WorldReader } from "../../engine";
import { groupResult, neededOf } from "../../games/common/group-result";
import type { CheckPart } from "../../referee/group-check";

/** A hero who is deleted before they roll no longer counts. One who has rolled does. */
export function standingOf({ hero, roll, isLeftOut }: CheckPart, world: WorldReader) {
  if (isLeftOut) return "leftOut";
  if (!roll) return world.findCharacter(hero) ? "due" : "gone";
  return roll.lines.some((line) => line.type === "outcome" && line.tone === "good") ? "passed" : "failed";
}

export function tallyOf(parts: CheckPart[], world: WorldReader) {
  const count = (standing: string) => parts.filter((part) => standingOf(part, world) === standing).length;
  const [passed, failed, due] = [count("passed"), count("failed"), count("due")];
  return { result: groupResult({ passed, failed, due }), passed, failed, due, needed: neededOf(passed + failed + due) };
}
