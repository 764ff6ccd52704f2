import type { ActionContext, Fight, WorldReader } from "../../engine";
import { mention, objectUnless, text } from "../../engine";
import { withdrawalObjections } from "../common/withdrawal";
import { dropCover, interruptedBy } from "./covers";
import { type Interruptible, resolveInterruptions, resume } from "./interruptions";
import { changedTurns, turnIndex, turnsOf } from "./order";
import { saveTurns } from "./turns";
import { takeOwnTurn } from "./restore-turn";
import { endTurn, passTurn } from "./rounds";
import type { CardCharacter } from "./schema/actor";
import { hasCards, isOut, setConditions } from "./status";

export type TurnPart = "acted" | "moved";

export const outObjections = (world: WorldReader, character: CardCharacter) =>
  objectUnless(!isOut(character, world), "PNP.Cards.Refused.Out", { who: mention(character) });

/** C11: it must be the character's turn, or their interruption, and they must not have used any of `needs`. */
export function turnObjections(world: WorldReader, character: CardCharacter, needs: TurnPart[] = ["acted"]) {
  const who = { who: mention(character) };
  const ifOut = [...outObjections(world, character), ...withdrawalObjections(character)];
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
export function fightIfActive(world: WorldReader, character: CardCharacter): Fight | undefined {
  const inFight = world.fightOf(character);
  return inFight && turnsOf(inFight.fight, world).active === inFight.fighter.id ? inFight.fight : undefined;
}

/** A character's use of their turn, from the start of one action or move to its end. */
export class Turn {
  /** The round in which it began, if that was on the character's own turn. Otherwise 0. */
  readonly #round: number;
  /** Which of their turns in that round it is. */
  readonly #index: number;
  /** The id of the exchange that it interrupts, or blank. */
  readonly interrupts: string;

  /** Checks `turnObjections`. Acting ends surprise. */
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
      const fight = interrupts ? undefined : fightIfActive(context, character);
      return { round: fight?.round ?? 0, index: fight && turnIndex(turnsOf(fight, context)), interrupts };
    });
    this.#round = start.round;
    // A card of format 1 has no index.
    this.#index = start.index ?? 0;
    this.interrupts = start.interrupts;
  }

  /** The character's fight, if the tracker is still on this turn. */
  #fight(): Fight | undefined {
    const fight = fightIfActive(this.context, this.character);
    return fight?.round === this.#round && turnIndex(turnsOf(fight, this.context)) === this.#index ? fight : undefined;
  }

  /** Marks the action or the move as used, or as kept. Using the action of an interruption uses up its cover. */
  markUsed(part: TurnPart, used = true): void {
    this.context.once(`${part} ${used}`, () => {
      const fight = this.#fight();
      const marked = part === "acted" ? { acted: used } : { moved: used };
      if (fight) saveTurns(this.context, fight, changedTurns(turnsOf(fight, this.context), marked));
      const inFight = this.interrupts && part === "acted" && used && this.context.fightOf(this.character);
      if (inFight && interruptedBy(inFight) === this.interrupts) {
        dropCover(this.context, inFight.fight, inFight.fighter.id);
      }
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
  #resumeInterrupted(): void {
    const fighter = this.interrupts && this.context.fightOf(this.character)?.fighter;
    if (fighter) resume(this.context, this.interrupts, fighter);
  }

  /** Ends the action. The tracker moves on at most once, however often the action runs again. */
  finish(): void {
    this.#resumeInterrupted();
    this.context.once("finish", () => {
      const fight = this.#fight();
      if (fight && this.context.preferences.autoEndTurn) endTurn(this.context, fight);
    });
  }

  /** Ends a contest that decides whether the action is used. The turn stays open while a repull could win it back. */
  finishContest(used: boolean): void {
    this.markUsed("acted", used);
    if (!used) return;
    const mayRepull = this.character.system.drama > 0 && !this.context.inputs.repulls.includes("pull");
    if (mayRepull) this.#resumeInterrupted();
    else this.finish();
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
