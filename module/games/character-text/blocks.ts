// Finds where each character starts, and which words are their name.
import { groupsOf, type Phrase, startsLine } from "./phrases";
import { hasRank } from "./regroup";
import { isNumber } from "./tokens";
import type { Vocabulary } from "./vocabulary";

export interface Block {
  /** The phrases of their name. There are none if the text starts without one. */
  name: Phrase[];
  body: Phrase[];
  /** Lines around them that belong to nobody, such as a title. */
  strays: Phrase[][];
}

type Line = Phrase[];

/** More words than this are a sentence, unless a rank or a colon follows them. */
const LONGEST_NAME = 8;

/** The lines, with a new one wherever a name follows "Name:" or has a rank after it. */
function linesOf(phrases: readonly Phrase[], vocabulary: Vocabulary): Line[] {
  const isNameLabel = (index: number) => {
    const [label, name] = [phrases[index], phrases[index + 1]];
    if (!label || !name || label.details.length || !vocabulary.words.whole(label.tokens, ["name"])) return false;
    return label.hasColon || (startsLine(label) && !startsLine(name));
  };
  const marked = phrases.flatMap((phrase, index): Phrase[] => {
    if (isNameLabel(index)) return [];
    return [isNameLabel(index - 1) ? { ...phrase, follows: "paragraph", isName: true } : phrase];
  });
  let couldBeName = true;
  return groupsOf(marked, (phrase) => {
    const isRanked = hasRank(phrase, vocabulary);
    const starts = startsLine(phrase) || (isRanked && !couldBeName);
    couldBeName = (starts || couldBeName) && !isRanked && !phrase.hasColon && !vocabulary.isRecognized(phrase.tokens);
    return starts;
  });
}

class BlockFinder {
  readonly blocks: Block[] = [];
  /** The attributes that the last block has been given. */
  #attributes = new Set<string | undefined>();

  constructor(private readonly vocabulary: Vocabulary) {}

  add(line: Line, next: Line = []): void {
    const length = this.#nameLength(line, next);
    if (length || !this.blocks.length) {
      this.blocks.push({ name: line.slice(0, length), body: [], strays: [] });
      this.#attributes = new Set();
    }
    for (const phrase of line.slice(length)) {
      this.blocks.at(-1)?.body.push(phrase);
      this.#attributes.add(this.vocabulary.attributeIn(phrase.tokens));
    }
  }

  /** Whether it says nothing that a character could have, so that it may be only a title. */
  isEmpty = ({ name, body }: Block): boolean => {
    const { vocabulary } = this;
    const saysSomething = ({ tokens }: Phrase) =>
      vocabulary.isRecognized(tokens) || (name.length > 0 && isNumber(tokens.at(-1)));
    return (
      !name.some((phrase) => hasRank(phrase, vocabulary) || phrase.details.some(saysSomething)) &&
      !body.some(saysSomething)
    );
  };

  /** How many of a line's phrases are the name of a new character. */
  #nameLength(line: Line, next: Line): number {
    const { vocabulary } = this;
    const [first, ...rest] = line;
    const ranked = line.findIndex((phrase) => hasRank(phrase, vocabulary) && phrase.tokens.length > 0);
    if (!first?.tokens.length || ranked >= 0) return ranked + 1;
    const isKnown = vocabulary.isRecognized(first.tokens);
    if (first.isName) return line.some(({ tokens }) => vocabulary.isRecognized(tokens)) ? 1 : line.length;
    if (vocabulary.isLabel(first.tokens)) return 0;
    if (isKnown && first.tokens.some(({ kind }) => kind !== "word" && kind !== "times")) return 0;
    const isAllName =
      !first.hasColon &&
      !rest.some(({ tokens, hasColon }) => hasColon || tokens.some(isNumber) || vocabulary.isRecognized(tokens));
    return this.#startsCharacter(first, rest, next[0], isKnown) ? (isAllName ? line.length : 1) : 0;
  }

  /** Whether a line that gives no rank in brackets starts a character even so. The surest signs come first. */
  #startsCharacter(first: Phrase, rest: Phrase[], below: Phrase | undefined, isKnown: boolean): boolean {
    const { vocabulary } = this;
    const current = this.blocks.at(-1);
    const following = rest[0] ?? below;
    const attribute = following && vocabulary.attributeIn(following.tokens);
    // Until someone has been found, anything but a sentence is a name.
    if (!current || (!current.name.length && this.isEmpty(current)))
      return !vocabulary.isProse(first.tokens, LONGEST_NAME) || first.hasColon || !!attribute;

    const isRankNext =
      following && vocabulary.isRank(following.tokens) && !hasRank(following, vocabulary) && !following.hasColon;
    if (isRankNext && (rest.length > 0 || !isKnown)) return true;
    if (first.heading) return !isKnown || !!attribute;
    // "Goon: Club" is a character, and "Club: heavy" is not.
    const saysMore = ({ tokens }: Phrase) => vocabulary.isRecognized(tokens) && !vocabulary.areDetails(tokens);
    if (first.hasColon && rest.some(saysMore)) return true;

    // A second Might must be someone else's.
    const isRepeated = !!attribute && this.#attributes.has(attribute);
    const isAfterBlank = first.follows === "paragraph";
    // A word for a rank, such as Boss, serves as a name too.
    if (isKnown && !(vocabulary.isRank(first.tokens) && current.body.length)) return isRepeated && isAfterBlank;
    const mayEnd = this.isEmpty(current) || (current.body.length > 0 && isAfterBlank);
    if (attribute) return isRepeated || mayEnd;

    // What is left is a few words on a line of their own, at the top of a paragraph.
    const isAlone = !rest.length && !first.isBullet && !first.details.length && !first.tokens.some(isNumber);
    return mayEnd && isAlone && isAfterBlank && below?.follows === "line" && !vocabulary.isProse(first.tokens);
  }
}

export function blocksOf(phrases: readonly Phrase[], vocabulary: Vocabulary): Block[] {
  const finder = new BlockFinder(vocabulary);
  const lines = linesOf(phrases, vocabulary);
  for (const [index, line] of lines.entries()) finder.add(line, lines[index + 1]);
  const isNamed = (block: Block) => !finder.isEmpty(block) || block.name[0]?.isName;
  if (!finder.blocks.some(isNamed)) return finder.blocks;

  const characters: Block[] = [];
  let strays: Phrase[][] = [];
  for (const [index, block] of finder.blocks.entries()) {
    if (isNamed(block)) {
      characters.push({ ...block, strays });
      strays = [];
      continue;
    }
    // A heading above one of another size is a title, and is meant for nobody.
    const [own, next] = [block, finder.blocks[index + 1]].map((each) => each?.name[0]?.heading);
    const isTitle = own && next !== undefined && own !== next;
    for (const line of groupsOf([...(isTitle ? [] : block.name), ...block.body], startsLine)) strays.push(line);
  }
  for (const line of strays) characters.at(-1)?.strays.push(line);
  return characters;
}
