import * as v from "valibot";
import { named, text } from "../../engine/text";
import { answer } from "../../engine/amendments";
import { ref } from "../../engine/intent";
import type { Option } from "../../engine/lines";
import type { Play } from "../../engine/action-context";
import type { CardCharacter, Fight, Fighter } from "../../engine/world";
import { canAct, turnsOf } from "./order";
import { gmChoice } from "./pulls";
import { dropCover, endTurn, passTurn, saveTurns } from "./rounds";
import { isOut, setConditions } from "./status";

/** When something was begun: in which round of one's own turn (0 for none), or in the middle of which exchange. */
export interface Moment {
  round: number;
  interrupts: string;
}

type Spent = "acted" | "moved";

/** The attack procedure uses this file, so its name and arguments are repeated here. */
const plainAttack = { kind: "cards.attack", args: v.object({ actor: ref, targets: v.array(ref) }) };

const resumeKey = (fighter: string): string => `resume ${fighter}`;

/** C11: checks that it is the character's turn, and that they still have all that `needs` lists. */
export function claimTurn(play: Play, character: CardCharacter, needs: Spent[]): Moment {
  return play.once("turn", () => {
    const who = named(character);
    play.require(!isOut(character, play), "PNP.Cards.Refused.Out", { who });
    const place = play.placeOf(character);
    setConditions(play, character, { surprised: false });
    if (!place?.fight.round) return { round: 0, interrupts: "" };
    const { fight, fighter } = place;
    const interrupts = fight.system.cards.covers.find(({ id }) => id === fighter.id)?.exchange;
    if (interrupts) {
      dropCover(play, fight, fighter.id);
      return { round: 0, interrupts };
    }
    const turns = turnsOf(fight, play);
    const own = turns.active === fighter.id;
    const held = turns.held.includes(fighter.id);
    play.require(own, held ? "PNP.Cards.Refused.StepInFirst" : "PNP.Cards.Refused.NotYourTurn", { who });
    if (own && needs.includes("acted")) play.require(!turns.acted, "PNP.Cards.Refused.Acted", { who });
    if (own && needs.includes("moved")) play.require(!turns.moved, "PNP.Cards.Refused.Moved", { who });
    return { round: own ? fight.round : 0, interrupts: "" };
  });
}

/** The fight, while the turn in which something was begun still lasts. */
function whileTheirs(play: Play, character: CardCharacter, { round }: Moment): Fight | undefined {
  const place = round ? play.placeOf(character) : undefined;
  const theirs = place?.fight.round === round && turnsOf(place.fight, play).active === place.fighter.id;
  return theirs ? place.fight : undefined;
}

/** Marks the action or the move as used, or after a repull as given back. Each happens at most once. */
export function spend(play: Play, character: CardCharacter, moment: Moment, what: Spent, used = true): void {
  play.once(`${what} ${used}`, () => {
    const fight = whileTheirs(play, character, moment);
    if (fight) saveTurns(play, fight, { ...turnsOf(fight, play), [what]: used });
  });
}

/** Lets an interrupted action go on. */
export function resumeInterrupted(play: Play, character: CardCharacter, { interrupts }: Moment): void {
  const id = interrupts && play.placeOf(character)?.fighter.id;
  if (id) play.follow("resume", answer, { exchange: interrupts, key: resumeKey(id), value: "go" });
}

/** Closes an action. The tracker moves on at most once, however often the card is worked out again. */
export function finishAction(play: Play, character: CardCharacter, moment: Moment): void {
  resumeInterrupted(play, character, moment);
  play.once("finish", () => {
    const fight = whileTheirs(play, character, moment);
    if (fight && play.preferences.autoEndTurn) endTurn(play, fight);
  });
}

/** A repull can put out someone whose turn has just come. The turn passes on, and is still theirs if they come back. */
export function passOverFallen(play: Play, targets: CardCharacter[]): void {
  for (const target of play.preferences.autoEndTurn ? targets.filter((each) => isOut(each, play)) : []) {
    play.once(`pass over ${target.uuid}`, () => {
      const place = play.placeOf(target);
      const turns = place && turnsOf(place.fight, play);
      if (place && turns?.active === place.fighter.id && !turns.acted) passTurn(play, place.fight, turns);
    });
  }
}

/** C10: asks one who is covering, and waits for what they do. */
function offerInterruption(play: Play, actor: CardCharacter, fight: Fight, watcher: Fighter): void {
  const { id } = watcher;
  const names = { who: { who: watcher.actor }, actor: named(actor) };
  const key = `interrupt ${id}`;
  const isCovering = () => fight.system.cards.covers.some((each) => each.id === id && !each.exchange);
  const options: Option<"attack" | "other" | "no">[] = [
    { value: "attack", label: text("PNP.Cards.Interrupt.Attack", names) },
    { value: "other", label: text("PNP.Cards.Interrupt.Other") },
    { value: "no", label: text("PNP.Cards.Interrupt.No") },
  ];
  const reply = play.answer(key, watcher.actor, text("PNP.Cards.Interrupt.Ask", names), options);
  if (reply === "no") return;
  const begun = play.once(key, () => {
    // The cover may have gone on another card while this one waited.
    if (!isCovering()) return false;
    const covers = fight.system.cards.covers.map((each) => (each.id === id ? { ...each, exchange: play.id } : each));
    play.change(fight, { system: { cards: { covers } } });
    play.note(text("PNP.Cards.Interrupt.Does", names));
    if (reply === "attack") play.follow(key, plainAttack, { actor: watcher.actor, targets: [actor.uuid] });
    return true;
  });
  if (!begun) return;
  const go = [{ value: "go", label: text("PNP.Cards.Interrupt.Go") }];
  play.answer(resumeKey(id), watcher.actor, text("PNP.Cards.Interrupt.Waiting", names), go);
  play.once(resumeKey(id), () => {
    if (fight.system.cards.covers.some(({ exchange }) => exchange === play.id)) dropCover(play, fight, id);
  });
}

/**
 * C10: settles every interruption, before any pull. If the action can then no longer go on, it says so, closes the
 * action and gives false.
 */
export function survivesInterruptions(
  play: Play,
  actor: CardCharacter,
  moment: Moment,
  { targets = [], stillCan = () => true }: { targets?: string[]; stillCan?: () => boolean } = {},
): boolean {
  const fight = play.placeOf(actor)?.fight;
  const watchers = play.once("watchers", () => {
    const subjects = [actor.uuid, ...targets];
    const covers = fight?.system.cards.covers.filter((each) => !each.exchange && subjects.includes(each.subject));
    if (!fight || !covers?.length) return [];
    return play
      .fighters(fight)
      .filter((each) => covers.some(({ id }) => id === each.id) && each.actor !== actor.uuid && canAct(each, play))
      .map(({ id }) => id);
  });
  if (!watchers.length) return true;
  for (const id of watchers) {
    const watcher = fight && play.fighters(fight).find((each) => each.id === id);
    if (watcher) offerInterruption(play, actor, fight, watcher);
  }
  const able = play.once("able", () => !isOut(actor, play) && stillCan());
  const interrupted = watchers.some((id) => play.inputs.answers[resumeKey(id)]);
  const options: Option<"on" | "stopped">[] = [
    { value: "on", label: text("PNP.Cards.Interrupt.GoesOn") },
    { value: "stopped", label: text("PNP.Cards.Interrupt.IsStopped") },
  ];
  const label = text("PNP.Cards.Interrupt.TheAction");
  if (!interrupted || gmChoice(play, "goes on", label, able ? "on" : "stopped", options) === "on") return true;
  play.outcome("bad", text("PNP.Cards.Interrupt.Stopped"), text("PNP.Cards.Interrupt.Cannot", { who: named(actor) }));
  spend(play, actor, moment, "acted");
  finishAction(play, actor, moment);
  return false;
}

/** Takes the character's action, and gives its moment, unless an interruption stops it. */
export function beginAction(
  play: Play,
  character: CardCharacter,
  options?: Parameters<typeof survivesInterruptions>[3],
): Moment | undefined {
  const moment = claimTurn(play, character, ["acted"]);
  spend(play, character, moment, "acted");
  return survivesInterruptions(play, character, moment, options) ? moment : undefined;
}
