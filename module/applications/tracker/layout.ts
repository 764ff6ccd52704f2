// Which rows the tracker shows, and which of them are open.
import { groupBy, partition, sumBy, union } from "es-toolkit";

/** How a combatant stands in this round. Before the fight begins, all who can fight are `up`. */
export type State = "up" | "done" | "out" | "fled" | "surrendered";

export interface Entry {
  id: string;
  /** It is the same for all the members of a group (G5). */
  group: string;
  friendly: boolean;
  state: State;
  /** They are acting, or may step in at any moment. Their row is open, whatever the user has folded. */
  staysOpen: boolean;
  /** They stay open, or have a roll or an answer to give. Their row is always shown, with the buttons for that. */
  urgent: boolean;
  /** This user usually plays them, and they may act now. */
  isMine: boolean;
}

export type Item<E extends Entry> =
  | { type: "row"; entry: E; open: boolean; inGroup: boolean }
  | { type: "group"; key: string; members: E[]; open: boolean };

/** What the user has opened or folded by hand. Undefined leaves it to the tracker. */
export interface Choices {
  row(id: string): boolean | undefined;
  group(members: string[]): boolean | undefined;
}

/** In a fight of up to this many, everyone who is still to act has an open row. */
const SMALL_FIGHT = 8;
/** In a small fight, a group of up to this many starts open. */
const SMALL_GROUP = 3;

/** Heights in folded rows: the room in the pop-out on a 1366×768 screen, a closed group, and an open row. */
const [ROOM, CLOSED_GROUP, OPEN_ROW] = [17, 3, 4];

function heightOf(item: Item<Entry>): number {
  if (item.type === "group") return item.open ? 2 : CLOSED_GROUP;
  return (item.open ? OPEN_ROW : 1) + Number(item.entry.urgent && !item.entry.staysOpen);
}

/** A group stands where its first member would, and a closed one is followed by those of its members who are urgent. */
function itemsOf<E extends Entry>(side: E[], choices: Choices, isSmall: boolean): Item<E>[] {
  const rowOf = (entry: E, inGroup: boolean): Item<E> => {
    const open = entry.staysOpen || (choices.row(entry.id) ?? (isSmall && (entry.urgent || entry.state === "up")));
    return { type: "row", entry, open, inGroup };
  };
  return Object.entries(groupBy(side, ({ group }) => `key ${group}`)).flatMap(([key, members]) => {
    if (members.length === 1) return members.map((entry) => rowOf(entry, false));
    const open = choices.group(members.map(({ id }) => id)) ?? (isSmall && members.length <= SMALL_GROUP);
    const shown = members.filter(({ urgent }) => open || urgent);
    return [{ type: "group", key, members, open }, ...shown.map((entry) => rowOf(entry, true))];
  });
}

/**
 * The ids of the rows that there is room to open: the urgent ones if all of them fit, and then the user's own. With
 * `atLeastOne`, one of the user's own opens even if there is no room.
 */
function rowsThatFit(items: Item<Entry>[], atLeastOne: boolean): Set<string> {
  const rows = items.filter((item) => item.type === "row");
  const closed = rows.flatMap(({ entry, open }) => (open ? [] : entry));
  const fitting = Math.floor((ROOM - sumBy(items, heightOf)) / (OPEN_ROW - 1));
  const urgent = closed.filter((entry) => entry.urgent);
  const own = closed.filter(({ isMine }) => isMine);
  const opened = union(urgent.length <= fitting ? urgent : [], own).slice(0, Math.max(0, fitting));
  const hasOne = rows.some(({ entry, open }) => entry.isMine && (open || opened.includes(entry)));
  return new Set([...opened, ...(atLeastOne && !hasOne ? own.slice(0, 1) : [])].map(({ id }) => id));
}

const NO_CHOICES: Choices = { row: () => undefined, group: () => undefined };

/** The heroes' rows and the foes', each in the order of `entries`. */
export function layOut<E extends Entry>(entries: E[], choices: Choices, isGM: boolean) {
  const isSmall = entries.length <= SMALL_FIGHT;
  const [heroes, foes] = partition(entries, ({ friendly }) => friendly);
  // The room is reckoned without the user's choices, so that opening one row never moves another from under the pointer.
  const usual = (isGM ? [foes, heroes] : [heroes, foes]).flatMap((side) => itemsOf(side, NO_CHOICES, isSmall));
  const fitting = rowsThatFit(usual, !isGM);
  const chosen: Choices = {
    row: (id) => choices.row(id) ?? (fitting.has(id) || undefined),
    group: (members) => choices.group(members),
  };
  return { heroes: itemsOf(heroes, chosen, isSmall), foes: itemsOf(foes, chosen, isSmall) };
}
