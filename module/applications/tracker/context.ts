import { firstOption } from "../../engine";
import { currentUser, type Data } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { gameOfCombat, liveWorld } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { fightResult } from "../../games/common/fights";
import { hasWithdrawn } from "../../games/common/withdrawal";
import { loadActions } from "../../games/on-demand";
import { actionButtons } from "../base/action-buttons";
import { waitsOf } from "../chat/waiting";
import { selectedWith } from "../effects/selection";
import { effectChips, withdrawalView } from "../effects/view";
import type { BoardContext, Row } from "../game-ui";
import { loadGameUI } from "../games";
import { chosenTargets } from "../targets";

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

/** What the tracker's templates see. */
export async function trackerContext(combat: Combat | null): Promise<Data & { rows?: { id: string }[] }> {
  const gameId = combat && gameOfCombat(combat);
  const [ui, actions] = gameId ? await Promise.all([loadGameUI(gameId), loadActions()]) : [];
  const context = boardContext(combat);
  const isGM = currentUser().isGM;
  if (!combat || !context) return { isGM };
  const { fight, world } = context;
  const rows = rowsOf(context);
  const listed = new Set(rows.map(({ fighter }) => fighter.id));
  const unlisted = combat.combatants.filter(({ id }) => !listed.has(id ?? ""));
  const strays = isGM && unlisted.map(({ id, name }) => ({ id, name }));
  const shared = { isGM, exists: true, round: fight.round, game: fight.game, strays };
  if (!ui || !actions || !fight.game || fight.game !== gameId) return { ...shared, game: null };

  const { board } = ui;
  const rules = GAMES[fight.game];
  const active = fight.round ? rules.active(fight, world) : undefined;
  const targets = new Set(chosenTargets());
  const selectionOf = selectedWith();
  const waits = waitsByRow(context, rows);
  const mayPing = currentUser().can("PING_CANVAS");
  const drawRow = (row: Row) => {
    const { fighter, character, owned } = row;
    const [inRow, menu] = owned ? actionButtons(ui.actions, world, character.uuid, ["row", "menu"]) : [];
    const onCanvas = Boolean(combat.combatants.get(fighter.id)?.token?.object);
    return {
      onCanvas,
      mayPing: onCanvas && mayPing,
      waits: waits.filter(({ at }) => at === character.uuid),
      id: fighter.id,
      name: character.name,
      img: character.img,
      hidden: fighter.hidden,
      owned,
      isGM,
      active: fighter.id === active,
      targeted: targets.has(character.uuid),
      out: rules.isOut(character, world) || hasWithdrawn(character),
      effects: effectChips(character, world, owned),
      withdrawal: owned && withdrawalView(character, selectionOf(character.uuid)),
      markers: rules.markers.filter((marker) => marker.isOn(character, world)),
      actions: owned && { row: inRow, menu },
      ...board.row(context, row),
    };
  };
  const mayEndTurn = rows.some(
    ({ character, owned }) => owned && firstOption(actions.advance, world, character.uuid, isGM),
  );
  // Only the GM is told, since a player could learn from it that no foe is hidden.
  const result = isGM ? fightResult(GAMES, fight, world) : undefined;
  return {
    ...shared,
    partials: board.partials,
    head: { isGM, ...board.head(context) },
    rows: rows.map(drawRow),
    mayEndTurn,
    result: result && `PNP.Tracker.Result.${result.winner ?? "nobody"}`,
  };
}
