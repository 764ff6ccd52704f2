import * as v from "valibot";
import type { ActionContext, Fight, Fighter, InFight, QuestionOption, WorldReader } from "../../engine";
import { answer, mention, objectUnless, ref, text } from "../../engine";
import { canAct, fighterById, saveTurns, turnsOf } from "./order";
import { gmChoice } from "./pulls";
import { takeOwnTurn } from "./restore-turn";
import { dropCover, endTurn, passTurn } from "./rounds";
import type { CardCharacter } from "./schema/actor";
import { hasCards, isOut, setConditions } from "./status";

export type TurnPart = "acted" | "moved";

/** The attack action imports this file, so its kind and arguments are repeated here. */
const plainAttack = { kind: "cards.attack", args: v.object({ actor: ref, targets: v.array(ref) }) };

const resumeKey = (fighter: string): string => `resume ${fighter}`;

/** C10: the exchange that a fighter is interrupting, if any. */
export const interruptedBy = ({ fight, fighter }: InFight): string | undefined =>
  fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;

export const outObjections = (world: WorldReader, character: CardCharacter) =>
  objectUnless(!isOut(character, world), "PNP.Cards.Refused.Out", { who: mention(character) });

/** C11: it must be the character's turn, or their interruption, and they must not have used any of `needs`. */
export function turnObjections(world: WorldReader, character: CardCharacter, needs: TurnPart[] = ["acted"]) {
  const who = { who: mention(character) };
  const ifOut = outObjections(world, character);
  const inFight = world.fightOf(character);
  if (!inFight?.fight.round || interruptedBy(inFight)) return ifOut;
  const { id } = inFight.fighter;
  const turns = turnsOf(inFight.fight, world);
  const notTheirs = turns.held.includes(id) ? "PNP.Cards.Refused.StepInFirst" : "PNP.Cards.Refused.NotYourTurn";
  if (turns.active !== id) return [...ifOut, text(notTheirs, who)];
  return [
    ...ifOut,
    ...objectUnless(!(needs.includes("acted") && turns.acted), "PNP.Cards.Refused.Acted", who),
    ...objectUnless(!(needs.includes("moved") && turns.moved), "PNP.Cards.Refused.Moved", who),
  ];
}

/** The options of an action that pulls a card on the character's turn. `choices` is called only if they may act. */
export function optionsOnTurn<Args>(
  choices: (world: WorldReader, character: CardCharacter, byGM: boolean) => Iterable<Args>,
) {
  return function* (world: WorldReader, character: CardCharacter, byGM: boolean) {
    if (!hasCards(character) || turnObjections(world, character).length) return;
    for (const args of choices(world, character, byGM)) yield { args };
  };
}

/** The character's fight, if it is their turn in it. */
function fightIfActive(world: WorldReader, character: CardCharacter): Fight | undefined {
  const inFight = world.fightOf(character);
  return inFight && turnsOf(inFight.fight, world).active === inFight.fighter.id ? inFight.fight : undefined;
}

/** A character's use of their turn, from the start of one action or move to its end. */
export class Turn {
  /** The round in which it began, if that was on the character's own turn. Otherwise 0. */
  readonly #round: number;
  /** The id of the exchange that it interrupts, or blank. */
  readonly interrupts: string;

  /** Checks `turnObjections`. Acting ends surprise, and uses up a cover. */
  constructor(
    private readonly context: ActionContext,
    private readonly character: CardCharacter,
    needs?: TurnPart[],
  ) {
    const start = context.once("turn", () => {
      takeOwnTurn(context, character);
      context.check(turnObjections(context, character, needs));
      setConditions(context, character, { surprised: false });
      const inFight = context.fightOf(character);
      if (!inFight?.fight.round) return { round: 0, interrupts: "" };
      const interrupts = interruptedBy(inFight) ?? "";
      if (interrupts) dropCover(context, inFight.fight, inFight.fighter.id);
      return { round: interrupts ? 0 : (fightIfActive(context, character)?.round ?? 0), interrupts };
    });
    this.#round = start.round;
    this.interrupts = start.interrupts;
  }

  /** The character's fight, if the tracker is still on this turn. */
  #fight(): Fight | undefined {
    const fight = fightIfActive(this.context, this.character);
    return fight?.round === this.#round ? fight : undefined;
  }

  /** Marks the action or the move as used, or as kept. */
  markUsed(part: TurnPart, used = true): void {
    this.context.once(`${part} ${used}`, () => {
      const fight = this.#fight();
      if (fight) saveTurns(this.context, fight, { ...turnsOf(fight, this.context), [part]: used });
    });
  }

  /** C10: resolves every interruption, before any pull. If they stop the action, it finishes and gives false. */
  survivesInterruptions(action: Interruptible = {}): boolean {
    if (resolveInterruptions(this.context, this.character, action)) return true;
    this.markUsed("acted");
    this.finish();
    return false;
  }

  /** Lets the action that this one interrupted go on. */
  resumeInterrupted(): void {
    const id = this.interrupts && this.context.fightOf(this.character)?.fighter.id;
    if (id) this.context.follow("resume", answer, { exchange: this.interrupts, key: resumeKey(id), value: "go" });
  }

  /** Ends the action. The tracker moves on at most once, however often the action runs again. */
  finish(): void {
    this.resumeInterrupted();
    this.context.once("finish", () => {
      const fight = this.#fight();
      if (fight && this.context.preferences.autoEndTurn) endTurn(this.context, fight);
    });
  }

  /** Ends a contest that decides whether the action is used. The turn stays open while a repull could win it back. */
  finishContest(used: boolean): void {
    this.markUsed("acted", used);
    const mayRepull = this.character.system.drama > 0 && !this.context.inputs.repulls.includes("pull");
    if (used && !mayRepull) this.finish();
    else this.resumeInterrupted();
  }
}

/** Uses the character's action for this turn. Gives undefined if an interruption stops it. */
export function beginAction(context: ActionContext, character: CardCharacter, action?: Interruptible) {
  const turn = new Turn(context, character);
  turn.markUsed("acted");
  return turn.survivesInterruptions(action) ? turn : undefined;
}

/** A late answer or Apply can put out someone whose turn has just come. The turn passes on, and is still theirs if they come back. */
export function skipTurnIfOut(context: ActionContext, targets: CardCharacter[]): void {
  if (!context.preferences.autoEndTurn) return;
  for (const target of targets.filter((each) => isOut(each, context))) {
    context.once(`pass over ${target.uuid}`, () => {
      const fight = fightIfActive(context, target);
      if (fight && !turnsOf(fight, context).acted) passTurn(context, fight, turnsOf(fight, context));
    });
  }
}

/** C10: asks a covering fighter whether they interrupt, and waits until they have finished. */
function offerInterruption(context: ActionContext, actor: CardCharacter, fight: Fight, coverer: Fighter): void {
  const { id } = coverer;
  const names = { who: { who: coverer.actor }, actor: mention(actor) };
  const key = `interrupt ${id}`;
  const options: QuestionOption<"attack" | "other" | "no">[] = [
    { value: "attack", label: text("PNP.Cards.Interrupt.Attack", names) },
    { value: "other", label: text("PNP.Cards.Interrupt.Other") },
    { value: "no", label: text("PNP.Cards.Interrupt.No") },
  ];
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

interface Interruptible {
  targets?: string[];
  /** Whether it can still be done after an interruption. */
  isPossible?: () => boolean;
}

/** C10: asks everyone who covers the actor or a target. Says whether the action goes on. */
function resolveInterruptions(context: ActionContext, actor: CardCharacter, action: Interruptible): boolean {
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
  const canGoOn = context.once("able", () => !isOut(actor, context) && isPossible());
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
