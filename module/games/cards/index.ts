import type { GameDefinition } from "../common/game";
import { afterEdit, startingValues } from "./after-edit";
import { markers } from "./markers";
import { gearCount, sortKey, turnsOf } from "./order";
import type { CardCharacter } from "./schema/actor";
import { frameOf, harmLimit, isOut } from "./status";

export const cardGame: GameDefinition<CardCharacter> = {
  markers,
  afterEdit,
  isOut,
  isBeaten: isOut,
  track(character, world) {
    const frame = frameOf(character, world) ?? "physical";
    return { key: `harm.${frame}`, value: character.system.harm[frame].value };
  },
  trackLimit: harmLimit,
  startingValues,
  joiningValues(character, world) {
    const count = gearCount(character, world);
    return { initiative: count, system: { cards: { gear: count } } };
  },
  sortKey,
  active: (fight, world) => turnsOf(fight, world).active || undefined,
};
