// The summary on the card that ends a fight.
import { countBy, groupBy, sumBy, uniq } from "es-toolkit";
import { mentions, type Text, text, type TextArg } from "../../engine";
import { groupName } from "../../games/common/groups";
import { SUMMARY_NOTES } from "../../games/common/summary-notes";
import { pips } from "../sheets/track";
import { cardsBefore, notesOn, type Source } from "./fight-cards";

const STATES = ["up", "out", "fled", "surrendered"];

const whoOf = (args: object): string => mentions(args)[0] ?? "";

/** The attacker and the target of each hit that the viewer could see. A hazard or a hidden attacker is blank. */
function hitsOf(source: Source): { by: string; on: string }[] {
  return cardsBefore(source).flatMap(({ seen: { lines, cast, actor = "" } }) => {
    const struck = lines.flatMap((line) => (line.type === "outcome" && line.strike?.hit ? line.strike.targets : []));
    const known = (uuid: string) => (cast.get(uuid)?.name ? uuid : "");
    return uniq(struck).flatMap((on) => (cast.has(on) ? { by: known(actor), on: known(on) } : []));
  });
}

/** Everyone whom the viewer may know of, as the fight left them. */
function charactersOf(source: Source) {
  const { seen } = source;
  const hits = hitsOf(source);
  const [dealt, taken] = [countBy(hits, ({ by }) => by), countBy(hits, ({ on }) => on)];
  const tracks = new Map(notesOn(seen, SUMMARY_NOTES.track).map((args) => [whoOf(args), args]));
  return notesOn(seen, SUMMARY_NOTES.ended).flatMap(({ who, side, group, state }) => {
    const uuid = whoOf({ who });
    const { name, img } = seen.cast.get(uuid) ?? {};
    const counts = { dealt: dealt[uuid] ?? 0, taken: taken[uuid] ?? 0 };
    return name ? { name, img, side, group: Number(group), state, track: tracks.get(uuid), ...counts } : [];
  });
}

type Ended = ReturnType<typeof charactersOf>[number];

function trackOf({ track }: Ended) {
  if (!track) return undefined;
  const [value, limit] = [Number(track.value), Number(track.limit)];
  return { words: text("PNP.Summary.Track", { value, limit }), boxes: pips(value, limit) };
}

/** One character's row, or one group's. */
function rowOf(first: Ended, members: Ended[]) {
  const isGroup = members.length > 1;
  const name: TextArg = isGroup
    ? text("PNP.Tracker.Group", { name: groupName(members.map((each) => each.name)), count: members.length })
    : first.name;
  const ending = STATES.flatMap((state): Text[] => {
    const count = members.filter((each) => each.state === state).length;
    return count ? [text(isGroup ? `PNP.Summary.Several.${state}` : `PNP.Summary.One.${state}`, { count })] : [];
  });
  return {
    name,
    img: first.img,
    ending,
    isBeaten: members.every(({ state }) => state !== "up"),
    track: isGroup ? undefined : trackOf(first),
    dealt: sumBy(members, ({ dealt }) => dealt),
    taken: sumBy(members, ({ taken }) => taken),
  };
}

/** It goes by those whom the viewer may know of, so that it tells nothing of the hidden. */
function resultOf(sides: { rows: { isBeaten: boolean }[] }[]): "heroes" | "foes" | "nobody" | "undecided" {
  const [heroes, foes] = sides.map(({ rows }) => rows.every(({ isBeaten }) => isBeaten));
  if (sides.length < 2 || (!heroes && !foes)) return "undecided";
  return heroes ? (foes ? "nobody" : "foes") : "heroes";
}

export function recap(source: Source) {
  const [length] = notesOn(source.seen, SUMMARY_NOTES.rounds);
  if (!length) return undefined;
  const characters = charactersOf(source);
  const sides = ["heroes", "foes"].flatMap((id) => {
    const onSide = characters.filter(({ side }) => side === id);
    const groups = Object.values(groupBy(onSide, ({ group }) => group));
    const rows = groups.flatMap((members) => (members[0] ? rowOf(members[0], members) : []));
    return rows.length ? { id, rows } : [];
  });
  const rounds = Number(length.rounds);
  return {
    result: resultOf(sides),
    length: text(rounds === 1 ? "PNP.Summary.OneRound" : "PNP.Summary.Rounds", { rounds }),
    sides,
  };
}
