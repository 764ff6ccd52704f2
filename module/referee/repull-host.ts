import { type RepullHost, type World, WorldReader } from "../engine";
import type { MessageIndex } from "./message-index";

/** What the cards in chat and the world say about the repulls that are still open. */
export function repullHost(index: MessageIndex, world: World): RepullHost {
  return {
    hasActedSince: (...args) => index.hasActedSince(...args),
    roundOf: (uuid) => new WorldReader(world).fightOf({ uuid })?.fight.round ?? 0,
  };
}
