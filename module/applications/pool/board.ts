import { valueAt } from "../../engine/changes";
import { subjectsOf } from "../../engine/intent";
import { text } from "../../engine/text";
import type { Fighter, PoolCharacter } from "../../engine/world";
import { itemsOf } from "../../engine/world-reader";
import { messageIndex } from "../../foundry/live/chat";
import { localizeForViewer } from "../../foundry/live/viewer";
import { attack } from "../../games/pool/actions/attack";
import { callClash, clashOrder, type ClashSlot, land } from "../../games/pool/actions/clash";
import { declare, isQuiet, pass } from "../../games/pool/actions/round";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import { isClash, isDone, roundActionsOf } from "../../games/pool/round-actions";
import { woundLimit } from "../../games/pool/rules/mortal";
import { MAX_ACTIONS } from "../../games/pool/schema/fight";
import { isOut, isStunned } from "../../games/pool/status";
import { defaultManeuverTrait } from "../../games/pool/traits";
import { newestOf } from "../../referee/message-index";
import { view } from "../../referee/view";
import { act } from "../base/act";
import { valueOf } from "../base/controls";
import { type Board, type BoardContext, type BoardEvent, inRow, type Row } from "../game-ui";
import { areaLabel, promptMove } from "./areas";
import { clickHeal, clickRoll } from "./start-roll";
import { followUrge, statesOf, urgesContext } from "./urges";

const exchangeOf = (id: string) => messageIndex().get(id)?.exchange;

/** Each of a character's speeds tells of their earlier rolls, so one private roll keeps them all off the board. */
function maySeeSpeeds({ fight, viewer }: BoardContext, fighter: Fighter): boolean {
  if (viewer.isGM) return true;
  const { held, seizure } = roundActionsOf({ fight, fighter });
  const cards = [seizure, ...held.map(({ exchange }) => exchange)].flatMap((id) => exchangeOf(id) ?? []);
  return (!fighter.hidden || viewer.owns(fighter.actor)) && cards.every((card) => viewer.mayRead(card));
}

/** A card lands where it was rolled, which can be far up the chat log, so the board repeats how it came out. */
function outcomeOf({ world, viewer }: BoardContext, id: string): { title: string; outcome: string } {
  const exchange = exchangeOf(id);
  const seen = exchange && view(exchange, viewer);
  const outcome = seen?.lines.find((line) => line.type === "outcome");
  return {
    title: localizeForViewer(seen?.title ?? text("PNP.Card.Private"), world),
    outcome: localizeForViewer(outcome?.text ?? "", world),
  };
}

/** P8: who is still to roll, and once all are in, the order. */
function clashContext(board: BoardContext, order: ClashSlot[]): object {
  const { fight, world, viewer } = board;
  const late = world.fighters(fight).filter((fighter) => !isDone(fight, fighter, world));
  const next = order.find(({ landed }) => !landed);
  const revealed = !late.length || order.some(({ landed }) => landed);
  const seen = late.filter(({ hidden, actor }) => !hidden || viewer.owns(actor)).map(({ actor }) => ({ who: actor }));
  const waiting = seen.length ? text("PNP.Pool.Board.StillToRoll", { who: seen }) : text("PNP.Pool.Board.Waiting");
  return {
    ...{ revealed, next: next?.action.exchange, waiting: late.length ? localizeForViewer(waiting, world) : "" },
    slots: (revealed ? order : [])
      .filter(({ who }) => maySeeSpeeds(board, who))
      .map(({ action, speed, seized, slowed, landed }) => ({
        ...{ id: action.exchange, speed, seized, slowed, landed, rolled: action.successes },
        isNext: !landed && speed === next?.speed,
        ...outcomeOf(board, action.exchange),
      })),
  };
}

function head(board: BoardContext): object {
  const { fight, world } = board;
  const clash = isClash(fight, world);
  const order = clashOrder(fight, world, (id) => exchangeOf(id)?.state);
  return {
    ...{ round: fight.round, clash },
    ...(clash || order.some(({ landed }) => !landed) ? clashContext(board, order) : {}),
    complications: fight.system.pool.complications.map((each) => ({
      name: each.name || text("PNP.Pool.Part.Complication"),
      kinds: ACTION_KINDS.filter((kind) => each[kind]).map((kind) => text(`PNP.Pool.Kind.${kind}`)),
    })),
  };
}

function row(board: BoardContext, { fighter, character, owned }: Row<PoolCharacter>) {
  const { fight, world, viewer } = board;
  const place = { fight, fighter };
  const { declared, used, passed, seizure } = roundActionsOf(place);
  const { wounds, rank } = character.system;
  const limit = woundLimit(rank, world.rulings.pool);
  const plays = fight.round > 0 && !isOut(character, world);
  const done = plays && isDone(fight, fighter, world);
  const most = Math.min(MAX_ACTIONS, Math.max(6, declared + 1));
  return {
    ...{ plays, done, passed, declared, used, area: areaLabel(world, fighter) },
    wounds: {
      value: wounds.value,
      limit,
      boxes: Array.from({ length: limit }, (_, at) => ({ filled: at < wounds.value })),
    },
    penalty: Math.max(0, declared - 1) + wounds.value + Number(isStunned(character)),
    seizing: Boolean(seizure) && maySeeSpeeds(board, fighter),
    quiet: plays && isQuiet(character, place, world),
    states: statesOf(character, world),
    urges: owned ? urgesContext(character, world, { isGM: viewer.isGM, acts: !done }) : [],
    counts:
      owned && (!used || viewer.isGM)
        ? Array.from({ length: most + 1 - used }, (_, at) => ({ count: used + at, chosen: used + at === declared }))
        : undefined,
    acts: owned && plays && !done,
    mayMove: fight.system.map.areas.length > 0,
  };
}

/** The weapon of their latest attack, while it is still equipped. */
function lastWeapon(character: PoolCharacter): string | undefined {
  const equipped = itemsOf(character, "weapon").filter(({ system }) => system.equipped);
  const latest = newestOf(
    messageIndex().actionsOf(character.uuid),
    ({ intent }) => intent.kind === attack.kind && subjectsOf(intent).actor === character.uuid,
  );
  const used = valueAt(latest?.intent.args, "weapon");
  return equipped.find(({ id }) => id === used)?.id;
}

type Press = BoardEvent<PoolCharacter>;

const landing =
  (how: "next" | "all" | "one") =>
  ({ fight, target }: Press) =>
    act(land, { fight: fight.uuid, round: fight.round, how, first: target.dataset.exchange });

export const poolBoard: Board<PoolCharacter> = {
  partials: { head: "pnp-pool-head", row: "pnp-pool-row", more: "pnp-pool-more" },
  head,
  row,
  actions: {
    callClash: ({ fight }) => act(callClash, { fight: fight.uuid, round: fight.round, clash: true }),
    callOff: ({ fight }) => act(callClash, { fight: fight.uuid, round: fight.round, clash: false }),
    landNext: landing("next"),
    landAll: landing("all"),
    landOne: landing("one"),
    complications: async ({ fight }) => (await import("./forms")).promptComplications(fight),
    declare: inRow((actor, { fight, target }) => act(declare, { actor, round: fight.round, actions: valueOf(target) })),
    pass: inRow((actor, { fight }) => act(pass, { actor, round: fight.round })),
    resume: inRow((actor, { fight }) => act(pass, { actor, round: fight.round, passed: false })),
    attack: inRow((actor, { event }, character) =>
      clickRoll("attack", { actor, weapon: lastWeapon(character) }, event),
    ),
    grapple: inRow((actor, { event }) => clickRoll("grapple", { actor }, event)),
    maneuver: inRow((actor, { event }, character) =>
      clickRoll("maneuver", { actor, ...defaultManeuverTrait(character) }, event),
    ),
    roll: inRow((actor, { event }) => clickRoll("roll", { actor, skill: "athletics" }, event)),
    seize: inRow((actor, { event }) => clickRoll("seize", { actor }, event)),
    heal: inRow((_, { world, event }, character) => clickHeal(character, world, event)),
    move: inRow((actor) => promptMove(actor)),
    urge: inRow((_, { world, target, event }, character) => followUrge(character, world, target, event)),
  },
};
