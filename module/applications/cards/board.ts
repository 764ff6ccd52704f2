import { mention, type Text, text } from "../../engine/text";
import type { CardCharacter, Fighter } from "../../engine/world";
import { liveWorld } from "../../foundry/live/world";
import { translate } from "../../foundry/notices";
import { attack } from "../../games/cards/actions/attack";
import { repullInitiative } from "../../games/cards/actions/initiative";
import {
  changeCount,
  cover,
  delay,
  moveUp,
  setFrame,
  stepIn,
  surprise,
  tiedWith,
} from "../../games/cards/actions/order";
import { inOrder, stillDelaying, turnsOf, usesCounts } from "../../games/cards/order";
import { FRAMES } from "../../games/cards/rules/frames";
import type { Turns } from "../../games/cards/schema/fight";
import { harmLimit, isOut } from "../../games/cards/status";
import { act, isShifted } from "../base/act";
import { valueOf } from "../base/controls";
import { askForm } from "../base/form";
import { type Board, type BoardContext, inRow, type Row } from "../game-ui";
import { chosenTargets, targetChoices } from "../targets";
import { chancesOf, takeChance } from "./chances";
import { openAttack } from "./open";

const worked = new WeakMap<BoardContext, { turns: Turns; mayMoveUp: Set<string> }>();

/** What every row needs, worked out once for each redraw. */
function orderOf(board: BoardContext) {
  const known = worked.get(board);
  if (known) return known;
  const { fight, world } = board;
  const tied = inOrder(fight, world).filter((fighter, at, all) => tiedWith(fighter, all[at - 1], world));
  const order = { turns: turnsOf(fight, world), mayMoveUp: new Set(tied.map(({ id }) => id)) };
  worked.set(board, order);
  return order;
}

function statusOf({ id, system }: Fighter, turns: Turns, { fight }: BoardContext): Text[] {
  const covering = fight.system.cards.covers.find((each) => each.id === id);
  const subject = { who: covering?.subject ?? "" };
  return [
    turns.held.includes(id) && text("PNP.Cards.Board.Holding"),
    turns.next.includes(id) && text("PNP.Cards.Board.Next"),
    turns.last.includes(id) && text("PNP.Cards.Board.Last"),
    covering && text(covering.exchange ? "PNP.Cards.Board.Interrupting" : "PNP.Cards.Board.Covering", { subject }),
    turns.active === id && turns.moved && text("PNP.Cards.Board.Moved"),
    turns.active === id && turns.acted && text("PNP.Cards.Board.Acted"),
    system.cards.surprising && text("PNP.Cards.Board.Surprise"),
  ].flatMap((status) => status || []);
}

function row(board: BoardContext, { fighter, character, owned }: Row<CardCharacter>) {
  const { fight, world, viewer } = board;
  const { turns, mayMoveUp } = orderOf(board);
  const { id, initiative, system } = fighter;
  const able = owned && !isOut(character, world);
  const onTurn = able && turns.active === id;
  const interrupting = able && fight.system.cards.covers.some((each) => each.id === id && each.exchange);
  const harm = character.system.harm[fight.system.cards.frame].value;
  const counts = usesCounts(world);
  const limit = harmLimit(character, world);
  const showsHarm = harm > 0 && viewer.knows(character.uuid) && !isOut(character, world);
  return {
    done: turns.done.includes(id),
    badge: String(initiative ?? "–").replace("-", "−"),
    badgeLabel: counts ? translate("PNP.Cards.Order.Count") : "",
    status: statusOf(fighter, turns, board),
    harm: showsHarm && {
      label: text("PNP.Cards.Board.Harm", { harm, limit }),
      boxes: Array.from({ length: limit }, (_, at) => ({ filled: at < harm })),
    },
    mayAttack: (onTurn && !turns.acted) || interrupting,
    mayWait: onTurn && !turns.acted,
    mayStepIn: able && turns.held.includes(id),
    mayRepull: world.rulings.cards.order === "pull" && system.cards.pull !== null && character.system.drama > 0,
    mayMoveUp: mayMoveUp.has(id),
    chances: onTurn || interrupting ? chancesOf(character, world, onTurn ? turns : undefined) : [],
    ...{ counts, initiative, lower: (initiative ?? 0) - 1, surprising: system.cards.surprising },
  };
}

function askCover(actor: string, { fight: { uuid: fight } }: BoardContext) {
  return askForm({
    title: translate("PNP.Cards.Board.Cover"),
    submitLabel: translate("PNP.Cards.Board.Cover"),
    partial: "pnp-cards-cover",
    initial: { subject: chosenTargets()[0] },
    context: (values) => ({ others: targetChoices(liveWorld(fight), actor, "cards"), subject: values.text("subject") }),
    submit: (values) => act(cover, { actor, subject: values.text("subject") }, { fight }),
  });
}

export const cardBoard: Board<CardCharacter> = {
  partials: { head: "pnp-cards-head", row: "pnp-cards-row", more: "pnp-cards-more" },
  head(board) {
    const { fight, world, viewer } = board;
    const { turns } = orderOf(board);
    const holding = turns.active ? [] : stillDelaying(turns, fight, world);
    const who = holding.filter(({ hidden }) => viewer.isGM || !hidden).map(({ actor }) => mention({ uuid: actor }));
    const { frame } = fight.system.cards;
    return {
      frames: FRAMES.map((value) => ({ value, label: `PNP.Choice.frame.${value}`, selected: value === frame })),
      order: `PNP.Cards.Board.Order.${world.rulings.cards.order}`,
      lastCall: who.length > 0 && text("PNP.Cards.Order.LastCall", { who }),
    };
  },
  row,
  actions: {
    frame({ fight, target }) {
      const frame = FRAMES.find((each) => each === valueOf(target));
      return frame && act(setFrame, { fight: fight.uuid, frame });
    },
    attack: inRow((actor, { event, fight, world }) => {
      const { active } = turnsOf(fight, world);
      // Only an interruption attacks out of turn, and its obvious target is whoever it interrupts.
      const interrupted = world.fighters(fight).filter((each) => each.id === active && each.actor !== actor);
      const args = { actor, targets: chosenTargets().length ? chosenTargets() : interrupted.map((each) => each.actor) };
      return isShifted(event) ? act(attack, args) : openAttack(args);
    }),
    chance: inRow((actor, { target }) => takeChance(actor, target)),
    delay: inRow((actor) => act(delay, { actor })),
    delayTo: inRow((actor, { target }) => {
      const box = target.parentElement?.querySelector("input");
      return box && act(delay, { actor, to: valueOf(box) });
    }),
    stepIn: inRow((actor) => act(stepIn, { actor })),
    cover: inRow(askCover),
    repullCount: inRow((actor) => act(repullInitiative, { actor })),
    count: inRow((actor, { target }) => act(changeCount, { actor, count: valueOf(target) })),
    surprise: inRow((actor, { row }) => act(surprise, { actor, on: !row?.fighter.system.cards.surprising })),
    moveUp: inRow((actor) => act(moveUp, { actor })),
  },
};
