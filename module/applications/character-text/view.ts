// What the window shows of a text as it is typed.
import { type Character, text } from "../../engine";
import { localize, translate } from "../../foundry";
import { ATTRIBUTES } from "../../games";
import { asCharacter, type Mark, problemTexts, type ReadCharacter } from "../../games/character-text";
import { itemSummary } from "../sheets/item-summary";

/** More would only push the characters out of sight. The rest are still marked in the text. */
const MAX_PROBLEMS = 12;

/** The whole text in runs, each with how it was read. A line break is a flag, since a partial would indent it. */
export function markedText(source: string, characters: readonly ReadCharacter[]) {
  const marks = new Array<Mark["as"] | undefined>(source.length);
  for (const { from, to, as } of characters.flatMap((each) => each.marks)) marks.fill(as, from, to);
  const runs: { words: string; mark: Mark["as"] | undefined; endsLine: boolean }[] = [];
  for (let from = 0, to = 1; from < source.length; to++) {
    const endsLine = source[to - 1] === "\n";
    if (to < source.length && marks[to] === marks[from] && !endsLine) continue;
    runs.push({ words: source.slice(from, endsLine ? to - 1 : to), mark: marks[from], endsLine });
    from = to;
  }
  return runs;
}

function ratingsOf(character: Character) {
  if (character.game !== "pool") return [];
  return ATTRIBUTES.map((id) => ({
    label: translate(`PNP.Pool.Attribute.${id}`),
    value: character.system.attributes[id],
  }));
}

function characterView({ actor, copies, originals, deck, totals }: ReadCharacter) {
  const character = asCharacter(actor);
  const { game } = character;
  return {
    game,
    name: actor.name,
    copies: copies !== 1 && copies,
    rank: translate(
      game === "pool" ? `PNP.Pool.Rank.${actor.system.rank}` : `PNP.Cards.Choice.rank.${actor.system.rank}`,
    ),
    totals: Object.entries(totals).map(([id, value]) => ({ label: translate(`PNP.Text.Total.${id}`), value })),
    ratings: ratingsOf(character),
    deck:
      character.game === "cards" &&
      (deck ?? localize(text("PNP.Text.Cards", { count: character.system.deck.cards.length }))),
    items: character.items.map((item, index) => ({
      name: item.name,
      rating: item.type === "skill" && String(item.system.rating),
      summary: itemSummary(item, game, character),
      isNew: !originals[index] && translate(`PNP.Text.New.${item.type}`),
    })),
  };
}

export function textView(source: string, characters: readonly ReadCharacter[]) {
  const problems = characters.flatMap((each) => each.problems);
  return {
    characters: characters.map(characterView),
    problems: problemTexts(source, problems.slice(0, MAX_PROBLEMS)),
    moreProblems: problems.length > MAX_PROBLEMS && problems.length - MAX_PROBLEMS,
  };
}
