import type { Action } from "../engine/action";
import * as amendments from "../engine/amendments";
import { isRecord } from "../engine/fields";
import { type Intent, parse } from "../engine/intent";
import type { Figure, Line } from "../engine/lines";
import { Refusal, wholeNumber } from "../engine/refusal";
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

function figuresOf(line: Line): Figure[] {
  if (line.type === "dice") return [line.pool, line.successes, ...(line.against ? [line.against] : [])];
  if (line.type === "pulls") return line.pulls.flatMap(({ bumps, result }) => [bumps, result]);
  return line.type === "figure" ? [line.figure] : [];
}

interface Amending {
  intent: Intent;
  sender: Sender;
  procedure: Action;
  ledger: MessageIndex;
}

/** Replaces one input of `exchange`, if the sender may. The exchange is then worked out again. */
export function amend(exchange: Exchange, { intent, sender, procedure, ledger }: Amending): void {
  const { inputs, lines } = exchange;
  if (intent.kind === amendments.answer.kind) {
    const { key, value, asked } = parse(amendments.answer.args, intent.args);
    const question = exchange.questions.find((each) => each.key === key);
    const choices = asked ? [] : lines.filter((line) => line.type === "choice");
    const offered = question ?? choices.find((line) => line.key === key);
    if (!offered) throw new Refusal("PNP.Refused.Answered");
    requireOwner(sender, question?.who);
    if (!offered.options.some((option) => option.value === value)) throw new Refusal("PNP.Refused.NotOffered");
    inputs.answers[key] = value;
    return;
  }
  if (intent.kind === amendments.repull.kind) {
    const { key } = parse(amendments.repull.args, intent.args);
    const pull = lines.flatMap((line) => (line.type === "pulls" ? line.pulls : [])).find((each) => each.key === key);
    if (!pull) throw new Refusal("PNP.Refused.NotOffered");
    requireOwner(sender, pull.who);
    if (inputs.repulls.includes(key)) throw new Refusal("PNP.Refused.Repulled");
    if (!intent.force && !ledger.isOpenToRepull(exchange, key)) throw new Refusal("PNP.Refused.RepullClosed", {}, true);
    inputs.repulls.push(key);
    return;
  }
  requireOwner(sender, null);
  if (intent.kind === amendments.overrule.kind) {
    const { key, value } = parse(amendments.overrule.args, intent.args);
    const figure = lines.flatMap(figuresOf).find((each) => each.key === key);
    if (!figure) throw new Refusal("PNP.Refused.NotOffered");
    if (value === null) delete inputs.overrules[key];
    else inputs.overrules[key] = wholeNumber(figure.label, value, -1000, 1000);
  } else if (
    intent.kind === amendments.retarget.kind &&
    procedure.card === "attack" &&
    isRecord(exchange.intent.args)
  ) {
    exchange.intent.args = { ...exchange.intent.args, targets: parse(amendments.retarget.args, intent.args).targets };
  } else if (intent.kind === amendments.apply.kind) {
    if (exchange.state !== "proposed") throw new Refusal("PNP.Refused.Applied");
    exchange.applies = true;
  } else if (intent.kind === amendments.release.kind && exchange.state === "held") {
    const { key, value } = parse(amendments.release.args, intent.args);
    inputs.releases[key] = value ?? null;
  } else {
    throw new Refusal("PNP.Refused.NotOffered");
  }
}
