import { type Change, rebase, reversed } from "../engine/changes";
import { Refusal } from "../engine/refusal";
import type { World } from "../engine/world";
import type { Exchange } from "./exchange";
import { withoutLooseEnds } from "./loose-ends";
import type { MessageIndex } from "./message-index";

export interface UndoPlan {
  /** The later exchanges that must go too. The GM has to agree to these. */
  later: Exchange[];
  /** Every other exchange that goes, those that this one opened included. */
  others: Exchange[];
  changes: Change[];
  /** Changes whose values were since set by hand, or by a card that is gone. */
  clashes: Change[];
}

/** `exchanges`, and all that follows from them by `step`. */
function withDependents(exchanges: Exchange[], step: (exchange: Exchange) => Exchange[]): Exchange[] {
  const all = new Map(exchanges.map((each) => [each.intent.id, each]));
  for (const exchange of all.values()) {
    for (const each of step(exchange)) if (!all.has(each.intent.id)) all.set(each.intent.id, each);
  }
  return [...all.values()];
}

/** Cards can interleave while they wait for answers, so it is their entries that are reversed, newest first. */
function reversal(world: World, exchanges: Exchange[]) {
  const entries = exchanges.flatMap((exchange) => exchange.entries).sort((a, b) => a.at - b.at);
  const { changes, clashes } = rebase(world, reversed(entries.flatMap((entry) => entry.changes)));
  return { changes: withoutLooseEnds(world, changes), clashes };
}

/** Values that make sense only together, such as the actions declared and those used. */
const LINKED_PATHS = [
  /^(round|system\.cards\.turns\.)/,
  /^system\.pool\.(round|declared|used|passed|seizure|seized|held)$/,
  /^system\.(wounds|mortal)\./,
  /^system\.stun\./,
  /^system\.map\.(areas|links)$/,
  /^system\.place\.block\./,
];

const knotOf = ({ uuid, path }: Change): string => `${uuid} ${LINKED_PATHS.find((knot) => knot.test(path)) ?? path}`;

/** The cards that built on what this one left, even if they have since brought a value back to what it was. */
function laterWriters(exchange: Exchange, ledger: MessageIndex): Exchange[] {
  return exchange.entries.flatMap(({ at, changes }) => {
    const places = new Set(changes.map(knotOf));
    return [...new Set(changes.map(({ uuid }) => uuid))]
      .flatMap((uuid) => ledger.changing(uuid).map((card) => card.exchange))
      .filter(({ entries }) =>
        entries.some((entry) => entry.at > at && entry.changes.some((c) => places.has(knotOf(c)))),
      );
  });
}

/** What undoing an exchange takes. If no later card has touched what it changed, that is the exchange alone. */
export function planUndo(exchange: Exchange, world: World, ledger: MessageIndex): UndoPlan {
  if (exchange.state === "undone") throw new Refusal("PNP.Refused.Undone");
  const caused = (each: Exchange) => ledger.causedBy(each.intent.id).map((card) => card.exchange);
  const own = withDependents([exchange], (each) =>
    caused(each).filter(({ entries }) => entries[0]?.cause === each.intent.id),
  );
  const all = withDependents(own, (each) => [...caused(each), ...laterWriters(each, ledger)]);
  return { later: all.slice(own.length), others: all.slice(1), ...reversal(world, all) };
}
