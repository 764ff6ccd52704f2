import { sumBy } from "es-toolkit";
import { preferences } from "../../../data/settings";
import { signed, COLUMNS, type Results } from "../../../engine";
import { icon, translate } from "../../../foundry";
import { bestFirst, type Face, stacks } from "../../../games/cards/rules/deck-edit";
import { FAIL, LADDER, WIN } from "../../../games/cards/rules/ladder";
import { passChance, spread } from "../../../games/cards/rules/odds";
import { resultName } from "../../base/helpers";

const COLUMN_ICONS = {
  combat: icon("crossed-swords"),
  physical: icon("run"),
  social: icon("conversation"),
  mental: icon("brain"),
};

/** A sheet redraws at every pull, so it shows no more of a pile than this. The editor pages through the rest. */
const MAX_SHOWN = 40;

export const ladderView = () =>
  LADDER.map(({ result }) => ({ result, sign: signed(result), name: resultName(result) }));

export const columnsView = () =>
  COLUMNS.map((column) => ({ column, icon: COLUMN_ICONS[column], label: translate(`PNP.Choice.column.${column}`) }));

/** Gives a function that makes what the `pnp-deck-card` partial draws. Names are looked up once, for any number of cards. */
export function faceViewer() {
  const ladder = new Map<number, object>(ladderView().map((step) => [step.result, step]));
  const columns = columnsView();
  return (card: Face) => {
    const isAll = (result: number) => COLUMNS.every((column) => card[column] === result);
    const best = columns.reduce((a, b) => (card[b.column] > card[a.column] ? b : a));
    return {
      /** A card with no picture shows what it is best at. */
      emblem: best.icon,
      name: card.name,
      text: card.text,
      image: card.image,
      kind: isAll(WIN) ? "win" : isAll(FAIL) ? "fail" : "",
      rows: columns.map((each) => ({ ...each, ...ladder.get(card[each.column]), good: card[each.column] > 0 })),
    };
  };
}

/** What the `pnp-deck-spread` partial draws. All four columns share one scale. Bars that differ from `before` show both. */
export function spreadView(cards: readonly Results[], before = cards) {
  const columns = columnsView().map((each) => {
    const bars = spread(cards, each.column);
    return { ...each, bars, old: before === cards ? bars : spread(before, each.column) };
  });
  const highest = Math.max(1, ...columns.flatMap(({ bars, old }) => [...bars, ...old].map(({ count }) => count)));
  const { showOdds } = preferences();
  return columns.map(({ bars, old, ...column }) => ({
    ...column,
    passes: showOdds && { chance: cards.length && passChance({ pile: cards, column: column.column }) },
    bars: bars.map(({ result, count }, at) => {
      const was = old[at]?.count ?? count;
      return { result, count, height: count / highest, oldHeight: was !== count && was / highest };
    }),
  }));
}

/** What the `pnp-deck-pile` partial draws. */
export function pileView(cards: readonly Face[]) {
  const view = faceViewer();
  const shown = stacks([...cards].sort(bestFirst)).slice(0, MAX_SHOWN);
  return {
    count: cards.length,
    stacks: shown.map(({ card, copies }) => ({ face: view(card), copies })),
    more: cards.length - sumBy(shown, ({ copies }) => copies),
  };
}
