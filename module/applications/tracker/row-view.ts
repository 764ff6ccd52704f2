// What the templates see of one combatant's row.
import { once, pick } from "es-toolkit";
import { text } from "../../engine";
import { currentUser, localize, translate } from "../../foundry";
import { GAMES } from "../../games";
import { actionButtons } from "../base/action-buttons";
import { selectedWith } from "../effects/selection";
import { effectChips, withdrawalView } from "../effects/view";
import type { BoardContext, GameUI, Row } from "../game-ui";
import { fightTactics, tacticName } from "../sheets/tactics";
import { chosenTargets } from "../targets";
import type { Listed } from "./rows";

/** A folded row has room for this many icons. */
const MOST_ICONS = 3;

const markersOf = ({ world }: BoardContext, { character }: Row) =>
  GAMES[character.game].markers.filter((marker) => marker.isOn(character, world));

/** The key of the word for someone who is out or has left the fight. */
export const wordForOut = ({ state, glance }: Listed): string | undefined =>
  state === "up" || state === "done" ? undefined : (glance.fate ?? `PNP.Marker.${state}`);

/** Everyone is told that a hero is played by a tactic. A foe's tactic is the GM's secret. */
function handedTo({ fighter: { friendly, system } }: Row): string {
  return friendly && system.tactic ? localize(text("PNP.Tracker.PlayedBy", { name: tacticName(system.tactic) })) : "";
}

/** The GM's controls that a row and a group both have. A player's character is always a hero. */
export function castControls(rows: Row[]) {
  const friendly = rows.every(({ fighter }) => fighter.friendly);
  const mayChangeSide = !rows.some(({ fighter }) => fighter.isPlayer);
  return { tactics: fightTactics(rows), otherSide: mayChangeSide && (friendly ? "foes" : "heroes") };
}

/** The markers and effects of a row, as icons with their words. */
export function iconsOf(context: BoardContext, row: Listed): { label: string; icon?: string; img?: string }[] {
  const handed = handedTo(row);
  const markers = markersOf(context, row).filter(({ id }) => id !== row.state);
  return [
    ...markers.map(({ id, icon }) => ({ icon, label: translate(`PNP.Marker.${id}`) })),
    ...effectChips(row.character, context.world, false).map(({ name, img }) => ({ img, label: name })),
    ...(handed ? [{ icon: "clockwork", label: handed }] : []),
  ];
}

function foldedView(context: BoardContext, row: Listed): object {
  const icons = iconsOf(context, row);
  const more = icons.length > MOST_ICONS ? icons.splice(MOST_ICONS - 1) : [];
  return { icons, more: more.length > 0 && { count: more.length, label: localize(more.map(({ label }) => label)) } };
}

/** Gives a function from a row to its context. Only an open or urgent row has its buttons worked out. */
export function rowViewer(context: BoardContext, { actions, board }: GameUI) {
  const { combat, world, viewer } = context;
  const { isGM } = viewer;
  const targets = new Set(chosenTargets());
  const selectionOf = once(selectedWith);
  const mayPing = currentUser().can("PING_CANVAS");

  const openView = (row: Listed, onCanvas: boolean): object => {
    const { character, owned } = row;
    const [inRow, menu] = owned ? actionButtons(actions, world, character.uuid, ["row", "menu"]) : [];
    return {
      mayPing: onCanvas && mayPing,
      markers: markersOf(context, row),
      effects: effectChips(character, world, owned),
      handed: handedTo(row),
      withdrawal: owned && withdrawalView(character, selectionOf()(character.uuid)),
      actions: owned && { row: inRow, menu },
      cast: isGM && castControls([row]),
      ...board.row(context, row),
    };
  };

  const urgentButtons = ({ character, owned, urgent }: Listed) =>
    owned && urgent && actionButtons(pick(actions, board.urgentActions), world, character.uuid, ["row"])[0];

  return (row: Listed, open: boolean, inGroup: boolean) => {
    const { id, fighter, character, owned, glance } = row;
    const onCanvas = Boolean(combat.combatants.get(id)?.token?.object);
    return {
      ...glance,
      id,
      open,
      inGroup,
      urgent: row.urgent,
      waits: row.waits,
      onCanvas,
      owned,
      isGM,
      name: character.name,
      img: character.img,
      hidden: fighter.hidden,
      // A row that moves to the other list has to be drawn again.
      friendly: fighter.friendly,
      targeted: targets.has(character.uuid),
      out: wordForOut(row),
      ...(open ? openView(row, onCanvas) : { ...foldedView(context, row), urgentButtons: urgentButtons(row) }),
    };
  };
}
