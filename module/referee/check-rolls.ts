// G6: how the referee opens a group check's card, and which rolls it lets onto it.
import { pick } from "es-toolkit";
import { type Intent, isRecord, noInputs, Refusal, subjectsOf } from "../engine";
import type { Exchange, Progress } from "./exchange";
import { withGroup } from "./group-cards";
import { checkParts, isCheck } from "./group-check";
import type { ExchangeMessage, MessageIndex } from "./message-index";

/** The record of a new check's message, with the call as its only line. Like a plan's, it has no action of its own. */
export function newCheckRecord(call: Exchange, progress: Progress): { exchange: Exchange; progress: Progress } {
  const id = `${call.intent.id}/card`;
  const entries = call.entries.map(({ at }) => ({ id, at, changes: [], next: [], cause: "" }));
  const record = {
    ...call,
    intent: { ...call.intent, id },
    inputs: noInputs(),
    lines: [],
    cast: [],
    runs: [],
    entries,
  };
  return withGroup(record, { plan: id, key: "", round: 0, cards: [{ exchange: call, progress }] });
}

/** The whole card of the check that a roll is for. */
export function checkCardOf(index: MessageIndex, check: string): ExchangeMessage {
  const call = index.get(check);
  const card = call?.isLine && index.byMessage(call.message);
  if (!card) throw new Refusal("PNP.Refused.CardGone");
  if (!isCheck(call.exchange)) throw new Refusal("PNP.Refused.NotOffered");
  if (call.exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
  return card;
}

/**
 * A roll as its check asks for it. The player picks the trait and the modifiers, and the check decides the difficulty,
 * the privacy mode, and that it is no action. It refuses a second roll, and one that nobody asked for.
 */
export function asAskedFor(index: MessageIndex, intent: Intent): Intent {
  if (intent.check === undefined) return intent;
  const { exchange } = checkCardOf(index, intent.check);
  const { actor = "" } = subjectsOf(intent);
  const part = checkParts(exchange).find(({ hero, offer }) => hero === actor && offer.kind === intent.kind);
  const asked = part?.offer.args;
  if (!part || !isRecord(asked) || !isRecord(intent.args)) throw new Refusal("PNP.Refused.NotOffered");
  if (part.roll) throw new Refusal("PNP.Check.Refused.Rolled", { who: { who: actor } });
  if (part.isLeftOut) throw new Refusal("PNP.Check.Refused.LeftOut", { who: { who: actor } });
  return { ...intent, mode: exchange.intent.mode, args: { ...intent.args, ...pick(asked, ["difficulty", "free"]) } };
}
