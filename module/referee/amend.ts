import { type Action, amendInputs, apply, type Intent, isRecord, parse, Refusal, retarget } from "../engine";
import type { Exchange } from "./exchange";
import type { MessageIndex } from "./message-index";
import type { Sender } from "./view";

export function requireGM({ isGM }: { isGM: boolean }): void {
  if (!isGM) throw new Refusal("PNP.Refused.GMOnly");
}

/** Refuses unless the sender is a GM or owns the character. With no character, only a GM will do. */
export function requireOwner(sender: Sender, character: string | null | undefined): void {
  if (!character) return requireGM(sender);
  if (!sender.isGM && !sender.owns(character)) throw new Refusal("PNP.Refused.NotYours", { who: { who: character } });
}

/** Records a click on a card, such as an answer or Apply, in a copy of its exchange. The action then runs again. */
export function amend(exchange: Exchange, action: Action, intent: Intent, sender: Sender, index: MessageIndex): void {
  if (intent.kind === apply.kind) {
    requireGM(sender);
    if (exchange.state !== "proposed") throw new Refusal("PNP.Refused.Applied");
    exchange.applies = true;
  } else if (intent.kind === retarget.kind) {
    requireGM(sender);
    const { args } = exchange.intent;
    if (action.card !== "attack" || !isRecord(args)) throw new Refusal("PNP.Refused.NotOffered");
    exchange.intent.args = { ...args, targets: parse(retarget.args, intent.args).targets };
  } else {
    amendInputs(exchange, intent, {
      force: intent.force,
      requireOwner: (character) => requireOwner(sender, character),
      lastActionAt: (character) => index.lastActionAt(character),
    });
  }
}
