import * as v from "valibot";
import type { ActionContext, Fight, Fighter, InFight, Objection, QuestionOption, WorldReader } from "../../engine";
import { answer, mention, objectUnless, ref, text } from "../../engine";
import { canAct, turnsOf } from "./order";
import { gmChoice } from "./pulls";
import { dropCover, endTurn, passTurn, saveTurns } from "./rounds";
import type { CardCharacter } from "./schema/actor";
import { hasCards, isOut, setConditions } from "./status";

/** When something was begun: in which round of one's own turn (0 for none), or in the middle of which exchange. */
export interface ClaimedTurn {
  round: number;
  interrupts: string;
}

export type Spent = "acted" | "moved";

/** The attack action uses this file, so its name and arguments are repeated here. */
const plainAttack = { kind: "cards.attack", args: v.object({ actor: ref, targets: v.array(ref) }) };

const resumeKey = (fighter: string): string => `resume ${fighter}`;

/** C10: the exchange that a fighter is interrupting, if any. */
export const interruptedBy = ({ fight, fighter }: InFight): string | undefined =>
  fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;

/** C11: it must be the character's turn, or their interruption, and they must not have used any of `needs`. */
export function turnObjections(
  world: WorldReader,
  character: CardCharacter,
  needs: readonly Spent[] = ["acted"],
): Objection[] {
  const who = { who: mention(character) };
  const able = objectUnless(!isOut(character, world), "PNP.Cards.Refused.Out", who);
  const inFight = world.fightOf(character);
  if (!inFight?.fight.round || interruptedBy(inFight)) return able;
  const { id } = inFight.fighter;
  const turns = turnsOf(inFight.fight, world);
  if (turns.active !== id)
    return [
      ...able,
      text(turns.held.includes(id) ? "PNP.Cards.Refused.StepInFirst" : "PNP.Cards.Refused.NotYourTurn", who),
    ];
  return [
    ...able,
    ...objectUnless(!(needs.includes("acted") && turns.acted), "PNP.Cards.Refused.Acted", who),
    ...objectUnless(!(needs.includes("moved") && turns.moved), "PNP.Cards.Refused.Moved", who),
  ];
}

/** Checks `turnObjections`, and notes when the character began to act. Acting ends surprise, and uses up a cover. */
export function claimTurn(context: ActionContext, character: CardCharacter, needs?: readonly Spent[]): ClaimedTurn {
  return context.once("turn", () => {
    context.check(turnObjections(context, character, needs));
    setConditions(context, character, { surprised: false });
    const inFight = context.fightOf(character);
    if (!inFight?.fight.round) return { round: 0, interrupts: "" };
    const { fight, fighter } = inFight;
    const interrupts = interruptedBy(inFight) ?? "";
    if (interrupts) dropCover(context, fight, fighter.id);
    return { round: !interrupts && turnsOf(fight, context).active === fighter.id ? fight.round : 0, interrupts };
  });
}

/** The options of an action that pulls a card on the character's turn. `choices` is called only if they may act. */
export function onTurn<Args>(choices: (world: WorldReader, character: CardCharacter, byGM: boolean) => Iterable<Args>) {
  return function* (world: WorldReader, character: CardCharacter, byGM: boolean) {
    if (!hasCards(character) || turnObjections(world, character).length) return;
    for (const args of choices(world, character, byGM)) yield { args };
  };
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
  const options: QuestionOption<"attack" | "other" | "no">[] = [
    { value: "attack", label: text("PNP.Cards.Interrupt.Attack", names) },
    { value: "other", label: text("PNP.Cards.Interrupt.Other") },
    { value: "no", label: text("PNP.Cards.Interrupt.No") },
  ];
  const reply = context.answer(key, watcher.actor, text("PNP.Cards.Interrupt.Ask", names), options);
  if (reply === "no") return;
  const begun = context.once(key, () => {
    // The cover may have gone on another card while this one waited.
    if (!isCovering()) return false;
    const covers = fight.system.cards.covers.map((each) =>
      each.id === id ? { ...each, exchange: context.run.id } : each,
    );
    context.change(fight, { system: { cards: { covers } } });
    context.note(text("PNP.Cards.Interrupt.Does", names));
    if (reply === "attack") context.follow(key, plainAttack, { actor: watcher.actor, targets: [actor.uuid] });
    return true;
  });
  if (!begun) return;
  const go = [{ value: "go", label: text("PNP.Cards.Interrupt.Go") }];
  context.answer(resumeKey(id), watcher.actor, text("PNP.Cards.Interrupt.Waiting", names), go);
  context.once(resumeKey(id), () => {
    if (fight.system.cards.covers.some(({ exchange }) => exchange === context.run.id)) dropCover(context, fight, id);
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
  const options: QuestionOption<"on" | "stopped">[] = [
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
  const turn = claimTurn(context, character);
  markUsed(context, character, turn, "acted");
  return survivesInterruptions(context, character, turn, options) ? turn : undefined;
}
