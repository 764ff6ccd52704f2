import { compact } from "es-toolkit";
import { type Fighter, mention, type Text, text, WorldCache } from "../../engine";
import { localize, translate } from "../../foundry";
import { localizeForViewer } from "../../foundry/live/viewer";
import { changeCount, delay, setFrame, surprise } from "../../games/cards/actions/order";
import { timesIn, turnIndex, turnsOf, usesCounts } from "../../games/cards/order";
import { fighterById, ownTurnsLeft, stillDelaying, turnsPerRound } from "../../games/cards/turns";
import { nextToAct } from "../../games/cards/rounds";
import { FRAMES } from "../../games/cards/rules/frames";
import type { CardCharacter } from "../../games/cards/schema/actor";
import type { Turns } from "../../games/cards/schema/fight";
import { engagedWith, harmLimit, isOut, isOutOfFight } from "../../games/cards/status";
import { hasWithdrawn } from "../../games/common/withdrawal";
import { optionArgs } from "../base/action-buttons";
import { submitFromClick } from "../base/click";
import { valueOf } from "../base/controls";
import { selectOptions } from "../base/field-view";
import { type Board, type BoardContext, type Glance, inRow, type Row } from "../game-ui";
import { pips } from "../sheets/track";

/** Every row asks for it, so it is worked out once for each drawing of the tracker. */
const orders = new WorldCache<{ turns: Turns; next: Fighter | undefined }>();

function orderOf({ fight, world, viewer }: BoardContext) {
  return orders.get(world, fight, () => {
    const unseen = world.fighters(fight).flatMap(({ id, hidden }) => (hidden && !viewer.isGM ? id : []));
    return { turns: turnsOf(fight, world), next: nextToAct(fight, world, unseen) };
  });
}

/** C22: for someone with several turns a round, which one this is, or how many they have left. */
function turnCount({ fight, world }: BoardContext, turns: Turns, { fighter: { id }, character }: Row<CardCharacter>) {
  const [perRound, taken] = [turnsPerRound(character), timesIn(turns.again, id)];
  if (perRound === 1 && !taken) return undefined;
  if (!fight.round) return text("PNP.Cards.Board.TurnsPerRound", { count: perRound });
  const own = ownTurnsLeft(turns, id, fight, world);
  const isOwnTurn = turns.active === id && turnIndex(turns) >= 0;
  if (isOwnTurn) return text("PNP.Cards.Board.TurnOf", { number: taken + 1, count: taken + own });
  const count = own + timesIn(turns.owed, id);
  return count > 0 && text(count > 1 ? "PNP.Cards.Board.TurnsLeft" : "PNP.Cards.Board.OneTurnLeft", { count });
}

/** C9, C10: how they wait to act, if not in their usual place. */
function waitingAs({ fight }: BoardContext, turns: Turns, id: string): Text[] {
  const covering = fight.system.cards.covers.find((each) => each.id === id);
  const subject = { who: covering?.subject ?? "" };
  return compact([
    turns.held.includes(id) && text("PNP.Cards.Board.Holding"),
    turns.last.includes(id) && text("PNP.Cards.Board.Last"),
    covering && text(covering.exchange ? "PNP.Cards.Board.Interrupting" : "PNP.Cards.Board.Covering", { subject }),
  ]);
}

function statusOf(board: BoardContext, row: Row<CardCharacter>): Text[] {
  const { turns, next } = orderOf(board);
  const { id, system } = row.fighter;
  if (isOutOfFight(row.character, board.world)) return [];
  return compact([
    turnCount(board, turns, row),
    ...waitingAs(board, turns, id),
    turns.next.includes(id) && next?.id !== id && text("PNP.Cards.Board.Next"),
    turns.active === id && turns.moved && text("PNP.Cards.Board.Moved"),
    turns.active === id && turns.acted && text("PNP.Cards.Board.Acted"),
    system.cards.surprising && text("PNP.Cards.Board.Surprise"),
  ]);
}

/** C17: the names of those engaged with a character. A hidden one is named only to those who see their row. */
function engagedNames({ world, viewer }: BoardContext, character: CardCharacter): string[] {
  return engagedWith(character, world).flatMap(({ uuid, name, hidden }) => (hidden && !viewer.owns(uuid) ? [] : name));
}

function glance(board: BoardContext, { fighter, character, owned }: Row<CardCharacter>): Glance {
  const { fight, world, viewer } = board;
  const { id } = fighter;
  const { turns, next } = orderOf(board);
  const harm = character.system.harm[fight.system.cards.frame].value;
  const limit = harmLimit(character.system, world.rulings);
  const showsHarm = harm > 0 && viewer.knows(character.uuid) && !isOut(character, world);
  const canAct = !isOutOfFight(character, world);
  const active = turns.active === id;
  const isInterrupting = fight.system.cards.covers.some((each) => each.id === id && each.exchange);
  return {
    done: (turns.done.includes(id) && !turns.owed.includes(id)) || hasWithdrawn(character),
    mayAct: active && canAct,
    // Someone who holds their action can step in at any moment.
    staysOpen: active || (canAct && (isInterrupting || (owned && turns.held.includes(id)))),
    active,
    next: next?.id === id && !active,
    note: canAct ? localizeForViewer(waitingAs(board, turns, id), world) : "",
    track: showsHarm
      ? { label: localize(text("PNP.Cards.Board.Harm", { harm, limit })), boxes: pips(harm, limit) }
      : undefined,
    badge: String(fighter.initiative ?? "–").replace("-", "−"),
    badgeLabel: usesCounts(world) ? translate("PNP.Cards.Order.Count") : "",
  };
}

/** The sides are listed apart, so this says whose turn it is and whose comes next. */
function turnLine(board: BoardContext) {
  const { fight, world, viewer } = board;
  const { turns, next } = orderOf(board);
  const active = fighterById(world, fight, turns.active);
  if (!active) return undefined;
  const nameOf = ({ actor }: Fighter) => localizeForViewer({ who: actor }, world);
  const isSeen = !active.hidden || viewer.owns(active.actor);
  return { now: isSeen && nameOf(active), next: next ? nameOf(next) : translate("PNP.Tracker.NewRound") };
}

function row(board: BoardContext, shown: Row<CardCharacter>) {
  const { fight, world } = board;
  const { character } = shown;
  return {
    begun: fight.round > 0,
    status: statusOf(board, shown),
    engaged: engagedNames(board, character),
    delayTo: optionArgs(delay, world, character.uuid).find((args) => "to" in args),
    changeCount: optionArgs(changeCount, world, character.uuid)[0],
    surprise: optionArgs(surprise, world, character.uuid)[0],
  };
}

export const cardBoard: Board<CardCharacter> = {
  partials: { head: "pnp-cards-head", row: "pnp-cards-row", more: "pnp-cards-more" },
  head(board) {
    const { fight, world, viewer } = board;
    const { turns } = orderOf(board);
    const delaying = turns.active ? [] : stillDelaying(turns, fight, world);
    const who = delaying.filter(({ hidden }) => viewer.isGM || !hidden).map(({ actor }) => mention({ uuid: actor }));
    const { frame } = fight.system.cards;
    return {
      frames: selectOptions(FRAMES, frame, (value) => `PNP.Choice.frame.${value}`),
      order: `PNP.Cards.Board.Order.${world.rulings.cards.order}`,
      turn: turnLine(board),
      lastCall: who.length > 0 && text("PNP.Cards.Order.LastCall", { who }),
    };
  },
  glance,
  row,
  urgentActions: [],
  orders: () => ["attack", "pass"],
  actions: {
    frame({ fight, target }) {
      const frame = FRAMES.find((each) => each === valueOf(target));
      return frame && submitFromClick(setFrame, { fight: fight.uuid, frame });
    },
    delayTo: inRow((actor, { target }) => {
      const box = target.parentElement?.querySelector("input");
      return box && submitFromClick(delay, { actor, to: valueOf(box) });
    }),
    count: inRow((actor, { target }) => submitFromClick(changeCount, { actor, count: valueOf(target) })),
  },
};
