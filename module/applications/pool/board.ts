import { MAX_ACTIONS } from "../../games/pool/schema/fight";
import { valueAt } from "../../engine/changes";
import { subjectsOf } from "../../engine/intent";
import { newestOf } from "../../referee/message-index";
import { itemsOf } from "../../engine/world-reader";
import { view } from "../../referee/view";
import type { Fighter, PoolCharacter } from "../../engine/world";
import { ledger } from "../../foundry/live/chat";
import { tell } from "../../foundry/live/viewer";
import { attack } from "../../games/pool/actions/attack";
import { callClash, land, orderOf, type Slot } from "../../games/pool/actions/clash";
import { isOut, isStunned } from "../../games/pool/status";
import { declare, isQuiet, pass } from "../../games/pool/actions/round";
import { isClash, isDone, tallyOf } from "../../games/pool/round-actions";
import { wilesOf } from "../../games/pool/traits";
import { ACTION_KINDS } from "../../games/pool/areas/rules/map";
import { woundLimit } from "../../games/pool/rules/mortal";
import { text } from "../../engine/text";
import { areaLabel, promptMove } from "./areas";
import { act } from "../base/act";
import { valueOf } from "../base/controls";
import { type Board, inRow, type Looking, type Pressed, type Row } from "../game-ui";
import { clickHeal, clickRoll } from "./start-roll";
import { followUrge, statesOf, urgesContext } from "./urges";

const exchangeOf = (id: string) => ledger().get(id)?.exchange;

/** Each of a character's speeds tells of their earlier rolls, so one private roll keeps them all off the board. */
function maySeeSpeeds({ fight, viewer }: Looking, fighter: Fighter): boolean {
  if (viewer.isGM) return true;
  const { held, seizure } = tallyOf({ fight, fighter });
  const cards = [seizure, ...held.map(({ exchange }) => exchange)].flatMap((id) => exchangeOf(id) ?? []);
  return (!fighter.hidden || viewer.owns(fighter.actor)) && cards.every((card) => viewer.mayRead(card));
}

/** A card lands where it was rolled, which can be far up the chat log, so the board repeats how it came out. */
function told({ stage, viewer }: Looking, id: string): { title: string; outcome: string } {
  const exchange = exchangeOf(id);
  const seen = exchange && view(exchange, viewer);
  const outcome = seen?.lines.find((line) => line.type === "outcome");
  return { title: tell(seen?.title ?? text("PNP.Card.Private"), stage), outcome: tell(outcome?.text ?? "", stage) };
}

/** P8: who is still to roll, and once all are in, the order. */
function clashContext(looking: Looking, order: Slot[]): object {
  const { fight, stage, viewer } = looking;
  const late = stage.fighters(fight).filter((fighter) => !isDone(fight, fighter, stage));
  const next = order.find(({ landed }) => !landed);
  const revealed = !late.length || order.some(({ landed }) => landed);
  const seen = late.filter(({ hidden, actor }) => !hidden || viewer.owns(actor)).map(({ actor }) => ({ who: actor }));
  const waiting = seen.length ? text("PNP.Pool.Board.StillToRoll", { who: seen }) : text("PNP.Pool.Board.Waiting");
  return {
    ...{ revealed, next: next?.action.exchange, waiting: late.length ? tell(waiting, stage) : "" },
    slots: (revealed ? order : [])
      .filter(({ who }) => maySeeSpeeds(looking, who))
      .map(({ action, speed, seized, slowed, landed }) => ({
        ...{ id: action.exchange, speed, seized, slowed, landed, rolled: action.successes },
        isNext: !landed && speed === next?.speed,
        ...told(looking, action.exchange),
      })),
  };
}

function head(looking: Looking): object {
  const { fight, stage } = looking;
  const clash = isClash(fight, stage);
  const order = orderOf(fight, stage, (id) => exchangeOf(id)?.state);
  return {
    ...{ round: fight.round, clash },
    ...(clash || order.some(({ landed }) => !landed) ? clashContext(looking, order) : {}),
    complications: fight.system.pool.complications.map((each) => ({
      name: each.name || text("PNP.Pool.Part.Complication"),
      kinds: ACTION_KINDS.filter((kind) => each[kind]).map((kind) => text(`PNP.Pool.Kind.${kind}`)),
    })),
  };
}

function row(looking: Looking, { fighter, character, owned }: Row<PoolCharacter>) {
  const { fight, stage, viewer } = looking;
  const place = { fight, fighter };
  const { declared, used, passed, seizure } = tallyOf(place);
  const { wounds, rank } = character.system;
  const limit = woundLimit(rank, stage.rulings.pool);
  const plays = fight.round > 0 && !isOut(character, stage);
  const done = plays && isDone(fight, fighter, stage);
  const most = Math.min(MAX_ACTIONS, Math.max(6, declared + 1));
  return {
    ...{ plays, done, passed, declared, used, area: areaLabel(stage, fighter) },
    wounds: {
      value: wounds.value,
      limit,
      boxes: Array.from({ length: limit }, (_, at) => ({ filled: at < wounds.value })),
    },
    penalty: Math.max(0, declared - 1) + wounds.value + Number(isStunned(character)),
    seizing: Boolean(seizure) && maySeeSpeeds(looking, fighter),
    quiet: plays && isQuiet(character, place, stage),
    states: statesOf(character, stage),
    urges: owned ? urgesContext(character, stage, { isGM: viewer.isGM, acts: !done }) : [],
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
    ledger().actionsOf(character.uuid),
    ({ intent }) => intent.kind === attack.kind && subjectsOf(intent).actor === character.uuid,
  );
  const used = valueAt(latest?.intent.args, "weapon");
  return equipped.find(({ id }) => id === used)?.id;
}

type Press = Pressed<PoolCharacter>;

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
    maneuver: inRow((actor, { event }, character) => clickRoll("maneuver", { actor, ...wilesOf(character) }, event)),
    roll: inRow((actor, { event }) => clickRoll("roll", { actor, skill: "athletics" }, event)),
    seize: inRow((actor, { event }) => clickRoll("seize", { actor }, event)),
    heal: inRow((_, { stage, event }, character) => clickHeal(character, stage, event)),
    move: inRow((actor) => promptMove(actor)),
    urge: inRow((_, { stage, target, event }, character) => followUrge(character, stage, target, event)),
  },
};
