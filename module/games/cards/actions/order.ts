import { without } from "es-toolkit";
import * as v from "valibot";
import type { Fight, Fighter, InFight, Mention, Objection, WorldReader } from "../../../engine";
import {
  actorArgs,
  anyNumber,
  characterAction,
  fightAction,
  impossibleUnless,
  mention,
  objectUnless,
  ref,
  Refusal,
  text,
  wholeNumber,
} from "../../../engine";
import { withdrawalObjections } from "../../common/withdrawal";
import { frameName } from "../attack/frame";
import { othersPresent, requirePresent } from "../contests";
import { dropCover } from "../covers";
import { canAct, inOrder, timesIn, usesCounts } from "../order";
import { fighterById, fightingObjections, requireFight, saveTurns } from "../turns";
import { takeOwnTurn } from "../restore-turn";
import { endTurn, passTurn, setCount, shiftCounts } from "../rounds";
import { FRAMES } from "../rules/frames";
import { countChange } from "../rules/initiative";
import type { CardCharacter } from "../schema/actor";
import { MAX_COUNT, type Turns } from "../schema/fight";
import { isOutOfFight } from "../status";

/** Objections that can be worked out only for a character who is in a fight. */
function inFight(
  objections: (world: WorldReader, found: ReturnType<typeof requireFight>, who: { who: Mention }) => Objection[],
) {
  return (world: WorldReader, character: CardCharacter): Objection[] =>
    world.fightOf(character)
      ? objections(world, requireFight(world, character), { who: mention(character) })
      : fightingObjections(world, character);
}

/** Delaying and covering need the unused action of one's own turn. An interruption does not count. */
const ownTurnObjections = inFight((_, { turns, fighter }, who) => [
  ...impossibleUnless(turns.active === fighter.id, "PNP.Cards.Refused.NotYourTurn", who),
  ...objectUnless(!turns.acted, "PNP.Cards.Refused.Acted", who),
]);

const heldTurnObjections = inFight((_, { turns, fighter }, who) =>
  impossibleUnless(turns.held.includes(fighter.id), "PNP.Cards.Refused.NothingHeld", who),
);

const countLabel = text("PNP.Cards.Order.Count");

const nextLowerCount = ({ initiative }: Fighter): number => (initiative ?? 0) - 1;

/** C9: holds the action, or with `to`, puts it off until that count. */
export const delay = characterAction("cards", {
  kind: "cards.delay",
  card: "step",
  args: v.object({ actor: ref, to: v.optional(anyNumber) }),
  button: { label: "PNP.Cards.Board.Delay", hint: "PNP.Cards.Board.DelayHint", icon: "hourglass", places: ["row"] },
  prepare: takeOwnTurn,
  objections: ownTurnObjections,
  *options(world, character) {
    if (isOutOfFight(character, world)) return;
    yield { args: {} };
    if (usesCounts(world)) yield { args: { to: nextLowerCount(requireFight(world, character).fighter) } };
  },
  run(context, character, { to }) {
    const { fight, fighter, turns } = requireFight(context, character);
    const who = mention(character);
    context.announced = true;
    if (usesCounts(context) && to !== undefined) {
      const count = wholeNumber(countLabel, to, -MAX_COUNT, nextLowerCount(fighter));
      context.title = text("PNP.Cards.Order.DelaysTo", { who, count });
      setCount(context, fighter, count);
      // A turn that is owed has no count, so it waits for everyone else.
      passTurn(
        context,
        fight,
        turns.owed.includes(fighter.id) ? { ...turns, last: [...turns.last, fighter.id] } : turns,
      );
    } else if (!usesCounts(context) && fighter.friendly) {
      context.title = text("PNP.Cards.Order.WaitsForFoes", { who });
      const seat = Math.max(...context.fighters(fight).map(({ system }) => system.seat)) + 1;
      context.change(fighter, { system: { seat } });
      passTurn(context, fight, { ...turns, last: [...turns.last, fighter.id] });
    } else {
      context.title = text("PNP.Cards.Order.Delays", { who });
      passTurn(context, fight, { ...turns, held: [...turns.held, fighter.id] });
    }
  },
});

/** Whose count a fighter steps in on. C22: once further turns have begun, a held turn is the last in the order. */
function followed(world: WorldReader, fight: Fight, turns: Turns, { id }: Fighter): Fighter | undefined {
  const latest = turns.active || (turns.done.at(-1) ?? "");
  const isLate = timesIn(turns.again, latest) > timesIn(turns.again, id);
  return isLate ? inOrder(fight, world).findLast((each) => canAct(each, world)) : fighterById(world, fight, latest);
}

/** C9: takes a held action as soon as whoever is acting has finished, and keeps the count that this happens on. */
export const stepIn = characterAction("cards", {
  kind: "cards.stepIn",
  card: "step",
  args: actorArgs,
  button: { label: "PNP.Cards.Board.StepIn", places: ["row"], style: "primary" },
  objections: (world, character) => [...heldTurnObjections(world, character), ...withdrawalObjections(character)],
  options: (world, character) => (isOutOfFight(character, world) ? [] : [{ args: {} }]),
  run(context, character) {
    const { fight, fighter, turns } = requireFight(context, character);
    const who = mention(character);
    context.title = text(turns.active ? "PNP.Cards.Order.GoesNext" : "PNP.Cards.Order.StepsIn", { who });
    context.announced = true;
    const count = followed(context, fight, turns, fighter)?.initiative ?? Infinity;
    if (usesCounts(context) && count < (fighter.initiative ?? 0)) setCount(context, fighter, count);
    const queued = { ...turns, held: without(turns.held, fighter.id), next: [...turns.next, fighter.id] };
    if (turns.active) saveTurns(context, fight, queued);
    else passTurn(context, fight, queued);
  },
});

/** C10: ends the turn, and keeps its action for whatever involves `subject`. */
export const cover = characterAction("cards", {
  kind: "cards.cover",
  card: "step",
  args: v.object({ actor: ref, subject: ref }),
  button: { label: "PNP.Cards.Board.Cover", hint: "PNP.Cards.Board.CoverHint", icon: "eye-target", places: ["row"] },
  prepare: takeOwnTurn,
  objections: ownTurnObjections,
  options: (world, character, byGM) =>
    isOutOfFight(character, world)
      ? []
      : othersPresent(world, character, byGM).map(({ uuid }) => ({ args: { subject: uuid } })),
  run(context, character, { subject }) {
    const { fight, fighter } = requireFight(context, character);
    const covered = requirePresent(context, character, subject);
    context.title = text("PNP.Cards.Order.Covers", { who: mention(character), subject: mention(covered) });
    context.announced = true;
    dropCover(context, fight, fighter.id);
    const covers = [...fight.system.cards.covers, { id: fighter.id, subject, exchange: "" }];
    context.change(fight, { system: { cards: { covers } } });
    endTurn(context, fight);
  },
});

/** C7 */
export const surprise = characterAction("cards", {
  kind: "cards.surprise",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, on: v.boolean() }),
  objections: fightingObjections,
  options: (world, character) =>
    usesCounts(world) ? [{ args: { on: !requireFight(world, character).fighter.system.cards.surprising } }] : [],
  run(context, character, { on }) {
    const { fighter } = requireFight(context, character);
    const who = mention(character);
    context.title = text(on ? "PNP.Cards.Order.HasSurprise" : "PNP.Cards.Order.LosesSurprise", { who });
    if (fighter.system.cards.surprising === on) return;
    setCount(context, fighter, (fighter.initiative ?? 0) + countChange({ surprise: !on }, { surprise: on }));
    context.change(fighter, { system: { cards: { surprising: on } } });
  },
});

export const changeCount = characterAction("cards", {
  kind: "cards.count",
  by: "gm",
  card: "step",
  args: v.object({ actor: ref, count: anyNumber }),
  objections: fightingObjections,
  options: (world, character) =>
    usesCounts(world) ? [{ args: { count: requireFight(world, character).fighter.initiative ?? 0 } }] : [],
  run(context, character, args) {
    const { fighter } = requireFight(context, character);
    const count = wholeNumber(countLabel, args.count, -MAX_COUNT, MAX_COUNT);
    context.title = text("PNP.Cards.Order.CountSet", { who: mention(character), count });
    setCount(context, fighter, count);
  },
});

/** C6, C7: whoever is just ahead of a fighter, if only seating puts them there. */
function seatedAhead(world: WorldReader, { fight, fighter }: InFight): Fighter | undefined {
  const order = inOrder(fight, world);
  const ahead = order[order.indexOf(fighter) - 1];
  const isTied =
    ahead?.friendly === fighter.friendly && (!usesCounts(world) || ahead.initiative === fighter.initiative);
  return isTied ? ahead : undefined;
}

/** C6: trades seats with whoever is just ahead. */
export const moveUp = characterAction("cards", {
  kind: "cards.seat",
  by: "gm",
  card: "step",
  args: actorArgs,
  button: { label: "PNP.Cards.Board.MoveUp", places: ["menu"] },
  objections: inFight((world, found, who) =>
    impossibleUnless(seatedAhead(world, found), "PNP.Cards.Refused.FirstSeat", who),
  ),
  run(context, character) {
    const { fight, fighter } = requireFight(context, character);
    const ahead = seatedAhead(context, { fight, fighter });
    if (!ahead) return;
    context.title = text("PNP.Cards.Order.Seated", { who: mention(character), other: { who: ahead.actor } });
    const { seat } = ahead.system;
    context.change(ahead, { system: { seat: Math.max(fighter.system.seat, seat + 1) } });
    context.change(fighter, { system: { seat } });
  },
});

/** C21 */
export const setFrame = fightAction("cards", {
  kind: "cards.frame",
  by: "gm",
  card: "step",
  args: v.object({ fight: ref, frame: v.picklist(FRAMES) }),
  options: () => FRAMES.map((frame) => ({ args: { frame } })),
  run(context, fight, { frame }) {
    if (fight.game !== "cards") throw new Refusal("PNP.Refused.NobodyFights");
    context.title = text("PNP.Cards.Order.FrameSet", { frame: frameName(frame) });
    context.announced = true;
    context.change(fight, { system: { cards: { frame } } });
    if (!fight.round) shiftCounts(context, fight);
  },
});
