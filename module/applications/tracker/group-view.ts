// G5: what the templates see of a group's row.
import { compact, countBy, maxBy, sortBy } from "es-toolkit";
import { text } from "../../engine";
import { localize, translate } from "../../foundry";
import { groupName } from "../../games/common/groups";
import { withoutNumber } from "../../games/common/numbering";
import type { Board, BoardContext } from "../game-ui";
import { chosenTargets } from "../targets";
import { castControls, iconsOf, wordForOut } from "./row-view";
import type { Listed } from "./rows";

/** A member's number, or the first letter of a name that has none. */
function shortName(name: string): string {
  return name.slice(withoutNumber(name).length).replace(/\D/g, "") || (Array.from(name)[0] ?? "");
}

function markOf(context: BoardContext, member: Listed, targets: string[]) {
  const { id, state, character, glance } = member;
  const icons = iconsOf(context, member);
  const out = wordForOut(member);
  const standing = glance.active ? "PNP.Tracker.Acting" : glance.next ? "PNP.Tracker.Next" : `PNP.Tracker.Is.${state}`;
  const words = [translate(out ?? standing), ...icons.map(({ label }) => label), glance.note, glance.area];
  return {
    id,
    state,
    active: glance.active,
    name: character.name,
    short: shortName(character.name),
    words: localize(compact(words)),
    sign: !out && icons[0],
    targeted: targets.includes(character.uuid),
  };
}

/** The Areas of those who are still fighting, with the fullest first. */
function whereabouts(fighting: Listed[]): string {
  const areas = compact(fighting.map(({ glance }) => glance.area));
  const counts = [...new Set(areas)].map((area) => ({ area, count: areas.filter((each) => each === area).length }));
  if (counts[0]?.count === fighting.length) return counts[0].area;
  return localize(sortBy(counts, [({ count }) => -count]).map((each) => text("PNP.Tracker.InArea", each)));
}

export function groupView(context: BoardContext, board: Board, key: string, members: Listed[], open: boolean) {
  const { isGM } = context.viewer;
  const name = groupName(members.map(({ character }) => character.name));
  const pictures = countBy(members, ({ character }) => character.img);
  const fighting = members.filter((member) => !wordForOut(member));
  const badges = new Set(fighting.map(({ glance }) => glance.badge));
  const targets = open ? [] : chosenTargets();
  return {
    id: `group-${encodeURIComponent(key)}`,
    isGroup: true,
    members: members.map(({ id }) => id).join(" "),
    open,
    name: localize(text("PNP.Tracker.Group", { name, count: members.length })),
    img: maxBy(members, ({ character }) => pictures[character.img] ?? 0)?.character.img,
    hidden: members.every(({ fighter }) => fighter.hidden),
    done: !members.some(({ state }) => state === "up"),
    out: !fighting.length,
    next: !open && members.some(({ glance, urgent }) => glance.next && !urgent),
    area: whereabouts(fighting),
    badge: badges.size === 1 && fighting[0]?.glance.badge,
    badgeLabel: badges.size === 1 && fighting[0]?.glance.badgeLabel,
    marks: open ? [] : members.map((member) => markOf(context, member, targets)),
    orders: isGM && members.some(({ glance }) => glance.mayAct) && board.orders(context),
    cast: isGM && castControls(members),
  };
}
