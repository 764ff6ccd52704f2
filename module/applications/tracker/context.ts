import { countBy } from "es-toolkit";
import { firstOption, type Text, text } from "../../engine";
import { currentUser, type Data } from "../../foundry";
import { gameOfCombat } from "../../foundry/live/world";
import { GAMES } from "../../games";
import { fightResult } from "../../games/common/fights";
import { isPlayedByTactic } from "../../games/common/tactics/registry";
import { loadActions } from "../../games/on-demand";
import { partyOutside } from "../encounters/party";
import type { BoardContext, GameUI } from "../game-ui";
import { loadGameUI } from "../games";
import { foldsOf } from "./folds";
import { groupView } from "./group-view";
import { layOut } from "./layout";
import { rowViewer } from "./row-view";
import { boardContext, type Listed, listRows, rowsOf } from "./rows";

/** One side's part of the board. */
export interface Side {
  id: "heroes" | "foes";
  counts: Text[];
  rows: { id: string }[];
}

/** How many of a side are to act, out, and so on. A player's counts leave out the hidden. */
function countsOf({ fight, viewer }: BoardContext, side: Listed[]): Text[] {
  const counted = side.filter(({ fighter }) => viewer.isGM || !fighter.hidden);
  const counts: Partial<Record<string, number>> = countBy(counted, ({ state }) => state);
  const { up, done } = counts;
  const toAct = up && text(fight.round ? "PNP.Tracker.Count.up" : "PNP.Tracker.Count.ready", { count: up });
  const gone = ["out", "fled", "surrendered"].flatMap((state) => {
    const count = counts[state];
    return count ? text(`PNP.Tracker.Count.${state}`, { count }) : [];
  });
  return [...(toAct ? [toAct] : done ? [text("PNP.Tracker.Count.done")] : []), ...gone];
}

function sidesOf(context: BoardContext, ui: GameUI, listed: Listed[]): Side[] {
  const folds = foldsOf(context.combat);
  folds.follow(listed);
  const items = layOut(listed, folds, context.viewer.isGM);
  const rowView = rowViewer(context, ui);
  return (["heroes", "foes"] as const).flatMap((id) => {
    const side = listed.filter(({ friendly }) => friendly === (id === "heroes"));
    const rows = items[id].map((item) =>
      item.type === "row"
        ? rowView(item.entry, item.open, item.inGroup)
        : groupView(context, ui.board, item.key, item.members, item.open),
    );
    return rows.length ? { id, counts: countsOf(context, side), rows } : [];
  });
}

/** What the tracker's templates see. */
export async function trackerContext(combat: Combat): Promise<Data & { sides?: Side[] }> {
  const gameId = gameOfCombat(combat);
  const [ui, actions] = gameId ? await Promise.all([loadGameUI(gameId), loadActions()]) : [];
  const context = boardContext(combat);
  const isGM = currentUser().isGM;
  if (!context) return { isGM };
  const { fight, world } = context;
  const rows = rowsOf(context);
  const ids = new Set(rows.map(({ fighter }) => fighter.id));
  const unlisted = combat.combatants.filter(({ id }) => !ids.has(id ?? ""));
  const strays = isGM && unlisted.map(({ id, name }) => ({ id, name }));
  const shared = { isGM, exists: true, round: fight.round, game: fight.game, strays };
  if (!ui || !actions || !fight.game || fight.game !== gameId) return { ...shared, game: null };

  const { board } = ui;
  const listed = listRows(context, board, rows);
  const mayEndTurn = listed.some(
    ({ character, owned, glance }) =>
      owned && glance.active && firstOption(actions.advance, world, character.uuid, isGM),
  );
  // Only the GM is told, since a player could learn from it that no foe is hidden.
  const result = isGM ? fightResult(GAMES, fight, world) : undefined;
  const foesMayAct = isGM && listed.some(({ fighter, glance }) => glance.mayAct && isPlayedByTactic(fighter));
  const isRoundOver = listed.every(({ state, waits }) => state !== "up" && !waits.length);
  return {
    ...shared,
    partials: board.partials,
    head: { isGM, ...board.head(context) },
    sides: sidesOf(context, ui, listed),
    mayEndTurn,
    lacksParty: isGM && !fight.round && partyOutside(combat, fight.game).length > 0,
    primary: result ? "endEncounter" : foesMayAct ? "playFoes" : mayEndTurn ? "nextTurn" : isRoundOver && "nextRound",
    result: result && `PNP.Tracker.Result.${result.winner ?? "nobody"}`,
  };
}
