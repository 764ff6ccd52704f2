// A table has a row of headings, such as Name, Might and Finesse, and then a row for each character.
import { groupsOf, type Phrase, phraseOf, startsLine } from "./phrases";
import { isLoneNumber, isNumber } from "./tokens";
import { TAKE_A_WORD, type Vocabulary } from "./vocabulary";

type Row = Phrase[];

/** A PDF leaves only spaces between the cells of a row of ratings, or of their numbers. */
function cellsOf(row: Row, vocabulary: Vocabulary): Row {
  const [only, ...others] = row;
  if (!only || others.length || only.details.length) return row;
  if (!only.tokens.every(isNumber) && !only.tokens.every((token) => vocabulary.takesNumber([token]))) return row;
  return only.tokens.map((token, at) => ({ ...phraseOf([token]), ...(!at && { follows: only.follows }) }));
}

function isHeadings(row: Row, { words, takesNumber, isLabel }: Vocabulary): boolean {
  const isKey = ({ tokens }: Phrase) => takesNumber(tokens) || !!words.whole(tokens, ["name"]);
  const isOurs = (cell: Phrase) => isKey(cell) || isLabel(cell.tokens) || !!words.whole(cell.tokens, TAKE_A_WORD);
  const isPlain = ({ tokens, hasColon }: Phrase) => !hasColon && !tokens.some(isNumber);
  return row.every(isPlain) && row.some(isKey) && row.filter(isOurs).length > 1;
}

/** Gives each cell of a table what it needs of its column's heading, and drops the headings. */
export function withTables(phrases: Phrase[], vocabulary: Vocabulary): Phrase[] {
  const { words } = vocabulary;
  const isNames = ({ tokens }: Phrase) => !!words.whole(tokens, ["name"]);
  const fits = (headings: Row, row: Row = []) =>
    row.length === headings.length &&
    (row.some(({ tokens }) => isLoneNumber(tokens)) ||
      (headings.some(isNames) && !row.some(({ hasColon }) => hasColon)));
  const lines = groupsOf(phrases, startsLine);
  const rows = lines.map((line) => cellsOf(line, vocabulary));
  let headings: Row = [];
  return rows.flatMap((row, index) => {
    if (!headings.length || !fits(headings, row)) {
      headings = isHeadings(row, vocabulary) && fits(row, rows[index + 1]) ? row : [];
      return headings.length ? [] : (lines[index] ?? []);
    }
    return row.map((cell, column): Phrase => {
      const heading = headings[column] ?? cell;
      if (isNames(heading)) return { ...cell, isName: true };
      const needsHeading = isLoneNumber(cell.tokens) || words.whole(heading.tokens, TAKE_A_WORD);
      return needsHeading ? { ...cell, tokens: [...heading.tokens, ...cell.tokens] } : cell;
    });
  });
}
