import { type Fighter, firstOption, subjectsOf, text, valueAt } from "../../engine";
import { messageIndex } from "../../foundry/live/chat";
import { localizeForViewer } from "../../foundry/live/viewer";
import { localize, translate } from "../../foundry";
import { UNARMED } from "../../games/common/weapons";
import { attack } from "../../games/pool/actions/attack";
import {
  awaited,
  callClash,
  callLateClash,
  type ClashEntry,
  clashOrder,
  isHeld,
  land,
} from "../../games/pool/actions/clash";
import { declare, isQuiet } from "../../games/pool/actions/round";
import { decideFate, owesRoll, survivalOptions } from "../../games/pool/actions/survival";
import { locationOf } from "../../games/pool/areas/location";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import { complicationName, diceOnEveryAction } from "../../games/pool/dice-pool";
import { isClash, isDone, roundActionsOf } from "../../games/pool/round-actions";
import type { PoolCharacter } from "../../games/pool/schema/actor";
import { fateOf, isOutOfFight, woundLimit, woundsOf } from "../../games/pool/status";
import { readyWeapons } from "../../games/pool/weapons";
import { newestOf } from "../../referee/message-index";
import { view } from "../../referee/view";
import { optionArgs } from "../base/action-buttons";
import { submitFromClick } from "../base/click";
import { valueOf } from "../base/controls";
import { type Board, type BoardContext, type BoardEvent, type Glance, inRow, type Row } from "../game-ui";
import { pips } from "../sheets/track";
import { clickRoll } from "./start-roll";
import { statusLabels } from "./status-labels";

const exchangeOf = (id: string) => messageIndex().get(id)?.exchange;

/** A speed gives away its character's earlier rolls, so one private roll hides all of their speeds. */
function maySeeSpeeds({ fight, viewer }: BoardContext, fighter: Fighter): boolean {
  if (viewer.isGM) return true;
  const { held, seizure } = roundActionsOf({ fight, fighter });
  const cards = [seizure, ...held.map(({ exchange }) => exchange)].flatMap((id) => exchangeOf(id) ?? []);
  return (!fighter.hidden || viewer.owns(fighter.actor)) && cards.every((card) => viewer.mayRead(card));
}

/** A held card can be far up the chat log by the time that it lands, so the board repeats its outcome. */
function outcomeOf({ world, viewer }: BoardContext, id: string): { title: string; outcome: string } {
  const exchange = exchangeOf(id);
  const card = exchange && view(exchange, viewer);
  const outcome = card?.lines.find((line) => line.type === "outcome");
  return {
    title: localizeForViewer(card?.title ?? text("PNP.Card.Private"), world),
    outcome: localizeForViewer(outcome?.text ?? "", world),
  };
}

/** P8: who is still to roll, and once all are in, the order. */
function clashContext(board: BoardContext, order: ClashEntry[]): object {
  const { fight, world, viewer } = board;
  const late = awaited(world, fight);
  const next = order.find(isHeld);
  const isRevealed = !late.length || !order.every(isHeld);
  const who = late.filter(({ hidden, actor }) => !hidden || viewer.owns(actor)).map(({ actor }) => ({ who: actor }));
  const waiting = who.length ? text("PNP.Pool.Board.StillToRoll", { who }) : text("PNP.Pool.Board.Waiting");
  return {
    mayLand: Boolean(firstOption(land, world, fight.uuid, viewer.isGM)),
    next: next?.exchange,
    waiting: late.length ? localizeForViewer(waiting, world) : "",
    order: order
      .filter(({ fighter }) => isRevealed && maySeeSpeeds(board, fighter))
      .map((entry) => ({
        ...entry,
        ...outcomeOf(board, entry.exchange),
        landed: !isHeld(entry),
        isNext: isHeld(entry) && entry.speed === next?.speed,
      })),
  };
}

function head(board: BoardContext): object {
  const { fight, world } = board;
  const clash = isClash(fight, world);
  const order = clashOrder(world, fight);
  return {
    round: fight.round,
    clash,
    lateClash: !clash && order.some(isHeld),
    maySwitch: optionArgs(callClash, world, fight.uuid).length > 0,
    ...(clash || order.some(isHeld) ? clashContext(board, order) : {}),
    complications: fight.system.pool.complications.map((each) => ({
      name: complicationName(each),
      kinds: ACTION_KINDS.filter((kind) => each[kind]).map((kind) => text(`PNP.Pool.Kind.${kind}`)),
    })),
  };
}

/** P5: the numbers of actions that the row's list offers. The list grows as the highest is picked. */
function countsOf({ world, viewer }: BoardContext, { uuid }: PoolCharacter, declared: number) {
  const counts = [];
  for (const { args } of declare.options(world, uuid, viewer.isGM)) {
    if (Number(args.actions) > Math.max(6, declared + 1)) break;
    counts.push({ count: args.actions, chosen: args.actions === declared });
  }
  return counts;
}

/** The name of a combatant's Area. It is blank if there is no map, or if this user may not know. */
function areaLabel({ fight, viewer }: BoardContext, fighter: Fighter): string {
  if (!fight.system.map.areas.length) return "";
  const here = locationOf(fight.system.map, fighter);
  if (here.state === "in") return here.area.hidden && !viewer.isGM ? "" : here.area.name;
  return viewer.isGM || viewer.owns(fighter.actor) ? translate(`PNP.Area.Label.${here.state}`) : "";
}

/** Whether they have a roll or a choice that must not be missed. A late clash tells of a hit, which may be private. */
function isUrgent({ world, viewer }: BoardContext, { character, owned }: Row<PoolCharacter>): boolean {
  if (owned && firstOption(callLateClash, world, character.uuid, viewer.isGM)) return true;
  if (fateOf(character, world) === "well") return false;
  if (owesRoll(character, world) || survivalOptions(world, character).length) return true;
  return Boolean(firstOption(decideFate, world, character.uuid, viewer.isGM)?.button);
}

function glance(board: BoardContext, shown: Row<PoolCharacter>): Glance {
  const { fight, world } = board;
  const { fighter, character } = shown;
  const value = woundsOf(character, world);
  const limit = woundLimit(character.system, world.rulings);
  const canAct = fight.round > 0 && !isOutOfFight(character, world);
  const done = canAct && isDone({ fight, fighter }, world);
  return {
    done,
    mayAct: canAct && !done,
    urgent: isUrgent(board, shown),
    area: areaLabel(board, fighter),
    fate: fateOf(character, world) === "dead" ? "PNP.Pool.Fate.dead" : undefined,
    track: { label: localize(text("PNP.Pool.Board.Wounds", { value, limit })), boxes: pips(value, limit) },
  };
}

function row(board: BoardContext, { fighter, character, owned }: Row<PoolCharacter>) {
  const { fight, world, viewer } = board;
  const { declared, used, seizure } = roundActionsOf({ fight, fighter });
  const canAct = fight.round > 0 && !isOutOfFight(character, world);
  return {
    canAct,
    declared,
    used,
    everyAction: diceOnEveryAction(character, world, declared, viewer.knows(character.uuid)),
    seizing: Boolean(seizure) && maySeeSpeeds(board, fighter),
    quiet: canAct && isQuiet(character, { fight, fighter }, world),
    states: statusLabels(character, world),
    counts: owned && canAct && countsOf(board, character, declared),
  };
}

/** The weapon of their latest attack, while it is still equipped, or else their first. */
function lastWeapon(character: PoolCharacter): string {
  const latest = newestOf(
    messageIndex().actionsOf(character.uuid),
    ({ intent }) => intent.kind === attack.kind && subjectsOf(intent).actor === character.uuid,
  );
  const used = valueAt(latest?.intent.args, "weapon");
  const ready = readyWeapons(character);
  return (ready.find((weapon) => weapon?.id === used) ?? ready[0])?.id ?? UNARMED;
}

const landHandler =
  (how: "next" | "all" | "one") =>
  ({ fight, target }: BoardEvent<PoolCharacter>) =>
    submitFromClick(land, { fight: fight.uuid, round: fight.round, how, first: target.dataset.exchange });

export const poolBoard: Board<PoolCharacter> = {
  partials: { head: "pnp-pool-head", row: "pnp-pool-row" },
  head,
  glance,
  row,
  urgentActions: ["callLateClash", "survive", "decideFate"],
  orders: ({ fight }) => (fight.system.map.areas.length ? ["attack", "move", "pass"] : ["attack", "pass"]),
  actions: {
    callClash: ({ fight }) => submitFromClick(callClash, { fight: fight.uuid, round: fight.round, clash: true }),
    callOff: ({ fight }) => submitFromClick(callClash, { fight: fight.uuid, round: fight.round, clash: false }),
    landNext: landHandler("next"),
    landAll: landHandler("all"),
    landOne: landHandler("one"),
    complications: async ({ fight }) => (await import("./forms")).promptComplications(fight),
    declare: inRow((actor, { fight, target }) =>
      submitFromClick(declare, { actor, round: fight.round, actions: valueOf(target) }),
    ),
    attack: inRow((actor, { event }, character) => clickRoll(attack, actor, event, { weapon: lastWeapon(character) })),
  },
};
