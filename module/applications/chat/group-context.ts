import { uniqBy } from "es-toolkit";
import { text } from "../../engine";
import { localize, translate } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { groupName } from "../../games/common/groups";
import { actorOf, type Exchange, type Group, isWaiting } from "../../referee/exchange";
import { linesFor, view } from "../../referee/view";
import { exchangeContext, gameOfExchange } from "./contexts";
import { foldingOf, tally } from "./folding";

/** G5: what this user sees of a group's card. `isAttack` says which kinds of action can be given a new target. */
export function groupContext(record: Exchange, group: Group, trusted: boolean, isAttack: (kind: string) => boolean) {
  const viewer = viewerOf();
  const { id } = record.intent;
  const all = viewer.mayRead(record) ? group.cards.map(({ exchange }) => exchange) : [];
  const shown = viewer.mayRead(record) ? linesFor(record, viewer) : [];
  const lines = shown.map((exchange) => exchangeContext(exchange, trusted, isAttack(exchange.intent.kind), true));

  // Eight blows on one hero all offer the same late clash, and one button will do.
  const offers = uniqBy(
    lines.flatMap((line) => line.shortcuts),
    (button) => button.same ?? button,
  );
  const members = uniqBy(all, actorOf).map((exchange) => view(exchange, viewer).cast.get(actorOf(exchange)));
  const names = members.map((member) => member?.name ?? translate("PNP.Card.Someone"));
  const title = localize(
    names.length > 1 ? text("PNP.Plan.Several", { name: groupName(names), count: names.length }) : names,
  );
  const struck = lines.filter(({ brief }) => brief.isBlow);
  const mayAmend = trusted && viewer.isGM && record.state !== "undone";
  const isPlaying = Boolean(messageIndex().get(group.plan)?.exchange.group?.playing);

  return {
    id,
    state: all.length || viewer.isGM || record.state === "undone" ? record.state : "settled",
    isPrivate: !all.length,
    game: all.some((exchange) => gameOfExchange(exchange) === "cards") ? "cards" : "pool",
    title,
    subtitle: localize(text("PNP.Plan.Round", { round: group.round })),
    img: members[0]?.img,
    brief: { what: title, result: tally((struck.length ? struck : lines).flatMap(({ brief }) => brief.results)) },
    ...foldingOf(id, { needsUser: !all.length || lines.some(({ needsUser }) => needsUser) }),
    lines: lines.map((line) => ({ ...line, shortcuts: line.shortcuts.filter((each) => offers.includes(each)) })),
    mayUndo: mayAmend,
    mayApply: mayAmend && group.cards.some(({ exchange }) => exchange.state === "proposed"),
    mayStop: mayAmend && isPlaying && all.some(isWaiting),
  };
}
