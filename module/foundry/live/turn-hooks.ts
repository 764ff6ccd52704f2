import { hooks } from "../hooks";

/**
 * Foundry calls these hooks from the methods that we replace, in one window and before the write. A fight's start and a
 * new round each call only their own.
 */
export function callTurnHooks(combat: Combat, next: { round: number; turn: number | null }, direction: 1 | -1): void {
  const round = combat._source.round ?? 0;
  const active = next.turn === null ? undefined : combat.turns[next.turn];
  const options = { direction, worldTime: { delta: 0 } };
  if (!round && next.round) hooks.callAll("combatStart", combat, { ...next });
  else if (next.round !== round) hooks.callAll("combatRound", combat, { ...next }, options);
  else if (active && active.id !== combat.combatant?.id) hooks.callAll("combatTurn", combat, { ...next }, options);
}
