import type { Action, Amendment, Intent, World } from "../engine";
import type { Exchange, Resolved } from "./exchange";
import { type RandomSource, runExchange, withRollsHeld } from "./run-exchange";

/** The exchange that a follow-up comes of, and the time of the user's intent that began it all. */
export interface Cause {
  exchange: string;
  at: number;
}

interface Circumstances {
  world: World;
  source: RandomSource;
  /** It is later than every entry so far. */
  now: number;
  cause?: Cause;
  amendment?: Amendment;
  withoutGM?: boolean;
}

/** Runs an exchange's action, and adds the entry for an intent. It writes nothing. */
export async function runIntent(
  before: Exchange,
  action: Action,
  intent: Intent,
  { world, source, now, cause, amendment, withoutGM }: Circumstances,
): Promise<Resolved> {
  const place = {
    at: cause?.at ?? now,
    order: now,
    amendment,
    cause: cause?.exchange,
    withoutGM: withoutGM || undefined,
  };
  const ran = await runExchange(before, { action, source, world, now, place, isReplay: false, force: intent.force });
  const changes = ran.exchange.runs.at(-1)?.changes ?? [];
  const entry = { id: intent.id, at: now, changes, next: ran.next, cause: cause?.exchange ?? "" };
  return withRollsHeld({ exchange: { ...ran.exchange, entries: [...before.entries, entry] }, rolls: ran.rolls });
}
