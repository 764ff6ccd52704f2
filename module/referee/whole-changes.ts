import { type Change, changeKey, valueAt, type World } from "../engine";
import type { Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";
import { valueBefore } from "./stored-changes";

/** What a card's newest entry wrote, with whole values. Those of a long list are worked back from what it holds now. */
export function wholeChanges({ entries }: Exchange, world: World, index: MessageIndex): Change[] {
  const { at = 0, changes = [] } = entries.at(-1) ?? {};
  return changes.map((change) => {
    if ("after" in change) return change;
    const { uuid, path } = change;
    const later = index
      .thatUse(uuid, at)
      .flatMap(({ exchange }) => exchange.entries.filter((entry) => entry.at > at))
      .sort((a, b) => b.at - a.at)
      .flatMap((entry) => entry.changes.filter((each) => changeKey(each) === changeKey(change)));
    const after = later.reduce((list, each) => valueBefore(each, list, world.mutable), valueAt(world.read(uuid), path));
    return { uuid, path, before: valueBefore(change, after, world.mutable), after };
  });
}
