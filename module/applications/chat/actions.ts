import * as v from "valibot";
import { undoWithLater, withOverrulePrompt } from "../../documents/confirm";
import { answer, apply, type IntentType, type Mode, overrule, Refusal, repull, stopPlan } from "../../engine";
import { isPublic, messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { playRequest } from "../../foundry/socket/submit";
import { type Exchange, exchangesIn } from "../../referee/exchange";
import { isCheck } from "../../referee/group-check";
import { view } from "../../referee/view";
import { submitFromClick } from "../base/click";
import { closestData, valueOf } from "../base/controls";
import { singleClick } from "../base/single-click";
import type { Handlers } from "../base/windows";
import { coreUI } from "../sidebar";
import { standingOffers } from "./contexts";
import { correct } from "./correct";
import { toggleFolded } from "./folding";

const exchangeAt = (control: HTMLElement) => closestData(control, "exchange");

/** An action that a card offers is as private as that card is now. */
function modeAfter(exchange: Exchange): Mode {
  const { mode } = exchange.intent;
  return isPublic(exchange) ? "public" : mode === "public" ? "gm" : mode;
}

const checkButtons = () => import("../party/check-buttons");

async function takeOffer(button: HTMLElement, event: Event): Promise<unknown> {
  const exchange = messageIndex().get(exchangeAt(button))?.exchange;
  if (!exchange) throw new Refusal("PNP.Refused.CardGone");
  const line = exchange.lines[Number(button.dataset.index)];
  if (line?.type !== "offer" || !view(exchange, viewerOf()).lines.includes(line))
    throw new Refusal("PNP.Refused.NotOffered");
  if (!standingOffers(exchange).includes(line)) throw new Refusal("PNP.Refused.OfferOver");
  if (isCheck(exchange)) return (await checkButtons()).clickRoll(exchange, line, event);
  const options = { mode: modeAfter(exchange), fight: exchange.intent.fight };
  return submitFromClick({ kind: line.kind, args: v.unknown() }, line.args, options);
}

/** The controls that continue an exchange. The tracker and the question window have them too. */
export const waitingActions: Handlers = {
  answer: singleClick((button) => {
    const [exchange, key] = [exchangeAt(button), closestData(button, "key")];
    return submitFromClick(answer, { exchange, key, value: button.dataset.value ?? "", asked: true });
  }),
  apply: singleClick((button) => submitFromClick(apply, { exchange: exchangeAt(button) })),
  offer: singleClick(takeOffer),
};

/** Each handler looks the exchange up again, since the clicked element may be an old copy of the message. */
export function messageActions(message: ChatMessage): Handlers {
  const current = (control: HTMLElement): Exchange => {
    const card = messageIndex().get(exchangeAt(control));
    if (card?.message !== message.id) throw new Refusal("PNP.Refused.CardGone");
    return card.exchange;
  };
  const at = (control: HTMLElement) => ({ exchange: current(control).intent.id, key: closestData(control, "key") });
  /** If the GM thinks better of it, the card is drawn again, since its control still shows what they entered. */
  const correctWith = async <T>(
    control: HTMLElement,
    type: IntentType<ReturnType<typeof at> & { value: T; also?: string[] }>,
    value: T,
  ) => {
    if (!(await correct(type, { ...at(control), value }))) await coreUI().chat?.updateMessage(message);
  };
  return {
    ...waitingActions,
    choose: (select) => correctWith(select, answer, String(valueOf(select))),
    repull: (button) => submitFromClick(repull, at(button)),
    overrule: (input) => correctWith(input, overrule, valueOf(input)),
    restore: (button) => correctWith(button, overrule, null),
    undo: (button) => undoWithLater(toUndo(current(button))),
    retarget: async (button) => (await import("./change-target")).changeTarget(current(button)),
    fold: toggleFolded,
    check: singleClick(async (button) => (await checkButtons()).clickForGM(current(button), button)),
    stopPlan: singleClick((button) => submitFromClick(stopPlan, { exchange: exchangeAt(button) })),
    applyAll: singleClick(async (button) => {
      for (const { intent } of exchangesIn(current(button))) {
        const isDue = messageIndex().get(intent.id)?.exchange.state === "proposed";
        if (isDue) await submitFromClick(apply, { exchange: intent.id });
      }
    }),
    play: () => withOverrulePrompt((force) => playRequest(message, { force })),
  };
}

/** A note that tells of what another card did, such as ending a round and so some effects, is undone by undoing that card. */
function toUndo(exchange: Exchange): Exchange {
  const [run] = exchange.runs;
  const isNote = exchange.step && run?.cause && run.changes.every(({ path }) => path === "system.effects");
  return (isNote && messageIndex().get(run.cause ?? "")?.exchange) || exchange;
}
