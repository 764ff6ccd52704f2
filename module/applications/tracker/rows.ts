// Who has a row in the tracker, and how each of them stands.
import type { Character } from "../../engine";
import { currentUser } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { liveWorld } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { groupKey } from "../../games/common/groups";
import { isPlayedByTactic } from "../../games/common/tactics/registry";
import { type Wait, waitsOf } from "../chat/waiting";
import type { Board, BoardContext, Glance, Row } from "../game-ui";
import type { Entry, State } from "./layout";

/** A row, with all that its folded line and its mark in a group show. */
export interface Listed extends Row, Entry {
  glance: Glance;
  waits: Wait[];
}

export function boardContext(combat: Combat | null): BoardContext | undefined {
  const world = liveWorld();
  const fight = world.findFight(combat?.uuid ?? "");
  return combat && fight ? { combat, fight, world, viewer: viewerOf(currentUser(), world) } : undefined;
}

/** In turn order. A hidden combatant has a row only for those who own it. */
export function rowsOf({ combat, fight, world, viewer }: BoardContext): Row[] {
  const fighters = new Map(world.fighters(fight).map((fighter) => [fighter.id, fighter]));
  return combat.turns.flatMap(({ id }) => {
    const fighter = fighters.get(id ?? "");
    const character = fighter && world.findCharacter(fighter.actor);
    if (!fighter || !character) return [];
    const owned = viewer.owns(character.uuid);
    return fighter.hidden && !owned ? [] : { fighter, character, owned };
  });
}

/** A wait goes on the row of whoever acted. If the viewer cannot see that row, it goes to whoever must answer. */
function waitsByRow({ fight, viewer }: BoardContext, rows: Row[]) {
  const listed = new Set<string | undefined>(rows.map(({ character }) => character.uuid));
  return messageIndex()
    .waiting()
    .filter(({ intent }) => (intent.fight ?? fight.uuid) === fight.uuid)
    .flatMap((exchange) => waitsOf(exchange, viewer))
    .map((wait) => ({ ...wait, at: listed.has(wait.actor) ? wait.actor : wait.answerer }));
}

function stateOf({ world }: BoardContext, character: Character, { done }: Glance): State {
  if (GAMES[character.game].isOut(character, world)) return "out";
  const { withdrawn } = character.system;
  return withdrawn === "none" ? (done ? "done" : "up") : withdrawn;
}

export function listRows(context: BoardContext, board: Board, rows: Row[]): Listed[] {
  const allWaits = waitsByRow(context, rows);
  return rows.map((row) => {
    const { fighter, character, owned } = row;
    const glance = board.glance(context, row);
    const waits = allWaits.filter(({ at }) => at === character.uuid);
    const isHandedOver = fighter.friendly && isPlayedByTactic(fighter);
    return {
      ...row,
      glance,
      waits,
      id: fighter.id,
      group: groupKey(character, fighter),
      friendly: fighter.friendly,
      state: stateOf(context, character, glance),
      staysOpen: Boolean(glance.staysOpen),
      urgent: [glance.staysOpen, glance.urgent, waits.length].some(Boolean),
      isMine: glance.mayAct && owned && !(context.viewer.isGM && fighter.isPlayer) && !isHandedOver,
    };
  });
}
