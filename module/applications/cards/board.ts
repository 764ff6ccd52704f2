import { compact } from "es-toolkit";
import { mention, type Text, text, WorldCache } from "../../engine";
import { translate } from "../../foundry";
import { changeCount, delay, setFrame, surprise } from "../../games/cards/actions/order";
import { timesIn, turnIndex, turnsOf, usesCounts } from "../../games/cards/order";
import { ownTurnsLeft, stillDelaying, turnsPerRound } from "../../games/cards/turns";
import { nextOutOfOrder } from "../../games/cards/rounds";
import { FRAMES } from "../../games/cards/rules/frames";
import type { CardCharacter } from "../../games/cards/schema/actor";
import type { Turns } from "../../games/cards/schema/fight";
import { engagedWith, harmLimit, isOut, isOutOfFight } from "../../games/cards/status";
import { hasWithdrawn } from "../../games/common/withdrawal";
import { optionArgs } from "../base/action-buttons";
import { submitFromClick } from "../base/click";
import { valueOf } from "../base/controls";
import { selectOptions } from "../base/field-view";
import { type Board, type BoardContext, inRow, type Row } from "../game-ui";
import { pips } from "../sheets/track";

/** Every row asks for it, so it is worked out once for each drawing of the tracker. */
const outOfOrder = new WorldCache<string>();

function goesNext({ fight, world, viewer }: BoardContext): string {
  return outOfOrder.get(world, fight, () => {
    const unseen = world.fighters(fight).flatMap(({ id, hidden }) => (hidden && !viewer.isGM ? id : []));
    return nextOutOfOrder(fight, world, unseen)?.id ?? "";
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

function statusOf(board: BoardContext, turns: Turns, row: Row<CardCharacter>): Text[] {
  const { fight, world } = board;
  const { id, system } = row.fighter;
  if (isOutOfFight(row.character, world)) return [];
  const covering = fight.system.cards.covers.find((each) => each.id === id);
  const subject = { who: covering?.subject ?? "" };
  return compact([
    turnCount(board, turns, row),
    turns.held.includes(id) && text("PNP.Cards.Board.Holding"),
    (turns.next.includes(id) || (goesNext(board) === id && !turns.last.includes(id))) && text("PNP.Cards.Board.Next"),
    turns.last.includes(id) && text("PNP.Cards.Board.Last"),
    covering && text(covering.exchange ? "PNP.Cards.Board.Interrupting" : "PNP.Cards.Board.Covering", { subject }),
    turns.active === id && turns.moved && text("PNP.Cards.Board.Moved"),
    turns.active === id && turns.acted && text("PNP.Cards.Board.Acted"),
    system.cards.surprising && text("PNP.Cards.Board.Surprise"),
  ]);
}

/** C17: the names of those engaged with a character. A hidden one is named only to those who see their row. */
function engagedNames({ world, viewer }: BoardContext, character: CardCharacter): string[] {
  return engagedWith(character, world).flatMap(({ uuid, name, hidden }) => (hidden && !viewer.owns(uuid) ? [] : name));
}

function row(board: BoardContext, shown: Row<CardCharacter>) {
  const { fight, world, viewer } = board;
  const { fighter, character } = shown;
  const turns = turnsOf(fight, world);
  const harm = character.system.harm[fight.system.cards.frame].value;
  const limit = harmLimit(character.system, world.rulings);
  const showsHarm = harm > 0 && viewer.knows(character.uuid) && !isOut(character, world);
  return {
    begun: fight.round > 0,
    done: turns.done.includes(fighter.id) || hasWithdrawn(character),
    badge: String(fighter.initiative ?? "–").replace("-", "−"),
    badgeLabel: usesCounts(world) ? translate("PNP.Cards.Order.Count") : "",
    status: statusOf(board, turns, shown),
    engaged: engagedNames(board, character),
    harm: showsHarm && { label: text("PNP.Cards.Board.Harm", { harm, limit }), boxes: pips(harm, limit) },
    delayTo: optionArgs(delay, world, character.uuid).find((args) => "to" in args),
    changeCount: optionArgs(changeCount, world, character.uuid)[0],
    surprise: optionArgs(surprise, world, character.uuid)[0],
  };
}

export const cardBoard: Board<CardCharacter> = {
  partials: { head: "pnp-cards-head", row: "pnp-cards-row", more: "pnp-cards-more" },
  head(board) {
    const { fight, world, viewer } = board;
    const turns = turnsOf(fight, world);
    const delaying = turns.active ? [] : stillDelaying(turns, fight, world);
    const who = delaying.filter(({ hidden }) => viewer.isGM || !hidden).map(({ actor }) => mention({ uuid: actor }));
    const { frame } = fight.system.cards;
    return {
      frames: selectOptions(FRAMES, frame, (value) => `PNP.Choice.frame.${value}`),
      order: `PNP.Cards.Board.Order.${world.rulings.cards.order}`,
      lastCall: who.length > 0 && text("PNP.Cards.Order.LastCall", { who }),
    };
  },
  row,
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
