import { compact } from "es-toolkit";
import { type Fighter, mention, type Text, text, WorldCache } from "../../engine";
import { translate } from "../../foundry";
import { changeCount, delay, setFrame, surprise } from "../../games/cards/actions/order";
import { turnsOf, usesCounts } from "../../games/cards/order";
import { stillDelaying } from "../../games/cards/turns";
import { nextOutOfOrder } from "../../games/cards/rounds";
import { FRAMES } from "../../games/cards/rules/frames";
import type { CardCharacter } from "../../games/cards/schema/actor";
import type { Turns } from "../../games/cards/schema/fight";
import { harmLimit, isOut } from "../../games/cards/status";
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

function statusOf({ id, system }: Fighter, turns: Turns, board: BoardContext): Text[] {
  const { fight } = board;
  const covering = fight.system.cards.covers.find((each) => each.id === id);
  const subject = { who: covering?.subject ?? "" };
  return compact([
    turns.held.includes(id) && text("PNP.Cards.Board.Holding"),
    (turns.next.includes(id) || (goesNext(board) === id && !turns.last.includes(id))) && text("PNP.Cards.Board.Next"),
    turns.last.includes(id) && text("PNP.Cards.Board.Last"),
    covering && text(covering.exchange ? "PNP.Cards.Board.Interrupting" : "PNP.Cards.Board.Covering", { subject }),
    turns.active === id && turns.moved && text("PNP.Cards.Board.Moved"),
    turns.active === id && turns.acted && text("PNP.Cards.Board.Acted"),
    system.cards.surprising && text("PNP.Cards.Board.Surprise"),
  ]);
}

function row(board: BoardContext, { fighter, character }: Row<CardCharacter>) {
  const { fight, world, viewer } = board;
  const turns = turnsOf(fight, world);
  const harm = character.system.harm[fight.system.cards.frame].value;
  const limit = harmLimit(character.system, world.rulings);
  const showsHarm = harm > 0 && viewer.knows(character.uuid) && !isOut(character, world);
  return {
    begun: fight.round > 0,
    done: turns.done.includes(fighter.id),
    badge: String(fighter.initiative ?? "–").replace("-", "−"),
    badgeLabel: usesCounts(world) ? translate("PNP.Cards.Order.Count") : "",
    status: statusOf(fighter, turns, board),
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
