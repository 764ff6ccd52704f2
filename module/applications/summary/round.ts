// The summary on a round's note: who is left, and what the round that ended did.
import { groupBy } from "es-toolkit";
import { type Text, text, type TextArg } from "../../engine";
import { withoutNumber } from "../../games/common/numbering";
import { SUMMARY_NOTES } from "../../games/common/summary-notes";
import type { Exchange } from "../../referee/exchange";
import type { ExchangeView } from "../../referee/view";
import { cardsBefore, notesOn, type Source } from "./fight-cards";

const TRACK = /^system\.(wounds|harm\.\w+)\.value$/;

/** More copies than this are counted, and not named one by one. */
const MOST_NAMED = 3;

/** What became of one character. A later event replaces an earlier one, but being hurt replaces nothing worse. */
interface Event {
  who: string;
  tone: "grave" | "left" | "hurt" | "back";
  label: Text;
}

function eventsOn(card: Exchange, { lines, actor }: ExchangeView): Event[] {
  const changes = card.runs.flatMap((run) => run.changes.flatMap((each) => ("after" in each ? each : [])));
  const changed = changes.flatMap(({ uuid: who, path, before, after }): Event[] => {
    if (TRACK.test(path) && Number(after) > Number(before))
      return [{ who, tone: "hurt", label: text("PNP.Summary.Hurt") }];
    if (path !== "system.withdrawn") return [];
    return [{ who, tone: after === "none" ? "back" : "left", label: text(`PNP.Summary.Withdrawn.${String(after)}`) }];
  });
  // A grave outcome goes under its card's own word for it. With no target, it is the actor's failed roll to survive.
  const grave = lines.flatMap((line): Event[] => {
    if (line.type !== "outcome" || line.tone !== "grave") return [];
    return (line.strike?.targets ?? [actor ?? ""]).map((who) => ({ who, tone: "grave", label: line.text }));
  });
  return [...changed, ...grave];
}

function listOf(names: string[]): TextArg[] {
  return Object.values(groupBy(names, (name) => `name ${withoutNumber(name)}`)).flatMap((copies): TextArg[] =>
    copies.length > MOST_NAMED
      ? [text("PNP.Tracker.Group", { name: withoutNumber(copies[0] ?? ""), count: copies.length })]
      : copies,
  );
}

function whatHappened(source: Source, round: number) {
  const latest = new Map<string, Event & { name: string }>();
  for (const { card, seen } of cardsBefore(source, round)) {
    for (const event of eventsOn(card, seen)) {
      const name = seen.cast.get(event.who)?.name;
      if (name && (event.tone !== "hurt" || (latest.get(event.who)?.tone ?? "back") === "back"))
        latest.set(event.who, { ...event, name });
    }
  }
  const inOrder = ["grave", "left", "back", "hurt"].flatMap((tone) =>
    [...latest.values()].filter((each) => each.tone === tone),
  );
  return Object.values(groupBy(inOrder, ({ label }) => label.key)).flatMap((events) =>
    events.slice(0, 1).map(({ tone, label }) => ({ tone, label, who: listOf(events.map(({ name }) => name)) })),
  );
}

export function roundSummary(source: Source) {
  // The GM's note, which counts the hidden too, comes last.
  const left = notesOn(source.seen, SUMMARY_NOTES.left).at(-1);
  if (!left) return undefined;
  const sides = [
    { id: "heroes", left: Number(left.heroes), all: Number(left.allHeroes) },
    { id: "foes", left: Number(left.foes), all: Number(left.allFoes) },
  ];
  const round = Number(left.round);
  return {
    sides: sides.flatMap((side) => (side.all ? { ...side, share: side.left / side.all } : [])),
    ended: round - 1,
    events: whatHappened(source, round),
  };
}
