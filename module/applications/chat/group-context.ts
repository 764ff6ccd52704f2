import { partition, uniqBy } from "es-toolkit";
import { text, valueAt } from "../../engine";
import { localize, translate } from "../../foundry";
import { messageIndex } from "../../foundry/live/chat";
import { viewerOf } from "../../foundry/live/viewer";
import { WITHDRAWALS } from "../../games/common/character";
import { groupName } from "../../games/common/groups";
import { actorOf, type Exchange, type Group, isWaiting } from "../../referee/exchange";
import { linesFor, view } from "../../referee/view";
import { exchangeContext, gameOfExchange } from "./contexts";
import { foldingOf, tally, towards } from "./folding";

/** What a line that attacks nobody adds to its folded card. Bookkeeping, such as a pass, adds nothing. */
function resultsOf({ intent, step, announced }: Exchange, brief?: { what: string; results: string[] }): string[] {
  if (!brief || brief.results.length) return brief?.results ?? [];
  const how = WITHDRAWALS.find((each) => each === valueAt(intent.args, "how"));
  return how ? [translate(`PNP.Summary.Withdrawn.${how}`)] : !step || announced ? [brief.what] : [];
}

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
  const attacks = lines.filter(({ brief }) => brief.attacked.length);
  const [hits, misses] = partition(attacks, ({ brief }) => brief.hasHit);
  const results = attacks.length
    ? [...hits, ...misses].flatMap(({ brief }) => brief.results)
    : shown.flatMap((exchange, at) => resultsOf(exchange, lines[at]?.brief));
  const attacked = (hits.length ? hits : misses).flatMap(({ brief }) => brief.attacked);
  const mayAmend = trusted && viewer.isGM && record.state !== "undone";
  const proposed = group.cards.filter(({ exchange }) => exchange.state === "proposed").length;
  const isPlaying = Boolean(messageIndex().get(group.plan)?.exchange.group?.playing);

  return {
    id,
    state: all.length || viewer.isGM || record.state === "undone" ? record.state : "settled",
    isPrivate: !all.length,
    game: all.some((exchange) => gameOfExchange(exchange) === "cards") ? "cards" : "pool",
    title,
    subtitle: localize(text("PNP.Plan.Round", { round: group.round })),
    img: members[0]?.img,
    brief: { what: towards(title, attacked), result: tally(results) || translate("PNP.Plan.NoAction") },
    ...foldingOf(id, {
      isMinor: !lines.length || record.state === "undone",
      needsUser: !all.length || lines.some(({ needsUser }) => needsUser),
    }),
    lines: lines.map((line) => ({ ...line, shortcuts: line.shortcuts.filter((each) => offers.includes(each)) })),
    mayUndo: mayAmend,
    applyLabel: mayAmend && proposed > 0 && (proposed > 1 ? "PNP.Plan.ApplyAll" : "PNP.Card.Apply"),
    mayStop: mayAmend && isPlaying && all.some(isWaiting),
  };
}
