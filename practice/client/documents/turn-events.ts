import type { Combat } from "./combat";

export interface TurnState {
  round: number;
  turn: number | null;
  combatantId: string | null;
  tokenId: string | null;
}

/**
 * End turn, end round, start round, start turn, and the same for each turn that is jumped over. Going backwards
 * fires none. A reordering that moves `turn` ends and starts a turn, as it has been seen to in Foundry.
 */
export async function runTurnEvents(combat: Combat, from: TurnState, to: TurnState, reordered: boolean) {
  const forwards = to.round > from.round || (to.round === from.round && (to.turn ?? -1) > (from.turn ?? -1));
  if (to.round === 0 || !(forwards || reordered)) return;
  const { turns } = combat;
  const [ending, starting] = [combat.combatants.get(from.combatantId), combat.combatants.get(to.combatantId)];
  if (ending) await combat._onEndTurn(ending, { round: from.round, turn: from.turn, skipped: false });

  for (let round = from.round; round <= to.round && !reordered; round++) {
    if (round > from.round) await combat._onStartRound({ round, skipped: round < to.round });
    if (round === 0) continue;
    const first = round === from.round ? (from.turn ?? -1) + 1 : 0;
    const end = round === to.round ? (to.turn ?? 0) : turns.length;
    // An encounter that is played without turns skips none.
    for (const [turn, combatant] of to.turn === null ? [] : turns.entries()) {
      if (turn < first || turn >= end) continue;
      await combat._onStartTurn(combatant, { round, turn, skipped: true });
      await combat._onEndTurn(combatant, { round, turn, skipped: true });
    }
    if (round < to.round) await combat._onEndRound({ round, skipped: round > from.round });
  }

  if (starting) await combat._onStartTurn(starting, { round: to.round, turn: to.turn, skipped: false });
}
