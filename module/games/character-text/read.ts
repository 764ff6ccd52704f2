// Reads characters from text. docs/characters-from-text.md describes what it takes.
import { sortBy } from "es-toolkit";
import type { Game } from "../../engine/entities";
import { checkedString } from "../../engine/input";
import { excerpt, Refusal, wholeNumber } from "../../engine/refusal";
import { type Text, text } from "../../engine/text";
import { GAME_IDS } from "../common/character";
import { TEMPERAMENTS } from "../common/tactics/temperaments";
import { MAX_COPIES } from "../saved-encounter";
import { ACTOR_FIELDS } from "../schema";
import { type Block, blocksOf } from "./blocks";
import type { KnownItem } from "./known-items";
import { type Phrase, phrasesOf } from "./phrases";
import { RANKS } from "./properties";
import { BodyReader } from "./read-body";
import { type Mark, type Problem, Reading } from "./reading";
import { regrouped } from "./regroup";
import { tokenize } from "./tokenize";
import { isLoneNumber, isNumber, isSigned, keyOf, keyOfTokens, type Token } from "./tokens";
import { type Totals, totalsOf } from "./totals";
import type { ActorData } from "./types";
import type { Vocabulary } from "./vocabulary";
import { asCharacter, startingSystem, wholeActor } from "../whole-actor";

export const MAX_LENGTH = 200_000;
export const MAX_CHARACTERS = 100;

export interface ReadCharacter {
  actor: ActorData;
  copies: number | undefined;
  /** For each of the actor's items, the one that it is a copy of. */
  originals: (KnownItem | undefined)[];
  /** The name of their deck, if the text names one. */
  deck: string | undefined;
  totals: Totals;
  marks: Mark[];
  problems: Problem[];
}

/** Reads the name, and what is in the brackets after it. */
function readName(phrases: Phrase[], body: BodyReader, reading: Reading) {
  const { words } = reading.vocabulary;
  let tokens = phrases.flatMap((phrase) => phrase.tokens);
  let copies: number | undefined;
  const count = (token: Token) =>
    reading.attempt(token, () => (copies = wholeNumber(text("PNP.Text.Copies"), Number(token.text), 1, MAX_COPIES)));
  const [first, last] = [tokens[0], tokens.at(-1)];
  const counter = last?.kind === "times" ? last : isNumber(first) && !isSigned(first) && first;
  if (counter && tokens.length > 1) {
    tokens = tokens.filter((token) => token !== counter);
    count(counter);
  }
  for (const phrase of phrases) reading.mark(phrase, "name");
  for (const detail of phrases.at(-1)?.details ?? []) {
    const tactic = words.whole(detail.tokens, Object.keys(TEMPERAMENTS));
    // As in "(minor thug)".
    const isRankAndMore = !words.whole(detail.tokens, RANKS) && words.start(detail.tokens, RANKS)?.rest;
    if (tactic) reading.attempt(detail, () => body.fields.set("tactic", tactic));
    else if (isLoneNumber(detail.tokens)) detail.tokens.forEach(count);
    else if (!isRankAndMore) body.readPhrase(detail, false);
    else {
      body.readPhrase({ ...detail, tokens: detail.tokens.slice(0, -isRankAndMore.length) }, false);
      body.readPhrase({ ...detail, from: isRankAndMore[0]?.from ?? 0, tokens: isRankAndMore }, false);
    }
  }
  return { name: reading.textOf(tokens), copies };
}

function readBlock(block: Block, reading: Reading): ReadCharacter {
  const { game, vocabulary } = reading;
  const { rulings, words } = vocabulary;
  const body = new BodyReader(reading);
  const { name, copies } = readName(block.name, body, reading);
  const start = block.name[0] ?? block.body[0];
  body.read(block.body);
  if (!name.trim() && start && !reading.problems.some(({ from }) => from === start.from))
    reading.refuse(start, new Refusal("PNP.Text.Bad.NoName"));
  for (const line of block.strays) reading.refuse({ from: line[0]?.from ?? 0, to: line.at(-1)?.to ?? 0 });

  const system = body.fields.result(startingSystem(game, { rank: body.fields.get("rank") }, rulings));
  const named = name.trim() ? name : words.write("unnamed");
  const actor = wholeActor({ name: named, type: game, system, items: body.items }, rulings);
  const originals = body.items.map(({ known }) => known);
  for (const [index, item] of actor.items.entries()) if (originals[index]?.img) item.img = originals[index].img;

  const totals = totalsOf(asCharacter(actor), rulings);
  for (const { id, value, phrase } of body.totals) {
    const args = { name: words.write(id), total: totals[id] ?? 0, game: text(`PNP.Text.Game.${game}`) };
    if (totals[id] !== value)
      reading.refuse(phrase, new Refusal(id in totals ? "PNP.Text.Bad.Total" : "PNP.Text.Bad.OtherGame", args));
  }
  const problems = sortBy(reading.problems, ["from"]);
  const marks = [...reading.marks, ...problems.map(({ from, to }): Mark => ({ from, to, as: "unread" }))];
  return { actor, copies, originals, deck: body.deck, totals, marks, problems };
}

/** A character's rank says which game they play. Failing that, it is the one that understands the most, or `usual`. */
function readInEitherGame(block: Block, source: string, vocabulary: Vocabulary, usual: Game): ReadCharacter {
  const { words, isRank } = vocabulary;
  const phrases = [...block.name.flatMap(({ details }) => details), ...block.body];
  const ranks = phrases
    .map(({ tokens }) => words.after(tokens, ["rank", "articles"]))
    .filter(isRank)
    .map(keyOfTokens);
  // Other words for a rank, such as villain, belong to neither game.
  const hasRankOf = (game: Game) =>
    ACTOR_FIELDS[game].rank.choices?.some((id) => ranks.some((rank) => rank.includes(keyOf(words.write(id)))));
  const readings = GAME_IDS.map((game) => readBlock(block, new Reading(source, vocabulary, game)));
  const [best] = sortBy(readings, [
    ({ actor }) => !hasRankOf(actor.type),
    ({ problems }) => problems.length,
    ({ originals }) => -originals.filter(Boolean).length,
    ({ actor }) => actor.type !== usual,
  ]);
  return best ?? readBlock(block, new Reading(source, vocabulary, usual));
}

function checkLength({ length }: string): void {
  if (length > MAX_LENGTH) throw new Refusal("PNP.Text.Bad.TooLong", { length, max: MAX_LENGTH });
}

/** With no `game`, each character is of the one that their text fits. It refuses only a text that is past a limit. */
export function readCharacters(source: string, vocabulary: Vocabulary, game?: Game, usual: Game = "pool") {
  checkLength(checkedString("text", source));
  const blocks = blocksOf(regrouped(phrasesOf(tokenize(source, vocabulary)), vocabulary), vocabulary);
  if (blocks.length > MAX_CHARACTERS)
    throw new Refusal("PNP.Text.Bad.TooManyCharacters", { count: blocks.length, max: MAX_CHARACTERS });
  return blocks.map((block) =>
    game ? readBlock(block, new Reading(source, vocabulary, game)) : readInEitherGame(block, source, vocabulary, usual),
  );
}

/** A message for each problem, with its line. The problems must be in the order of the text. */
export function problemTexts(source: string, problems: readonly Problem[]): Text[] {
  let [line, counted] = [1, 0];
  return problems.map(({ from, words, reason }) => {
    line += source.slice(counted, from).match(/\r\n?|\n/g)?.length ?? 0;
    counted = from;
    return text("PNP.Text.Problem", { line, words: excerpt(words), reason });
  });
}

/** Refuses characters of whom anything was not understood, and names the first such thing. */
export function requireUnderstood(source: string, characters: readonly ReadCharacter[]): void {
  if (!characters.length) throw new Refusal("PNP.Text.Bad.Nobody");
  const problems = characters.flatMap((each) => each.problems);
  const [first] = problemTexts(source, problems.slice(0, 1));
  if (first)
    throw new Refusal(problems.length > 1 ? "PNP.Text.Bad.Several" : "PNP.Text.Bad.One", {
      first,
      more: problems.length - 1,
    });
}

/** Refuses a text that has not exactly one character in it. */
export function onlyCharacter(characters: readonly ReadCharacter[]): ReadCharacter {
  const [first] = characters;
  if (!first) throw new Refusal("PNP.Text.Bad.Nobody");
  if (characters.length === 1) return first;
  const names = characters.slice(0, 5).map(({ actor }) => excerpt(actor.name));
  throw new Refusal("PNP.Text.Bad.OnlyOne", { count: characters.length, names });
}
