import { type Action, amendInputs, apply, type Intent, isRecord, parse, Refusal, retarget } from "../engine";
import type { Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";

/** The user behind an intent. */
export interface Sender {
  id: string;
  isGM: boolean;
  owns(character: string): boolean;
  mayRead(exchange: Exchange): boolean;
}

export function requireOwner(sender: Sender, character: string | null | undefined): void {
  if (sender.isGM) return;
  if (!character) throw new Refusal("PNP.Refused.GMOnly");
  if (!sender.owns(character)) throw new Refusal("PNP.Refused.NotYours", { who: { who: character } });
}

/** Applies an amendment to a copy of an exchange, if the sender may. The action is then run again. */
export function amend(exchange: Exchange, action: Action, intent: Intent, sender: Sender, index: MessageIndex): void {
  if (intent.kind !== retarget.kind && intent.kind !== apply.kind) {
    return amendInputs(exchange, intent, {
      force: intent.force,
      requireOwner: (character) => requireOwner(sender, character),
      lastActionAt: (character) => index.lastActionAt(character),
    });
  }
  requireOwner(sender, null);
  const { args } = exchange.intent;
  if (intent.kind === apply.kind) {
    if (exchange.state !== "proposed") throw new Refusal("PNP.Refused.Applied");
    exchange.applies = true;
  } else {
    if (action.card !== "attack" || !isRecord(args)) throw new Refusal("PNP.Refused.NotOffered");
    exchange.intent.args = { ...args, targets: parse(retarget.args, intent.args).targets };
  }
}
