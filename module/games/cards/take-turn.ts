import * as v from "valibot";
import type { ActionContext } from "../../engine/action-context";
import { answer } from "../../engine/amendments";
import { ref } from "../../engine/intent";
import type { Option } from "../../engine/lines";
import { mention, text } from "../../engine/text";
import type { CardCharacter, Fight, Fighter } from "../../engine/world";
import { canAct, turnsOf } from "./order";
import { gmChoice } from "./pulls";
import { dropCover, endTurn, passTurn, saveTurns } from "./rounds";
import { isOut, setConditions } from "./status";

/** When something was begun: in which round of one's own turn (0 for none), or in the middle of which exchange. */
export interface ClaimedTurn {
  round: number;
  interrupts: string;
}

type Spent = "acted" | "moved";

/** The attack procedure uses this file, so its name and arguments are repeated here. */
const plainAttack = { kind: "cards.attack", args: v.object({ actor: ref, targets: v.array(ref) }) };

const resumeKey = (fighter: string): string => `resume ${fighter}`;

/** C11: checks that it is the character's turn, and that they still have all that `needs` lists. */
export function claimTurn(context: ActionContext, character: CardCharacter, needs: Spent[]): ClaimedTurn {
  return context.once("turn", () => {
    const who = mention(character);
    context.require(!isOut(character, context), "PNP.Cards.Refused.Out", { who });
    const inFight = context.fightOf(character);
    setConditions(context, character, { surprised: false });
    if (!inFight?.fight.round) return { round: 0, interrupts: "" };
    const { fight, fighter } = inFight;
    const interrupts = fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;
    if (interrupts) {
      dropCover(context, fight, fighter.id);
      return { round: 0, interrupts };
    }
    const turns = turnsOf(fight, context);
    const own = turns.active === fighter.id;
    const held = turns.held.includes(fighter.id);
    context.require(own, held ? "PNP.Cards.Refused.StepInFirst" : "PNP.Cards.Refused.NotYourTurn", { who });
    if (own && needs.includes("acted")) context.require(!turns.acted, "PNP.Cards.Refused.Acted", { who });
    if (own && needs.includes("moved")) context.require(!turns.moved, "PNP.Cards.Refused.Moved", { who });
    return { round: own ? fight.round : 0, interrupts: "" };
  });
}

/** The fight, while the turn in which something was begun still lasts. */
function fightOfOwnTurn(context: ActionContext, character: CardCharacter, { round }: ClaimedTurn): Fight | undefined {
  const inFight = round ? context.fightOf(character) : undefined;
  const theirs = inFight?.fight.round === round && turnsOf(inFight.fight, context).active === inFight.fighter.id;
  return theirs ? inFight.fight : undefined;
}

/** Marks the action or the move as used, or after a repull as given back. Each happens at most once. */
export function markUsed(
  context: ActionContext,
  character: CardCharacter,
  turn: ClaimedTurn,
  what: Spent,
  used = true,
): void {
  context.once(`${what} ${used}`, () => {
    const fight = fightOfOwnTurn(context, character, turn);
    if (fight) saveTurns(context, fight, { ...turnsOf(fight, context), [what]: used });
  });
}

/** Lets an interrupted action go on. */
export function resumeInterrupted(context: ActionContext, character: CardCharacter, { interrupts }: ClaimedTurn): void {
  const id = interrupts && context.fightOf(character)?.fighter.id;
  if (id) context.follow("resume", answer, { exchange: interrupts, key: resumeKey(id), value: "go" });
}

/** Closes an action. The tracker moves on at most once, however often the card is worked out again. */
export function finishAction(context: ActionContext, character: CardCharacter, turn: ClaimedTurn): void {
  resumeInterrupted(context, character, turn);
  context.once("finish", () => {
    const fight = fightOfOwnTurn(context, character, turn);
    if (fight && context.preferences.autoEndTurn) endTurn(context, fight);
  });
}

/** A repull can put out someone whose turn has just come. The turn passes on, and is still theirs if they come back. */
export function passOverFallen(context: ActionContext, targets: CardCharacter[]): void {
  for (const target of context.preferences.autoEndTurn ? targets.filter((each) => isOut(each, context)) : []) {
    context.once(`pass over ${target.uuid}`, () => {
      const inFight = context.fightOf(target);
      const turns = inFight && turnsOf(inFight.fight, context);
      if (inFight && turns?.active === inFight.fighter.id && !turns.acted) passTurn(context, inFight.fight, turns);
    });
  }
}

/** C10: asks one who is covering, and waits for what they do. */
function offerInterruption(context: ActionContext, actor: CardCharacter, fight: Fight, watcher: Fighter): void {
  const { id } = watcher;
  const names = { who: { who: watcher.actor }, actor: mention(actor) };
  const key = `interrupt ${id}`;
  const isCovering = () => fight.system.cards.covers.some((each) => each.id === id && !each.exchange);
  const options: Option<"attack" | "other" | "no">[] = [
    { value: "attack", label: text("PNP.Cards.Interrupt.Attack", names) },
    { value: "other", label: text("PNP.Cards.Interrupt.Other") },
    { value: "no", label: text("PNP.Cards.Interrupt.No") },
  ];
  const reply = context.answer(key, watcher.actor, text("PNP.Cards.Interrupt.Ask", names), options);
  if (reply === "no") return;
  const begun = context.once(key, () => {
    // The cover may have gone on another card while this one waited.
    if (!isCovering()) return false;
    const covers = fight.system.cards.covers.map((each) => (each.id === id ? { ...each, exchange: context.id } : each));
    context.change(fight, { system: { cards: { covers } } });
    context.note(text("PNP.Cards.Interrupt.Does", names));
    if (reply === "attack") context.follow(key, plainAttack, { actor: watcher.actor, targets: [actor.uuid] });
    return true;
  });
  if (!begun) return;
  const go = [{ value: "go", label: text("PNP.Cards.Interrupt.Go") }];
  context.answer(resumeKey(id), watcher.actor, text("PNP.Cards.Interrupt.Waiting", names), go);
  context.once(resumeKey(id), () => {
    if (fight.system.cards.covers.some(({ exchange }) => exchange === context.id)) dropCover(context, fight, id);
  });
}

/**
 * C10: settles every interruption, before any pull. If the action can then no longer go on, it says so, closes the
 * action and gives false.
 */
export function survivesInterruptions(
  context: ActionContext,
  actor: CardCharacter,
  turn: ClaimedTurn,
  { targets = [], stillCan = () => true }: { targets?: string[]; stillCan?: () => boolean } = {},
): boolean {
  const fight = context.fightOf(actor)?.fight;
  const watchers = context.once("watchers", () => {
    const subjects = [actor.uuid, ...targets];
    const covers = fight?.system.cards.covers.filter((each) => !each.exchange && subjects.includes(each.subject));
    if (!fight || !covers?.length) return [];
    return context
      .fighters(fight)
      .filter((each) => covers.some(({ id }) => id === each.id) && each.actor !== actor.uuid && canAct(each, context))
      .map(({ id }) => id);
  });
  if (!watchers.length) return true;
  for (const id of watchers) {
    const watcher = fight && context.fighters(fight).find((each) => each.id === id);
    if (watcher) offerInterruption(context, actor, fight, watcher);
  }
  const able = context.once("able", () => !isOut(actor, context) && stillCan());
  const interrupted = watchers.some((id) => context.inputs.answers[resumeKey(id)]);
  const options: Option<"on" | "stopped">[] = [
    { value: "on", label: text("PNP.Cards.Interrupt.GoesOn") },
    { value: "stopped", label: text("PNP.Cards.Interrupt.IsStopped") },
  ];
  const label = text("PNP.Cards.Interrupt.TheAction");
  if (!interrupted || gmChoice(context, "goes on", label, able ? "on" : "stopped", options) === "on") return true;
  context.outcome(
    "bad",
    text("PNP.Cards.Interrupt.Stopped"),
    text("PNP.Cards.Interrupt.Cannot", { who: mention(actor) }),
  );
  markUsed(context, actor, turn, "acted");
  finishAction(context, actor, turn);
  return false;
}

/** Takes the character's action, and gives its moment, unless an interruption stops it. */
export function beginAction(
  context: ActionContext,
  character: CardCharacter,
  options?: Parameters<typeof survivesInterruptions>[3],
): ClaimedTurn | undefined {
  const turn = claimTurn(context, character, ["acted"]);
  markUsed(context, character, turn, "acted");
  return survivesInterruptions(context, character, turn, options) ? turn : undefined;
}
