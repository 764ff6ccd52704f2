// People leave commas out, and PDFs and tables put breaks in. These steps give the phrases that the writer meant.
import { type Phrase, phraseOf, startsLine } from "./phrases";
import { LABEL_IDS } from "./properties";
import { withTables } from "./tables";
import { isLoneNumber, isNumber, type Token } from "./tokens";
import { ADJECTIVES, TAKE_A_WORD, type Vocabulary } from "./vocabulary";

export const hasRank = ({ details }: Phrase, { words, isRank }: Vocabulary): boolean =>
  details.some(({ tokens }) => isRank(words.after(tokens, ["rank"])) || isRank(tokens.slice(0, 1)));

/** Whether a line ends in the middle of a name. */
function isBroken(before: Phrase, after: Phrase, vocabulary: Vocabulary): boolean {
  if (after.isBullet || after.isName || after.heading || before.heading || before.hasColon || before.details.length)
    return false;
  const number = after.tokens.findIndex(isNumber);
  const rest = number < 0 ? after.tokens : after.tokens.slice(0, number);
  const whole = [...before.tokens, ...rest];
  if (whole.some(({ kind }) => kind !== "word") || !rest.length) return false;
  if (vocabulary.takesNumber(whole) || vocabulary.itemsNamed(whole).length) return true;
  if (vocabulary.words.whole(before.tokens.slice(-1), ["of", "to"])) return !after.hasColon && after.follows === "line";
  if (vocabulary.words.start(whole, ["deck"]) && vocabulary.words.whole(rest, ["deck"])) return !after.hasColon;
  // A new name can only be told by its capitals: it has one, and the line below does not.
  const isSmall = /^\p{Ll}/u.test(rest[0]?.text ?? "") && /^\p{Lu}\p{Ll}/u.test(before.tokens[0]?.text ?? "");
  const isOwnPhrase = vocabulary.takesNumber(rest) || vocabulary.words.start(rest, TAKE_A_WORD);
  const isFinished = (vocabulary.isItem(before.tokens) && !vocabulary.words.start(rest, ["of"])) || startsLine(before);
  return isSmall && after.follows === "line" && !isOwnPhrase && !isFinished;
}

function belongTogether(before: Phrase, after: Phrase, vocabulary: Vocabulary): boolean {
  const { words } = vocabulary;
  if (!after.tokens.length) return true;
  if (words.whole(before.tokens, ["armor"]) && isLoneNumber(after.tokens)) return true;
  if (vocabulary.isLabel(before.tokens) || hasRank(before, vocabulary) || hasRank(after, vocabulary)) return false;
  if (words.whole(before.tokens, TAKE_A_WORD)) return !after.hasColon;
  const lacksNumber = !isNumber(before.tokens.at(-1)) && (!isNumber(before.tokens[0]) || before.hasColon);
  if (isNumber(after.tokens[0])) {
    const wantsOne = before.hasColon || vocabulary.takesNumber(before.tokens.slice(-1));
    return lacksNumber && (isLoneNumber(after.tokens) || wantsOne);
  }
  return startsLine(after) && isBroken(before, after, vocabulary);
}

/** As in "Villain: Captain Grey". */
const isRankOf = (rank: Phrase, name: Phrase, { isRank, isRecognized }: Vocabulary): boolean =>
  startsLine(rank) &&
  rank.hasColon &&
  isRank(rank.tokens) &&
  !startsLine(name) &&
  !isRecognized(name.tokens) &&
  !name.tokens.some(isNumber);

/** As in "Rapier, light". */
function describes({ tokens, details }: Phrase, item: Phrase, vocabulary: Vocabulary): boolean {
  const isAdjective = !details.length && !!vocabulary.words.whole(tokens, ADJECTIVES);
  return isAdjective && !vocabulary.isLabel(item.tokens) && !hasRank(item, vocabulary);
}

function joined(phrases: Phrase[], vocabulary: Vocabulary): Phrase[] {
  const result: Phrase[] = [];
  for (const phrase of phrases) {
    const last = result.at(-1);
    if (last && isRankOf(last, phrase, vocabulary)) {
      result.splice(-1, 1, { ...phrase, follows: last.follows, details: [...phrase.details, last] });
    } else if (last && belongTogether(last, phrase, vocabulary)) {
      for (const token of phrase.tokens) last.tokens.push(token);
      for (const detail of phrase.details) last.details.push(detail);
      Object.assign(last, { to: phrase.to, hasColon: phrase.hasColon });
    } else if (last && describes(phrase, last, vocabulary)) {
      last.details.push(phrase);
      Object.assign(last, { to: phrase.to, hasColon: false });
    } else result.push(phrase);
  }
  return result;
}

/** No name that a missing comma is looked for around is longer than this. */
const LONGEST_NAME = 6;

/** Whether a comma is missing between `before` and `after`. */
function isCut(phrase: Phrase, before: Token[], after: Token[], vocabulary: Vocabulary): boolean {
  const isRanked = hasRank(phrase, vocabulary);
  const { words, isRecognized } = vocabulary;
  const number = after.findIndex(isNumber);
  const next = number < 0 ? after : after.slice(0, number + 1);
  if (next[0]?.kind !== "word" || before[0]?.kind === "quoted") return false;
  if (words.whole(before, LABEL_IDS)) return isRecognized(next) && !vocabulary.itemsNamed([...before, ...next]).length;
  if (words.whole(next.slice(0, 1), ["and"])) {
    const isOneName = vocabulary.itemsNamed([...before, ...(number < 0 ? next : next.slice(0, -1))]).length > 0;
    return !isOneName && !isRanked && isRecognized(before) && (number > 0 || isRecognized(next.slice(1)));
  }
  if (!isNumber(before.at(-1))) {
    // An attribute can follow a character's name or an item. After anything else, it ends a name such as "Iron Will".
    const mayFollow = phrase.follows === "paragraph" || vocabulary.isItem(before);
    return mayFollow && !isRanked && !!vocabulary.attributeIn(next);
  }
  if (before.length === 1 || vocabulary.isProse(next.slice(0, 1))) return false;
  return number > 0 || (isRecognized(before) && (isRanked || (isRecognized(next) && !vocabulary.takesNumber(next))));
}

function split(phrase: Phrase, vocabulary: Vocabulary): Phrase[] {
  const { tokens, details, hasColon, to } = phrase;
  const parts: Phrase[] = [];
  let start = 0;
  for (let at = 1; at < tokens.length && at - start <= 2 * LONGEST_NAME; at++) {
    const [before, after] = [tokens.slice(start, at), tokens.slice(at, at + LONGEST_NAME)];
    if (!isCut(phrase, before, after, vocabulary)) continue;
    parts.push(phraseOf(before));
    start = at;
  }
  const [first, ...others] = [...parts, { ...phraseOf(tokens.slice(start), details), hasColon, to }];
  return parts.length && first
    ? [{ ...phrase, tokens: first.tokens, details: [], hasColon: false, to: first.to }, ...others]
    : [phrase];
}

export function regrouped(phrases: Phrase[], vocabulary: Vocabulary): Phrase[] {
  return joined(withTables(phrases, vocabulary), vocabulary).flatMap((phrase) => split(phrase, vocabulary));
}
