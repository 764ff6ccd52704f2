import * as v from "valibot";
import { overruling, undoWithLater } from "../../documents/confirm";
import { answer, apply, type Mode, overrule, Refusal, repull, retarget, subjectsOf } from "../../engine";
import { isPublic, messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry/notices";
import { playRequest } from "../../foundry/socket/submit";
import type { Exchange } from "../../referee/exchange";
import { view } from "../../referee/view";
import { act } from "../base/act";
import { valueOf } from "../base/controls";
import { askForm } from "../base/form";
import type { Handler, Handlers } from "../base/windows";
import { chosenTargets, targetChoices } from "../targets";

function changeTarget({ intent }: Exchange): Promise<unknown> {
  const { actor = "", targets = [] } = subjectsOf(intent);
  const attacker = liveWorld(intent.fight).read(actor);
  if (attacker?.kind !== "character") throw new Refusal("PNP.Refused.CharacterGone");
  const several = attacker.game === "cards";
  return askForm({
    title: translate("PNP.Card.Retarget"),
    submitLabel: translate("PNP.Card.Retarget"),
    partial: "pnp-retarget",
    width: 300,
    initial: { targets: chosenTargets().length ? chosenTargets() : targets },
    context(values) {
      const choices = targetChoices(liveWorld(intent.fight), actor, attacker.game, [...chosenTargets(), ...targets]);
      return {
        several,
        choices: choices.map((choice) => ({ ...choice, checked: values.all("targets").includes(choice.uuid) })),
      };
    },
    submit: (values) => act(retarget, { exchange: intent.id, targets: values.all("targets") }),
  });
}

/** The question or number that a control belongs to. */
const keyAt = (control: HTMLElement): string => control.closest<HTMLElement>("[data-key]")?.dataset.key ?? "";

const exchangeAt = (control: HTMLElement): string =>
  control.closest<HTMLElement>("[data-exchange]")?.dataset.exchange ?? "";

/** What follows from a card is as private as the card is now. */
function modeAfter(exchange: Exchange): Mode {
  const { mode } = exchange.intent;
  return isPublic(exchange) ? "public" : mode === "public" ? "gm" : mode;
}

function takeOffer(button: HTMLElement): Promise<unknown> {
  const exchange = messageIndex().get(exchangeAt(button))?.exchange;
  if (!exchange) throw new Refusal("PNP.Refused.CardGone");
  const line = exchange.lines[Number(button.dataset.index)];
  if (line?.type !== "offer" || !view(exchange, viewerOf()).lines.includes(line))
    throw new Refusal("PNP.Refused.NotOffered");
  const options = { mode: modeAfter(exchange), fight: exchange.intent.fight };
  return act({ kind: line.kind, args: v.unknown() }, line.args, options);
}

/** The next question can slide under the pointer between the two clicks of a double click. */
function firstClick(action: Handler): Handler {
  return (button, event) => ("detail" in event && Number(event.detail) > 1 ? undefined : action(button, event));
}

/** What moves an exchange on, from its card or from anywhere else that shows it. */
export const waitingActions: Handlers = {
  answer: firstClick((button) =>
    act(answer, { exchange: exchangeAt(button), key: keyAt(button), value: button.dataset.value ?? "", asked: true }),
  ),
  apply: firstClick((button) => act(apply, { exchange: exchangeAt(button) })),
  offer: firstClick(takeOffer),
};

/** What the controls on a message do. Each looks the exchange up afresh, since the element may be an old copy. */
export function cardActions(message: ChatMessage): Handlers {
  const current = (): Exchange => {
    const card = messageIndex().onMessage(message.id ?? "");
    if (!card) throw new Refusal("PNP.Refused.CardGone");
    return card.exchange;
  };
  const at = (control: HTMLElement) => ({ exchange: current().intent.id, key: keyAt(control) });
  return {
    ...waitingActions,
    choose: (select) => act(answer, { ...at(select), value: String(valueOf(select)) }),
    repull: (button) => act(repull, at(button)),
    overrule: (input) => act(overrule, { ...at(input), value: valueOf(input) }),
    restore: (button) => act(overrule, { ...at(button), value: null }),

    undo: () => undoWithLater(current()),
    retarget: () => changeTarget(current()),
    play: () => overruling((force) => playRequest(message, { force })),
  };
}
