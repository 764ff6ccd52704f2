import type { Inputs } from "./inputs";
import { subjectsOf } from "./intent";
import type { Pull } from "./lines";
import type { ExchangeState } from "./world";

/** What a host knows that decides whether a pull can still be repulled. */
export interface RepullHost {
  /** Whether a character is part of an action that began after a time. With `own`, being its target does not count. */
  hasActedSince(character: string, at: number, own: boolean): boolean;
  /** The round of the character's fight, or 0. */
  roundOf(character: string): number;
}

/** Whether an action is a character's own. One that is nobody's, such as the end of the scene, is everyone's. */
export const isOwnAction = (args: unknown, character: string): boolean =>
  (subjectsOf({ args }).actor ?? character) === character;

/**
 * C5: an attacker may repull until anyone in the exchange is part of another action. A defender may until their own
 * next action, or the end of the next round.
 */
export function isOpenToRepull(
  record: { state: ExchangeState; inputs: Inputs; parties: string[] },
  args: unknown,
  pull: Pull,
  host: RepullHost,
): boolean {
  const { who, key, round } = pull;
  const at = record.inputs.recorded[key]?.at;
  if (at === undefined || record.state === "undone" || record.inputs.repulls.includes(key)) return false;
  if (isOwnAction(args, who)) return record.parties.every((party) => !host.hasActedSince(party, at, false));
  return !host.hasActedSince(who, at, true) && (round === undefined || host.roundOf(who) <= round + 1);
}
