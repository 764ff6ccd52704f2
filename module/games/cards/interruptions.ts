// C10: how an action waits for those who are covering.
import * as v from "valibot";
import type { ActionContext, Fight, Fighter, QuestionOption } from "../../engine";
import { answer, mention, ref, text } from "../../engine";
import { dropCover } from "./covers";
import { followAtEnd } from "../common/follow";
import { canAct } from "./order";
import { fighterById } from "./turns";
import { gmChoice } from "./pulls";
import { isPhysical } from "./rules/frames";
import type { CardCharacter } from "./schema/actor";
import { isHero } from "../common/sides";
import { isOutOfFight } from "./status";

/** The attack action imports this file, so its kind and arguments are repeated here. */
const plainAttack = { kind: "cards.attack", args: v.object({ actor: ref, targets: v.array(ref) }) };

export const interruptKey = (fighter: string): string => `interrupt ${fighter}`;
export const resumeKey = (fighter: string): string => `resume ${fighter}`;

/** Lets the exchange that a fighter has interrupted go on. */
export function resume(context: ActionContext, exchange: string, { id }: Fighter): void {
  followAtEnd(context, "resume", answer, { exchange, key: resumeKey(id), value: "go" });
}

/** C10: asks a covering fighter whether they interrupt, and waits until they have finished. */
function offerInterruption(context: ActionContext, actor: CardCharacter, fight: Fight, coverer: Fighter): void {
  const { id } = coverer;
  const names = { who: { who: coverer.actor }, actor: mention(actor) };
  const key = interruptKey(id);
  const { frame } = fight.system.cards;
  const label = isPhysical(frame) ? "PNP.Cards.Interrupt.Attack" : `PNP.Cards.Interrupt.AttackIn.${frame}`;
  const attack = { value: "attack", label: text(label, names) };
  const others = [
    { value: "other", label: text("PNP.Cards.Interrupt.Other") },
    { value: "no", label: text("PNP.Cards.Interrupt.No") },
  ];
  const options = coverer.friendly === isHero(actor.uuid, context) ? [...others, attack] : [attack, ...others];
  const reply = context.answer(key, coverer.actor, text("PNP.Cards.Interrupt.Ask", names), options);
  if (reply === "no") return;
  const begun = context.once(key, () => {
    const { covers } = fight.system.cards;
    // The cover may have been used on another card while this one waited.
    if (!covers.some((each) => each.id === id && !each.exchange)) return false;
    const updated = covers.map((each) => (each.id === id ? { ...each, exchange: context.run.id } : each));
    context.change(fight, { system: { cards: { covers: updated } } });
    context.note(text("PNP.Cards.Interrupt.Does", names));
    if (reply === "attack") context.follow(key, plainAttack, { actor: coverer.actor, targets: [actor.uuid] });
    return true;
  });
  if (!begun) return;
  const go = [{ value: "go", label: text("PNP.Cards.Interrupt.Go") }];
  context.answer(resumeKey(id), coverer.actor, text("PNP.Cards.Interrupt.Waiting", names), go);
  context.once(resumeKey(id), () => {
    if (fight.system.cards.covers.some(({ exchange }) => exchange === context.run.id)) dropCover(context, fight, id);
  });
}

export interface Interruptible {
  targets?: string[];
  /** Whether it can still be done after an interruption. */
  isPossible?: () => boolean;
}

/** C10: asks everyone who covers the actor or a target. Says whether the action goes on. */
export function resolveInterruptions(context: ActionContext, actor: CardCharacter, action: Interruptible): boolean {
  const { targets = [], isPossible = () => true } = action;
  const fight = context.fightOf(actor)?.fight;
  const coverers = context.once("watchers", () => {
    const subjects = [actor.uuid, ...targets];
    const covers = fight?.system.cards.covers.filter((each) => !each.exchange && subjects.includes(each.subject));
    if (!fight || !covers?.length) return [];
    return context
      .fighters(fight)
      .filter((each) => covers.some(({ id }) => id === each.id) && each.actor !== actor.uuid && canAct(each, context))
      .map(({ id }) => id);
  });
  if (!coverers.length) return true;
  for (const id of coverers) {
    const coverer = fight && fighterById(context, fight, id);
    if (coverer) offerInterruption(context, actor, fight, coverer);
  }
  const canGoOn = context.once("able", () => !isOutOfFight(actor, context) && isPossible());
  const interrupted = coverers.some((id) => context.inputs.answers[resumeKey(id)]);
  const options: QuestionOption<"on" | "stopped">[] = [
    { value: "on", label: text("PNP.Cards.Interrupt.GoesOn") },
    { value: "stopped", label: text("PNP.Cards.Interrupt.IsStopped") },
  ];
  const label = text("PNP.Cards.Interrupt.TheAction");
  if (!interrupted || gmChoice(context, "goes on", label, canGoOn ? "on" : "stopped", options) === "on") return true;
  const detail = text("PNP.Cards.Interrupt.Cannot", { who: mention(actor) });
  context.outcome("bad", text("PNP.Cards.Interrupt.Stopped"), detail);
  return false;
}
